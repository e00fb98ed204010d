//! The choice among the searches for any number of queens on any box.
//!
//! The graph takes any board of moderate size, layers are far quicker near the maximum in three
//! dimensions, and the sparse search takes the boards too large for either. Estimates choose.

use std::{collections::BTreeMap, sync::Arc};

use super::split::Engine;
use crate::{
    Cell, Problem,
    search::{
        packing::{
            Branching, Climber, Effort, Field, Goal, Graph, Index, Layers, Search, Sparse, Units,
            layers_of,
        },
        runtime::{self, Halt, Watch},
    },
};

/// The effort of a first round of local search.
pub(super) const FIRST_EFFORT: Effort = 1e6;

/// A proof is begun once local search has had a round of this share of its cost.
pub(super) const CLIMB_SHARE: Effort = 1.0 / 32.0;

type Chosen<T> = (Engine, Box<T>);

/// Exact searches of one field, which share their tables. Each is for a number of queens to add,
/// from 1 to the field's room.
pub(crate) struct Prover {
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

    /// The queens that the problem wants added.
    fn need(&self) -> usize {
        self.field.problem().queens() as usize - self.field.problem().given().len()
    }

    /// The problem's solutions, by the `named` search or else the quickest; `None` if there is
    /// plainly no room. A listing starts from what local search finds, if that is easy.
    pub fn work(
        &mut self,
        goal: Goal,
        named: Option<Engine>,
        watch: &Watch,
    ) -> Result<Option<Chosen<dyn Units>>, Halt> {
        let (need, mut climber) = (self.need(), Climber::new());
        if need > self.field.room() {
            return Ok(None);
        }
        if goal == Goal::List {
            // A small board is sooner searched than climbed.
            let open = self.field.open().len() as Effort;
            climber.climb(
                &self.field,
                need,
                (open * open * open).min(16.0 * FIRST_EFFORT),
                watch,
            )?;
        }
        let witness = if climber.best().len() == need { climber.best() } else { &[] };
        let (engine, search) = self.search(need, goal, witness, named, watch)?;
        Ok(Some((engine, search.into_units(watch)?)))
    }

    /// One solution: local search with ever more effort, until a proof is as cheap.
    pub fn find(&mut self, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
        let (need, mut climber, mut effort) = (self.need(), Climber::new(), FIRST_EFFORT);
        if need > self.field.room() {
            return Ok(None);
        }
        loop {
            climber.climb(&self.field, need, effort, watch)?;
            if climber.best().len() == need {
                return Ok(Some(self.placement(climber.best())));
            }
            if self.cost(need, watch)? * CLIMB_SHARE <= effort {
                return Ok(self.decide(need, watch)?.map(|added| self.placement(&added)));
            }
            effort *= 2.0;
        }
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
        let work = self.take_decision(need, watch)?.into_units(watch)?;
        Ok(runtime::first(&*work, (self.field.problem().given().len() + need) as u64, watch)?.map(
            |placement| {
                let cells = placement.iter().map(|cell| cell.0 as Index);
                cells.filter(|&cell| self.field.is_open(cell)).collect()
            },
        ))
    }

    fn take_decision(&mut self, need: usize, watch: &Watch) -> Result<Box<dyn Search>, Halt> {
        match self.decisions.remove(&need) {
            Some(search) => Ok(search),
            None => Ok(self.search(need, Goal::Decide, &[], None, watch)?.1),
        }
    }

    /// The `named` search if it takes the field, or else the one that is estimated to be quickest.
    /// `witness` is a solution or nothing.
    fn search(
        &mut self,
        need: usize,
        goal: Goal,
        witness: &[Index],
        named: Option<Engine>,
        watch: &Watch,
    ) -> Result<Chosen<dyn Search>, Halt> {
        /// Below this, looking for a better search takes longer than this one.
        const TRIFLE: Effort = 1e6;
        /// Layers cannot start from a witness, so they must be sure to end soon.
        const SOON: Effort = 1e9;
        match named {
            Some(Engine::Layers) => {
                if let Some(layers) = layers_of(&self.field, watch)? {
                    return Ok((Engine::Layers, layers.search(need, goal, watch)?));
                }
            }
            Some(Engine::Graph) => {}
            _ if named == Some(Engine::Sparse) || !Graph::fits(&self.field, watch) => {
                let sparse = Sparse::new(Arc::clone(&self.field), need, witness);
                return Ok((Engine::Sparse, Box::new(sparse)));
            }
            _ => {}
        }
        let graph = match &self.graph {
            Some(graph) => graph,
            None => self.graph.insert(Arc::new(Graph::new(Arc::clone(&self.field), watch)?)),
        };
        let by_cells = Branching::estimated(Arc::clone(graph), need, goal, witness, watch)?;
        if named.is_none() && by_cells.cost() > TRIFLE && 3 * need > self.field.room() {
            self.layers = self.layers.take().or_else(|| layers_of(&self.field, watch).ok()?);
            if let Some(layers) = self.layers.clone() {
                let by_layers = layers.search(need, goal, watch)?;
                let cost = by_layers.cost();
                if cost < by_cells.cost() && (witness.is_empty() || cost < SOON) {
                    return Ok((Engine::Layers, by_layers));
                }
            }
        }
        Ok((Engine::Graph, Box::new(by_cells)))
    }
}
