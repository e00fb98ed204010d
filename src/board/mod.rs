//! The 8×8 chessboard: its squares, sets of them, and its symmetries.

mod bitboard;
mod parse;
mod square;
mod symmetry;

pub use bitboard::{Board, Squares};
pub use parse::SquareError;
pub use square::Square;
pub use symmetry::Symmetry;
