//! How many solutions use each cell.

use crate::Cell;

/// How many of a problem's solutions use each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(super) solutions: u128,
    pub(super) uses: Vec<u64>,
}

impl Hint {
    /// The number of solutions.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// How many solutions have a queen on `cell`.
    pub fn count_using(&self, cell: Cell) -> u128 {
        let uses = usize::try_from(cell.index()).ok().and_then(|index| self.uses.get(index));
        uses.map_or(0, |&uses| uses.into())
    }

    /// The cells that every solution uses, the given queens among them; none if there is no solution.
    pub fn forced(&self) -> impl Iterator<Item = Cell> + '_ {
        self.used_by(self.solutions.max(1))
    }

    /// The cells that no solution uses.
    pub fn dead(&self) -> impl Iterator<Item = Cell> + '_ {
        self.used_by(0)
    }

    fn used_by(&self, solutions: u128) -> impl Iterator<Item = Cell> + '_ {
        (0..)
            .zip(&self.uses)
            .filter(move |&(_, &uses)| u128::from(uses) == solutions)
            .map(|(index, _)| Cell(index))
    }
}
