//! The questions that a `Problem` answers, and the private engines behind them.

mod bounds;
mod few;
pub(crate) mod full;
mod games;
mod hint;
mod linear;
mod listing;
mod maximum;
mod packing;
mod patterns;
pub(crate) mod plan;
mod plane;
mod questions;
pub(crate) mod runtime;
mod settled;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use games::{Puzzle, RandomSolutions};
pub use hint::Hint;
pub use listing::Listing;
pub use maximum::Maximum;
pub use runtime::Control;
