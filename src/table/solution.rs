use core::fmt;

use crate::Board;

/// The solutions' masks, ordered by column list.
pub(super) static MASKS: [u64; Solution::COUNT] = include!(concat!(env!("OUT_DIR"), "/masks.rs"));

/// One of the 92 ways to place eight queens.
///
/// They are ordered by column list: the queen's file in each row, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(u8);

impl Solution {
    /// How many there are. The crate compiles only if `build.rs` found this many.
    pub const COUNT: usize = 92;

    /// The solution with this [index](Self::index), if it is below [`COUNT`](Self::COUNT).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// For indices that come from the tables.
    #[inline]
    pub(super) const fn at(index: u8) -> Self {
        Self(index)
    }

    /// The place in the order of solutions, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The eight queens.
    #[inline]
    pub const fn board(self) -> Board {
        // Always true; written out so that no panic is linked in.
        let is_listed = self.index() < Self::COUNT;
        if is_listed { Board::from_bits(MASKS[self.index()]) } else { Board::EMPTY }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}

/// The solutions that contain `board`, found by testing the 92 masks one by one.
///
/// This is the definition of [`completions`](crate::completions), and the smallest option: it
/// needs only the 736 bytes of masks.
///
/// ```
/// assert_eq!(chessqueens::scan("b4 d5".parse()?).count(), 2);
/// # Ok::<(), chessqueens::SquareError>(())
/// ```
#[inline]
pub fn scan(board: Board) -> impl DoubleEndedIterator<Item = Solution> + Clone {
    let queens = board.bits();
    let masks = (0..Solution::COUNT).zip(&MASKS);
    masks.filter(move |&(_, mask)| mask & queens == queens).map(|(index, _)| Solution(index as u8))
}
