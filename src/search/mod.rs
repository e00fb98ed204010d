//! The questions that a `Problem` answers, and the private engines behind them.

mod bounds;
mod cells;
mod classes;
mod control;
mod flat;
mod halves;
mod hint;
mod known;
mod linear;
mod max;
mod pairs;
pub(crate) mod plan;
pub(crate) mod run;
pub(crate) mod stack;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod watch;
pub(crate) mod work;

use std::ops::ControlFlow;

pub use control::Control;
pub use hint::Hint;
pub use max::Maximum;
use watch::{Halt, Watch};

use crate::{Cell, Error, Problem};

impl Problem {
    /// The number of solutions, or the control's limit if that is smaller.
    ///
    /// # Errors
    ///
    /// If the problem is past a limit, or the control stops the work.
    pub fn count(&self, control: &Control) -> Result<u128, Error> {
        if control.limit.is_some() {
            return self.for_each(control, |_| ControlFlow::Continue(()));
        }
        let watch = Watch::new(control);
        Ok(run::count(&*plan::count(self, &watch)?, &watch)?)
    }

    /// Visits the solutions as they are found, until `visit` breaks or the control's limit is
    /// reached, and returns how many it visited.
    ///
    /// Each is all its queens, in reading order. They come on the caller's thread, in an order that
    /// does not depend on the number of threads.
    ///
    /// # Errors
    ///
    /// If the problem is past a limit, or the control stops the work.
    pub fn for_each(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<u128, Error> {
        let watch = Watch::new(control);
        let (mut visited, limit) = (0, control.limit.unwrap_or(u128::MAX));
        let mut visit = |solution: &[Cell]| {
            visited += 1;
            if visit(solution).is_break() || visited == limit { Err(Halt::Enough) } else { Ok(()) }
        };
        let ended = match limit {
            0 => Ok(()),
            1 => plan::find(self, &watch)?.map_or(Ok(()), |solution| visit(&solution)),
            _ => run::in_order(&*plan::list(self, &watch)?, &watch, &mut visit),
        };
        match ended {
            Ok(()) | Err(Halt::Enough) => Ok(visited),
            Err(Halt::Failed(error)) => Err(*error),
        }
    }

    /// One solution, or `None` if it is proved that there is none.
    ///
    /// This reaches boards far larger than counting and listing do.
    ///
    /// # Errors
    ///
    /// If the problem is past a limit, or the control stops the work.
    pub fn find(&self, control: &Control) -> Result<Option<Vec<Cell>>, Error> {
        Ok(plan::find(self, &Watch::new(control))?)
    }
}
