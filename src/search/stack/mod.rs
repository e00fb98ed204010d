//! Full problems in three or more dimensions, as stacks of full solutions one dimension lower.
//!
//! Each dimension is solved once and kept as a `Level`, from which the next is built. The last
//! is not kept: its solutions are counted or listed as they are found.

mod estimate;
mod flat;
mod frame;
mod level;
mod sieve;
mod stacker;
mod symmetry;
#[cfg(test)]
mod tests;
mod trie;

pub(crate) use frame::{Frame, Turn};
pub(crate) use level::{Budget, Level};
use stacker::Stacker;

use super::{
    watch::{Halt, Watch},
    work::{Count, CountWorker, List, ListWorker, shuffled},
};
use crate::{Error, Problem};

/// The work of stacking the last dimension.
pub(crate) struct Stacking {
    turn: Turn,
    level: Level,
    /// `None` if a layer has no solution.
    stacker: Option<Stacker>,
}

impl Stacking {
    /// The work for `problem`, whose given queens can stand, if it is full, has three or more
    /// sides, and has layers whose solutions can be held. It disregards `unique`.
    pub fn new(problem: &Problem, watch: &Watch) -> Result<Option<Self>, Halt> {
        if problem.shape().dimensions() < 3 || !problem.is_full() {
            return Ok(None);
        }
        match Self::within_limits(problem, watch) {
            Err(Halt::Failed(error)) if matches!(*error, Error::PastLimit(_)) => {
                watch.remark(&format!("searching cell by cell, not layer by layer: {error}"));
                Ok(None)
            }
            built => built.map(Some),
        }
    }

    fn within_limits(problem: &Problem, watch: &Watch) -> Result<Self, Halt> {
        // A side of 1 would only add a level that repeats the one below.
        let mut sides = problem.shape().sides().to_vec();
        sides.retain(|&side| side > 1);
        sides.resize(sides.len().max(3), 1);
        let frame = Frame::new(&sides, problem.is_torus())?;
        let turn = Turn::new(problem.shape());
        let level = layer_solutions(&frame, watch)?;
        let stacker = (level.count() > 0)
            .then(|| {
                Stacker::new(&frame, &level, open_cells(problem, &frame, &turn, watch)?, watch)
            })
            .transpose()?;
        Ok(Self { turn, level, stacker })
    }
}

/// The solutions of a layer of `frame`. Those that are far too many are refused before any search.
fn layer_solutions(frame: &Frame, watch: &Watch) -> Result<Level, Halt> {
    let mut level = Level::new(frame, Vec::new());
    if frame.is_barren() {
        return Ok(level);
    }
    let mut tower = frame.tower();
    tower.pop();
    let mut forecast = Budget::new(watch);
    for frame in &tower {
        if !forecast.spend_on_estimate(frame, watch)? {
            break;
        }
    }
    let mut budget = Budget::new(watch);
    for (floor, frame) in tower.iter().enumerate() {
        level = Level::build(frame, (floor > 0).then_some(&level), &mut budget, watch)?;
    }
    Ok(level)
}

/// The heights that each line may hold. A given queen leaves only her own cell open on her line.
fn open_cells(
    problem: &Problem,
    frame: &Frame,
    turn: &Turn,
    watch: &Watch,
) -> Result<Vec<u64>, Halt> {
    let mut open = vec![frame.all_heights(); frame.lines()];
    let mut pulse = watch.pulse(1 << 12);
    let attacked = problem.given().iter().flat_map(|&queen| problem.lines().attacked(queen));
    for cell in attacked.chain(problem.blocked().iter().copied()) {
        pulse.step()?;
        let (line, height) = turn.locate(cell);
        open[line] &= !(1 << height);
    }
    Ok(open)
}

const SPLIT: &str = "stack-1";

impl Count for Stacking {
    fn split(&self) -> String {
        SPLIT.into()
    }

    fn units(&self) -> u64 {
        List::units(self)
    }

    fn worker(&self) -> CountWorker<'_> {
        let Some(stacker) = &self.stacker else { return Box::new(|_, _| Ok(0)) };
        let mut scratch = stacker.scratch();
        Box::new(move |unit, watch| {
            stacker.count(&self.level, shuffled(unit, List::units(self)), &mut scratch, watch)
        })
    }
}

impl List for Stacking {
    fn split(&self) -> String {
        SPLIT.into()
    }

    fn units(&self) -> u64 {
        self.stacker.as_ref().map_or(0, Stacker::units).max(1)
    }

    fn worker(&self) -> ListWorker<'_> {
        let Some(stacker) = &self.stacker else { return Box::new(|_, _, _| Ok(())) };
        let (mut scratch, mut queens) = (stacker.scratch(), Vec::new());
        Box::new(move |unit, watch, visit| {
            stacker.list(&self.level, unit, &mut scratch, watch, &mut |heights| {
                self.turn.place(heights, &mut queens);
                visit(&queens)
            })
        })
    }
}
