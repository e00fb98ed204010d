//! Lists a small empty board row by row, in reading order.
//!
//! Backtracking spends its time on mispredicted branches. This takes a batch of partial
//! placements down one row at a time instead, and keeps or drops each without a branch.

use crate::{
    Cell, Problem,
    search::{
        watch::{Halt, Pulse},
        work::{List, ListWorker, Visit},
    },
};

/// Past this, the first solution in reading order is long in coming.
const LONGEST_SIDE: usize = 24;
/// The rows whose queens a unit's number fixes.
const UNIT_ROWS: usize = 3;
const BATCH: usize = 512;

pub(crate) struct Sweep {
    height: usize,
    width: usize,
    /// How many rows stay empty.
    gaps: u8,
    queens: u8,
}

/// The rows above some row, as that row sees them.
#[derive(Clone, Copy, Default)]
struct Partial {
    columns: u32,
    rising: u32,
    falling: u32,
    /// Where the rows above the last are, in the batch one row up.
    parent: u16,
    gaps_left: u8,
    queens_left: u8,
}

impl Sweep {
    /// `None` unless the problem is this engine's kind.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (height, width) = problem.shape().plane()?;
        let fits = problem.is_bare() && !problem.is_torus() && height.max(width) <= LONGEST_SIDE;
        let queens = problem.queens() as u8;
        fits.then(|| Self { height, width, gaps: height as u8 - queens, queens })
    }

    fn unit_rows(&self) -> usize {
        // A small board is done before a thread could start.
        if self.height * self.width > 100 { UNIT_ROWS } else { 0 }
    }

    /// The choices in a row, as bits: a safe column, or the bit past the last for a gap.
    #[inline]
    fn choices(&self, partial: Partial) -> u32 {
        let gap = 1 << self.width;
        let safe = (gap - 1) & !(partial.columns | partial.rising | partial.falling);
        (safe * u32::from(partial.queens_left > 0)) | (gap * u32::from(partial.gaps_left > 0))
    }

    #[inline]
    fn after(&self, partial: Partial, parent: usize, choice: u32) -> Partial {
        let queen = choice & ((1 << self.width) - 1);
        Partial {
            columns: partial.columns | queen,
            rising: (partial.rising | queen) >> 1,
            falling: (partial.falling | queen) << 1,
            parent: parent as u16,
            gaps_left: partial.gaps_left - u8::from(queen == 0),
            queens_left: partial.queens_left - u8::from(queen != 0),
        }
    }
}

impl List for Sweep {
    fn split(&self) -> String {
        "sweep-1".into()
    }

    fn units(&self) -> u64 {
        (self.width as u64 + 1).pow(self.unit_rows() as u32)
    }

    fn worker(&self) -> ListWorker<'_> {
        let mut batches = vec![[Partial::default(); BATCH]; self.height + 1];
        Box::new(move |unit, watch, visit| {
            batches[0][0] =
                Partial { gaps_left: self.gaps, queens_left: self.queens, ..Partial::default() };
            let radix = self.width as u64 + 1;
            for row in 0..self.unit_rows() {
                let choice = 1 << (unit / radix.pow((self.unit_rows() - 1 - row) as u32) % radix);
                if self.choices(batches[row][0]) & choice == 0 {
                    return Ok(());
                }
                batches[row + 1][0] = self.after(batches[row][0], 0, choice);
            }
            if self.choices(batches[self.unit_rows()][0]) == 0 {
                return Ok(());
            }
            let mut descent = Descent {
                sweep: self,
                batches: &mut batches,
                pulse: watch.pulse(64),
                solution: Vec::new(),
                visit,
            };
            descent.descend(self.unit_rows(), 1)
        })
    }
}

struct Descent<'a> {
    sweep: &'a Sweep,
    /// For each row, the partial placements in hand that end just above it.
    batches: &'a mut [[Partial; BATCH]],
    pulse: Pulse<'a>,
    solution: Vec<Cell>,
    visit: Visit<'a>,
}

impl Descent<'_> {
    /// Visits every solution that begins with one of the first `count` of `row`'s batch, each of
    /// which has a choice in that row.
    fn descend(&mut self, row: usize, count: usize) -> Result<(), Halt> {
        if row == self.sweep.height {
            return (0..count).try_for_each(|last| self.visit_solution(last));
        }
        let mut next = 0;
        while next < count {
            self.pulse.step()?;
            let kept;
            (next, kept) = self.extend(row, next, count);
            self.descend(row + 1, kept)?;
        }
        Ok(())
    }

    /// Fills the next row's batch from `first..count` of this one, as far as there is room. Returns
    /// where it stopped, and how many it kept.
    fn extend(&mut self, row: usize, first: usize, count: usize) -> (usize, usize) {
        let sweep = self.sweep;
        let [batch, below] =
            self.batches.get_disjoint_mut([row, row + 1]).expect("the rows differ");
        let is_last_row = row + 1 == sweep.height;
        let mut pending = [0; BATCH + 1];
        let (mut end, mut room) = (first, BATCH - 1);
        while end < count {
            pending[end] = sweep.choices(batch[end]);
            let Some(rest) = room.checked_sub(pending[end].count_ones() as usize) else { break };
            (room, end) = (rest, end + 1);
        }
        // One loop over all choices of all parents: moving to the next parent is an addition.
        let (mut parent, mut kept) = (first, 0);
        let mut choices = pending[first];
        while parent < end {
            let choice = choices & choices.wrapping_neg();
            let child = sweep.after(batch[parent], parent, choice);
            below[kept % BATCH] = child;
            kept += usize::from(is_last_row | (sweep.choices(child) != 0));
            choices ^= choice;
            parent += usize::from(choices == 0);
            choices = std::hint::select_unpredictable(choices == 0, pending[parent], choices);
        }
        (end, kept)
    }

    fn visit_solution(&mut self, mut place: usize) -> Result<(), Halt> {
        self.solution.clear();
        for row in (0..self.sweep.height).rev() {
            let partial = self.batches[row + 1][place];
            place = partial.parent.into();
            let queen = partial.columns ^ self.batches[row][place].columns;
            if queen != 0 {
                self.solution.push(Cell(
                    (row * self.sweep.width) as u64 + u64::from(queen.trailing_zeros()),
                ));
            }
        }
        self.solution.reverse();
        (self.visit)(&self.solution)
    }
}
