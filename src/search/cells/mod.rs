//! Any number of queens on any box: the engine for whatever no other one takes.
//!
//! There are three exact searches. `graph` takes any board of moderate size, `layers` is far
//! quicker near the maximum in three dimensions, and `sparse` takes the boards too large for
//! either. Estimates choose among them. `climb` finds placements and proves nothing.

mod climb;
mod field;
mod graph;
pub(super) mod lattice;
mod layers;
mod sparse;
#[cfg(test)]
mod tests;
mod tree;

use std::{collections::BTreeMap, sync::Arc};

pub(super) use climb::Climber;
pub(super) use field::Field;

use super::{
    run,
    watch::{Halt, Watch},
    work::{Count, Known, List, Tally},
};
use crate::{Cell, Problem};
use field::Index;
use graph::{Branching, Graph};
use layers::Layers;
use sparse::Sparse;
use tree::{Goal, Search};

/// An amount of work, in steps of about a nanosecond. It is counted, never timed.
pub(super) type Effort = f64;

/// The effort of a first round of local search.
pub(super) const FIRST_EFFORT: Effort = 1e6;

/// A proof is begun once local search has had a round of this share of its cost.
pub(super) const CLIMB_SHARE: Effort = 1.0 / 32.0;

/// The work that counts the solutions of `problem`.
pub(crate) fn count(problem: &Problem, watch: &Watch) -> Result<Box<dyn Count>, Halt> {
    let (mut prover, need) = (Prover::new(problem, watch)?, need(problem));
    if need > prover.field.room() {
        return Ok(Box::new(Tally(Box::new(Known(Vec::new())))));
    }
    Ok(prover.search(need, Goal::Count, &[], watch)?.into_work(watch)?)
}

/// The work that lists the solutions of `problem`, first one from local search if that is easy.
pub(crate) fn list(problem: &Problem, watch: &Watch) -> Result<Box<dyn List>, Halt> {
    let (mut prover, need) = (Prover::new(problem, watch)?, need(problem));
    if need > prover.field.room() {
        return Ok(Box::new(Known(Vec::new())));
    }
    let mut climber = Climber::new();
    // A small board is sooner searched than climbed.
    let open = prover.field.open().len() as Effort;
    climber.climb(&prover.field, need, (open * open * open).min(16.0 * FIRST_EFFORT), watch)?;
    let witness = if climber.best().len() == need { climber.best() } else { &[] };
    Ok(prover.search(need, Goal::List, witness, watch)?.into_work(watch)?)
}

/// One solution of `problem`: local search with ever more effort, until a proof is as cheap.
pub(crate) fn find(problem: &Problem, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
    let (mut prover, need) = (Prover::new(problem, watch)?, need(problem));
    if need > prover.field.room() {
        return Ok(None);
    }
    let (mut climber, mut effort) = (Climber::new(), FIRST_EFFORT);
    loop {
        climber.climb(&prover.field, need, effort, watch)?;
        if climber.best().len() == need {
            return Ok(Some(prover.placement(climber.best())));
        }
        if prover.cost(need, watch)? * CLIMB_SHARE <= effort {
            return Ok(prover.decide(need, watch)?.map(|added| prover.placement(&added)));
        }
        effort *= 2.0;
    }
}

fn need(problem: &Problem) -> usize {
    problem.queens() as usize - problem.given().len()
}

/// Exact searches of one field, which share their tables. Each is for a number of queens to add,
/// from 1 to the field's room.
pub(super) struct Prover {
    field: Arc<Field>,
    graph: Option<Arc<Graph>>,
    layers: Option<Arc<dyn Layers>>,
    /// By the number of queens to add.
    decisions: BTreeMap<usize, Box<dyn Search>>,
}

impl Prover {
    pub fn new(problem: &Problem, watch: &Watch) -> Result<Self, Halt> {
        let field = Arc::new(Field::new(problem, watch)?);
        Ok(Self { field, graph: None, layers: None, decisions: BTreeMap::new() })
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The given queens and `added`, in reading order.
    pub fn placement(&self, added: &[Index]) -> Vec<Cell> {
        let mut placement = Vec::new();
        self.field.complete(added.iter().copied(), &mut placement);
        placement
    }

    /// An estimate of [`Self::decide`].
    pub fn cost(&mut self, need: usize, watch: &Watch) -> Result<Effort, Halt> {
        if !Graph::fits(&self.field, watch) {
            return Ok(Sparse::cost_of(&self.field, need));
        }
        let search = self.take_decision(need, watch)?;
        Ok(self.decisions.entry(need).or_insert(search).cost())
    }

    /// Queens to add, or `None` if it is proved that so many do not fit.
    pub fn decide(&mut self, need: usize, watch: &Watch) -> Result<Option<Vec<Index>>, Halt> {
        let work = self.take_decision(need, watch)?.into_work(watch)?;
        Ok(run::first(&*work, watch)?.map(|placement| {
            let cells = placement.iter().map(|cell| cell.0 as Index);
            cells.filter(|&cell| self.field.is_open(cell)).collect()
        }))
    }

    fn take_decision(&mut self, need: usize, watch: &Watch) -> Result<Box<dyn Search>, Halt> {
        self.decisions.remove(&need).map_or_else(|| self.search(need, Goal::Decide, &[], watch), Ok)
    }

    /// The search that is estimated to be quickest. `witness` is a solution or nothing.
    fn search(
        &mut self,
        need: usize,
        goal: Goal,
        witness: &[Index],
        watch: &Watch,
    ) -> Result<Box<dyn Search>, Halt> {
        /// Below this, looking for a better search takes longer than this one.
        const TRIFLE: Effort = 1e6;
        /// Layers cannot start from a witness, so they must be sure to end soon.
        const SOON: Effort = 1e9;
        if !Graph::fits(&self.field, watch) {
            return Ok(Box::new(Sparse::new(Arc::clone(&self.field), need, witness)));
        }
        let graph = match &self.graph {
            Some(graph) => graph,
            None => self.graph.insert(Arc::new(Graph::new(Arc::clone(&self.field), watch)?)),
        };
        let by_cells = Branching::estimated(Arc::clone(graph), need, goal, witness, watch)?;
        if by_cells.cost > TRIFLE && 3 * need > self.field.room() {
            self.layers = self.layers.take().or_else(|| layers::of(&self.field, watch));
            if let Some(layers) = self.layers.clone() {
                let by_layers = layers.search(need, goal, watch)?;
                let cost = by_layers.cost();
                if cost < by_cells.cost && (witness.is_empty() || cost < SOON) {
                    return Ok(by_layers);
                }
            }
        }
        Ok(Box::new(by_cells))
    }
}
