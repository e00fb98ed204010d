use super::{Base, Cell, Problem, Shape};

/// What keeps some queens from being a solution, or part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The queens on these two cells attack each other.
    Attack(Cell, Cell),
    /// A queen stands on this blocked cell.
    Blocked(Cell),
    /// This given queen is left out.
    GivenLeftOut(Cell),
    /// This cell is named twice.
    Repeated(Cell),
    /// This cell belongs to a larger board.
    OffBoard(Cell),
    /// There are too many queens or too few.
    WrongNumber {
        /// How many there are.
        found: usize,
        /// How many the problem asks for.
        expected: u64,
    },
}

impl Fault {
    /// The fault in words, such as "a1 attacks h8".
    pub fn describe(self, shape: &Shape, base: Base) -> String {
        let name = |cell| shape.name(cell, base);
        match self {
            Self::Attack(first, second) => format!("{} attacks {}", name(first), name(second)),
            Self::Blocked(cell) => format!("{} is blocked", name(cell)),
            Self::GivenLeftOut(cell) => format!("the given queen on {} is left out", name(cell)),
            Self::Repeated(cell) => format!("{} is named twice", name(cell)),
            Self::OffBoard(cell) => format!("cell {} is not on the {shape} board", cell.index()),
            Self::WrongNumber { found, expected } => {
                format!("wrong number of queens: {found} where {expected} are wanted")
            }
        }
    }
}

impl Problem {
    /// Checks that `placement`, in any order, is a solution, in time linear in its queens.
    ///
    /// # Errors
    ///
    /// With the first fault found.
    pub fn check(&self, placement: &[Cell]) -> Result<(), Fault> {
        let mut queens = placement.to_vec();
        queens.sort_unstable();
        if let Some(&last) = queens.last().filter(|last| last.0 >= self.shape.cell_count()) {
            return Err(Fault::OffBoard(last));
        }
        if let Some(pair) = queens.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Fault::Repeated(pair[0]));
        }
        if queens.len() as u64 != self.queens {
            return Err(Fault::WrongNumber { found: queens.len(), expected: self.queens });
        }
        self.check_standing(&queens)?;
        let left_out = self.given.iter().find(|given| queens.binary_search(given).is_err());
        left_out.map_or(Ok(()), |&given| Err(Fault::GivenLeftOut(given)))
    }

    /// Checks the given queens alone.
    ///
    /// # Errors
    ///
    /// If two attack each other, one is on a blocked cell, or there are too many: any of these
    /// shows at once that there is no solution.
    pub fn check_given(&self) -> Result<(), Fault> {
        self.check_standing(&self.given)?;
        if self.given.len() as u64 > self.queens {
            return Err(Fault::WrongNumber { found: self.given.len(), expected: self.queens });
        }
        Ok(())
    }

    /// Checks that `queens`, however many, avoid each other and the blocked cells.
    pub(crate) fn check_standing(&self, queens: &[Cell]) -> Result<(), Fault> {
        if let Some((first, second)) = self.lines().attacking_pair(queens) {
            // People name squares file by file.
            let is_swapped = self
                .shape
                .flat()
                .is_some_and(|(_, columns)| first.0 % columns as u64 >= second.0 % columns as u64);
            return Err(if is_swapped {
                Fault::Attack(second, first)
            } else {
                Fault::Attack(first, second)
            });
        }
        let blocked = queens.iter().find(|&&queen| self.is_blocked(queen));
        blocked.map_or(Ok(()), |&queen| Err(Fault::Blocked(queen)))
    }
}
