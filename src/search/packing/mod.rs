//! Any number of queens on any box: three exact searches, and local search, which proves nothing.

mod ahead;
mod climb;
mod field;
mod graph;
pub(super) mod lattice;
mod layers;
mod sparse;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use ahead::Ahead;
pub(super) use climb::Climber;
pub(super) use field::{Field, Index};
pub(super) use graph::{Branching, Graph};
pub(super) use layers::{Layers, Runs, layers_of};
pub(super) use sparse::Sparse;
pub(super) use tree::{Effort, Goal, Search, Units};
