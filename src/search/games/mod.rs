//! What a game asks: the way out of a dead end, a random solution, and a puzzle.

mod few;
mod puzzle;
mod random;
mod take_back;
#[cfg(test)]
mod tests;

pub use puzzle::Puzzle;
pub use random::RandomSolutions;
