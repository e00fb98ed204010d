use core::{fmt, iter::FusedIterator};

use super::{Square, set_operators};

const A_FILE: u64 = 0x0101_0101_0101_0101;
const H_FILE: u64 = A_FILE << 7;

/// A set of squares, as an occupancy mask: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
///
/// Any of the 2^64 masks is a board, whether or not its queens attack each other. Boards have
/// the set operators `&`, `|`, `^`, `-` and `!`.
///
/// ```
/// use chessqueens::Board;
///
/// let board: Board = "b4 d5".parse()?;
/// assert_eq!(board, Board::from_bits(1 << 25 | 1 << 35));
/// assert_eq!(board.to_string(), "b4 d5");
/// assert_eq!(board - "d5 e8".parse()?, "b4".parse()?);
/// # Ok::<(), chessqueens::SquareError>(())
/// ```
///
/// Chess libraries number the squares in the same way, so a bitboard passes as its `u64`:
///
/// ```
/// use chessqueens::{Board, completions};
/// use cozy_chess::{BitBoard, Square};
///
/// let queens = Square::B4.bitboard() | Square::D5.bitboard();
/// let forced = BitBoard(completions(Board::from_bits(queens.0)).forced().bits());
/// assert_eq!(forced, queens | Square::E8.bitboard());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Board(u64);

impl Board {
    /// No square.
    pub const EMPTY: Self = Self(0);

    /// All 64 squares.
    pub const FULL: Self = Self(u64::MAX);

    /// The board with this occupancy mask.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// A queen in each row, from the top, in these columns, if all are below 8.
    ///
    /// ```
    /// use chessqueens::Board;
    ///
    /// let board = Board::from_columns([4, 6, 0, 3, 1, 7, 5, 2]).unwrap();
    /// assert_eq!(board.to_string(), "a6 b4 c1 d5 e8 f2 g7 h3");
    /// assert_eq!(Board::from_columns([1, 2, 3, 4, 5, 6, 7, 8]), None);
    /// ```
    #[inline]
    pub const fn from_columns(columns: [u8; 8]) -> Option<Self> {
        let (mut board, mut row) = (Self::EMPTY, 0);
        while row < 8 {
            let Some(queen) = Square::new(columns[row], 7 - row as u8) else { return None };
            board = board.with(queen);
            row += 1;
        }
        Some(board)
    }

    /// The occupancy mask.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.board().0 != 0
    }

    /// This board with `square` added.
    #[inline]
    #[must_use]
    pub const fn with(self, square: Square) -> Self {
        Self(self.0 | square.board().0)
    }

    /// This board with `square` removed.
    #[inline]
    #[must_use]
    pub const fn without(self, square: Square) -> Self {
        Self(self.0 & !square.board().0)
    }

    /// The squares, by ascending code.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }

    /// The squares in the order in which they are named: file by file.
    pub(crate) fn by_file(self) -> impl Iterator<Item = Square> {
        (0..8).flat_map(move |file| self & Self(A_FILE << file))
    }

    /// Removes and returns the square with the lowest code: iteration for `const` functions.
    #[inline]
    pub(crate) const fn pop(&mut self) -> Option<Square> {
        let first = Square::from_code(self.0.trailing_zeros() as u8);
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    /// The squares that these queens attack. A queen's own square is among them only if another
    /// queen attacks it.
    ///
    /// ```
    /// let board: chessqueens::Board = "a1 b3 c5 d7".parse()?;
    /// let safe = !(board | board.attacked());
    /// assert_eq!(safe, "e2 e4 f4 g2 g6 h2 h4 h6".parse()?);
    /// # Ok::<(), chessqueens::SquareError>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn attacked(self) -> Self {
        // A half turn makes the other four directions lead to higher squares.
        Self(rays_upward(self.0) | rays_upward(self.0.reverse_bits()).reverse_bits())
    }

    /// The first two queens that attack each other, if any do.
    #[inline]
    pub const fn attacking_pair(mut self) -> Option<(Square, Square)> {
        while let Some(first) = self.pop() {
            let mut later = self;
            while let Some(second) = later.pop() {
                if first.attacks(second) {
                    return Some((first, second));
                }
            }
        }
        None
    }
}

/// The squares that `queens` attack to the east, north-west, north and north-east.
#[inline]
const fn rays_upward(queens: u64) -> u64 {
    ray(queens, 1, !A_FILE)
        | ray(queens, 7, !H_FILE)
        | ray(queens, 8, u64::MAX)
        | ray(queens, 9, !A_FILE)
}

/// The squares that `queens` reach by repeating `step`, each time onto one of `landings`.
#[inline(always)]
const fn ray(queens: u64, step: u32, landings: u64) -> u64 {
    let double_landings = landings & landings << step;
    let quadruple_landings = double_landings & double_landings << (2 * step);
    let mut reached = queens << step & landings;
    reached |= reached << step & landings;
    reached |= reached << (2 * step) & double_landings;
    reached | reached << (4 * step) & quadruple_landings
}

set_operators!(Board, Self::FULL);

impl FromIterator<Square> for Board {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for Board {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

/// Names the squares file by file, as in `a6 b4 c1`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for square in self.by_file() {
            write!(f, "{separator}{square}")?;
            separator = " ";
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// The squares of a [`Board`], by ascending code.
#[derive(Clone, Debug)]
pub struct Squares(Board);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.0.pop()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
