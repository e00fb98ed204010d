use super::Shape;
use crate::Square;

/// A place on a board of some [`Shape`], which makes it and knows its coordinates.
///
/// Cells compare in reading order. A placement is a slice of them, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u64);

impl Cell {
    /// The place in reading order, from 0: `row * columns + column` on a flat board.
    pub const fn index(self) -> u64 {
        self.0
    }

    /// The square that this cell of the [chessboard](Shape::chessboard) is.
    pub const fn square(self) -> Option<Square> {
        if self.0 < 64 { Square::from_code(self.0 as u8 ^ FLIP_RANKS) } else { None }
    }
}

/// Rows count from the top, and ranks from the bottom.
const FLIP_RANKS: u8 = 0o70;

/// The cell of the [chessboard](Shape::chessboard) that a square is.
impl From<Square> for Cell {
    fn from(square: Square) -> Self {
        Self((square.code() ^ FLIP_RANKS).into())
    }
}

/// A cell's coordinates, padded with zeros.
pub(crate) type Point = [usize; Shape::MAX_DIMENSIONS];
