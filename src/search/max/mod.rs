//! The most queens that fit.

mod contest;
mod flat;
#[cfg(test)]
mod tests;

use super::{
    bounds,
    cells::{Effort, Field, lattice},
    plan,
    watch::{Halt, Watch},
};
use crate::{Cell, Control, Error, Problem, Shape};
use contest::Contest;

/// What [`Problem::max`] found: its best placement, and how many queens could fit at most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maximum {
    placement: Vec<Cell>,
    upper_bound: u64,
}

impl Maximum {
    /// The largest placement found: all its queens, the given ones too, in reading order.
    pub fn placement(&self) -> &[Cell] {
        &self.placement
    }

    /// It is proved that no more queens than this fit.
    pub fn upper_bound(&self) -> u64 {
        self.upper_bound
    }

    /// Whether the placement reaches the bound, and so is a largest one.
    pub fn is_proved(&self) -> bool {
        self.placement.len() as u64 == self.upper_bound
    }
}

impl Problem {
    /// The most queens that fit, the given ones among them. The problem's number of queens and
    /// whether it is unique make no difference.
    ///
    /// If the control stops the work, the result is the best placement and the bound so far.
    /// So it is, with a remark, on a flat board too large for the exact search that a proof needs.
    /// Otherwise it is proved, and the same on any number of threads.
    ///
    /// ```
    /// use chessqueens::{Control, Problem};
    ///
    /// let maximum = Problem::new("4x4x4".parse()?).max(&Control::new())?;
    /// assert!(maximum.is_proved());
    /// assert_eq!(maximum.placement().len(), 7);
    /// # Ok::<(), chessqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the given queens attack each other or stand on a blocked cell, or if the problem is past
    /// a limit.
    pub fn max(&self, control: &Control) -> Result<Maximum, Error> {
        self.check_standing(self.given()).map_err(Error::Impossible)?;
        let problem = Problem::new(squeezed(self.shape().sides())?)
            .with_torus(self.is_torus())
            .with_given(self.given().iter().copied())?
            .with_blocked(self.blocked().iter().copied())?;
        let mut record =
            Maximum { placement: self.given().to_vec(), upper_bound: bounds::of_board(&problem) };
        match improve(&problem, &mut record, control).map_err(Error::from) {
            Ok(()) | Err(Error::TimedOut | Error::Cancelled) => Ok(record),
            Err(error) => Err(error),
        }
    }
}

/// Improves `record` until it is proved. It is valid whenever this returns.
fn improve(problem: &Problem, record: &mut Maximum, control: &Control) -> Result<(), Halt> {
    /// The flat engines know more than the contest does, but for small and crowded boards.
    const FLAT_CELLS: u64 = 1 << 14;
    const FLAT_EFFORT: Effort = 4e7;
    let (watch, cells) = (&Watch::new(control), problem.shape().cell_count());
    let is_flat = problem.shape().flat().is_some();

    if is_constructed(problem) && record.upper_bound == problem.queens() {
        record.placement = plan::find(problem, watch)?.unwrap_or_default();
    }
    if record.is_proved() {
        return Ok(());
    }
    if !is_flat || (problem.is_torus() && cells <= Field::MAX_CELLS) {
        return play(problem, Effort::INFINITY, record, watch);
    }
    if cells <= FLAT_CELLS {
        play(problem, FLAT_EFFORT, record, watch)?;
    } else {
        flat::fill_greedily(problem, record, watch)?;
    }
    Ok(flat::settle(problem, record, control)?)
}

fn play(
    problem: &Problem,
    effort: Effort,
    record: &mut Maximum,
    watch: &Watch,
) -> Result<(), Halt> {
    let mut contest = Contest::new(problem, watch)?;
    let ended = contest.play(effort, watch);
    *record = contest.standing();
    ended
}

/// Whether a full placement is known without search.
fn is_constructed(problem: &Problem) -> bool {
    let (shape, side) = (problem.shape(), problem.shape().sides()[0]);
    let is_linear = || lattice::moduli(shape).next() == Some(side);
    problem.is_bare()
        && shape.sides().iter().all(|&other| other == side)
        && ((shape.flat().is_some() && !problem.is_torus()) || is_linear())
}

/// The box with these sides but for those of length 1, which change no cell and no attack.
fn squeezed(sides: &[usize]) -> Result<Shape, Error> {
    let mut sides: Vec<usize> = sides.iter().copied().filter(|&side| side > 1).collect();
    sides.resize(sides.len().max(2), 1);
    Shape::new(&sides)
}
