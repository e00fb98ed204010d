//! How many solutions use each cell.

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    plan,
    run::{lock, on_threads},
    watch::Watch,
    work::shuffled,
};
use crate::{Cell, Control, Error, Problem};

/// How many of a problem's solutions use each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    // Solutions are tallied one by one, which cannot reach 2^64.
    solutions: u64,
    uses: Vec<u64>,
}

impl Hint {
    fn new(cells: u64) -> Self {
        Self { solutions: 0, uses: vec![0; cells as usize] }
    }

    /// The number of solutions.
    pub fn solutions(&self) -> u128 {
        self.solutions.into()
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

    fn used_by(&self, solutions: u64) -> impl Iterator<Item = Cell> + '_ {
        (0..)
            .zip(&self.uses)
            .filter(move |&(_, &uses)| uses == solutions)
            .map(|(index, _)| Cell(index))
    }
}

impl Problem {
    /// How many solutions use each cell. It counts all of them, even if the problem is unique or
    /// the control has a limit.
    ///
    /// # Errors
    ///
    /// If the problem is past a limit, or the control stops the work.
    pub fn hint(&self, control: &Control) -> Result<Hint, Error> {
        let watch = Watch::new(control);
        let cells = self.shape().cell_count();
        let tally_bytes = cells * size_of::<u64>() as u64;
        watch.check_memory("the hint's counts", 2 * tally_bytes)?;

        let problem = self.clone().with_unique(false);
        let work = plan::list(&problem, &watch)?;
        let (units, next) = (work.units(), AtomicU64::new(0));
        let total = Mutex::new(Hint::new(cells));
        on_threads(&watch, units.min(watch.memory() / tally_bytes - 1), |watch| {
            let (mut list, mut tally) = (work.worker(), Hint::new(cells));
            while let Some(unit) = Some(next.fetch_add(1, Relaxed)).filter(|&unit| unit < units) {
                watch.check()?;
                watch.set_progress(unit as f64 / units as f64);
                list(shuffled(unit, units), watch, &mut |solution| {
                    tally.solutions += 1;
                    solution.iter().for_each(|queen| tally.uses[queen.index() as usize] += 1);
                    Ok(())
                })?;
            }
            let mut total = lock(&total);
            total.solutions += tally.solutions;
            total.uses.iter_mut().zip(tally.uses).for_each(|(sum, uses)| *sum += uses);
            Ok(())
        })?;
        Ok(std::mem::replace(&mut lock(&total), Hint::new(0)))
    }
}
