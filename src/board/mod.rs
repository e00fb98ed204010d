//! The 8×8 chessboard: its squares, sets of them, and its symmetries.

mod bitboard;
mod operators;
mod parse;
mod square;
mod symmetry;

pub use bitboard::{Board, Squares};
pub(crate) use operators::set_operators;
pub use parse::SquareError;
pub use square::Square;
pub use symmetry::Symmetry;
