use core::fmt;

use super::{Board, SquareError};

/// One of the 64 squares.
///
/// ```
/// use chessqueens::Square;
///
/// let b4: Square = "b4".parse()?;
/// assert_eq!((b4.file(), b4.rank(), b4.code()), (1, 3, 25));
/// assert_eq!(Square::try_from(25), Ok(Square::B4));
/// assert!(Square::try_from(64).is_err());
/// # Ok::<(), chessqueens::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0, if it is on the board.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank << 3 | file)) } else { None }
    }

    /// The square with this [code](Self::code), if it is below 64.
    #[inline]
    pub const fn from_code(code: u8) -> Option<Self> {
        if code < 64 { Some(Self(code)) } else { None }
    }

    /// The contest code `(rank << 3) | file`, which is also the square's bit in a [`Board`].
    #[inline]
    pub const fn code(self) -> u8 {
        // The mask changes nothing, but lets the compiler drop bounds and shift checks.
        self.0 & 63
    }

    /// The file, from 0 for `a` to 7 for `h`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.code() & 7
    }

    /// The rank, from 0 at the bottom to 7 at the top.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.code() >> 3
    }

    /// Whether queens on these two squares attack each other. None attacks itself.
    #[inline]
    pub const fn attacks(self, other: Self) -> bool {
        let files = self.file().abs_diff(other.file());
        let ranks = self.rank().abs_diff(other.rank());
        self.0 != other.0 && (files == 0 || ranks == 0 || files == ranks)
    }

    /// The board with this square alone.
    #[inline]
    pub const fn board(self) -> Board {
        Board::from_bits(1 << self.code())
    }
}

/// Declares a constant for each name, in the order of the codes.
macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Code { $($name),* }

        impl Square {
            $(
                #[doc = concat!("The square ", stringify!($name), ".")]
                pub const $name: Self = Self(Code::$name as u8);
            )*
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl TryFrom<i16> for Square {
    type Error = SquareError;

    /// Reads a contest code.
    #[inline]
    fn try_from(code: i16) -> Result<Self, SquareError> {
        u8::try_from(code).ok().and_then(Self::from_code).ok_or(SquareError::code(code))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.file(), b'1' + self.rank()];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
