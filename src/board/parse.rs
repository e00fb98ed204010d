use core::{fmt, str::FromStr};

use super::{Board, Square};

/// A name or a contest code that is no square of the chessboard. Its message quotes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SquareError(Cause);

/// How much of a bad name is kept; there may be no allocator to hold more.
const QUOTED_BYTES: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Code(i16),
    Name { start: [u8; QUOTED_BYTES], len: u8, is_cut: bool },
}

impl SquareError {
    pub(super) const fn code(code: i16) -> Self {
        Self(Cause::Code(code))
    }

    fn name(name: &str) -> Self {
        let mut start = [0; QUOTED_BYTES];
        let len = start.iter_mut().zip(name.bytes()).map(|(kept, byte)| *kept = byte).count();
        Self(Cause::Name { start, len: len as u8, is_cut: len < name.len() })
    }
}

impl fmt::Display for SquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Code(code) => write!(f, "{code} is not a square's code: expected 0 to 63"),
            Cause::Name { start, len, is_cut } => {
                // The cut may have split a character.
                let start = start.get(..len.into()).unwrap_or_default();
                let whole = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let more = if is_cut { "..." } else { "" };
                write!(f, "\"{}{more}\" is not a square: expected a1 to h8", whole.escape_debug())
            }
        }
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for SquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SquareError({self})")
    }
}

impl core::error::Error for SquareError {}

/// Reads an algebraic name such as `b4`, in either case.
impl FromStr for Square {
    type Err = SquareError;

    fn from_str(name: &str) -> Result<Self, SquareError> {
        let square = match *name.as_bytes() {
            [file, rank] => {
                Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            }
            _ => None,
        };
        square.ok_or_else(|| SquareError::name(name))
    }
}

/// Reads algebraic names separated by white space or commas. A square named twice is one queen.
impl FromStr for Board {
    type Err = SquareError;

    fn from_str(names: &str) -> Result<Self, SquareError> {
        let names = names.split(|c: char| c.is_whitespace() || c == ',');
        names.filter(|name| !name.is_empty()).map(Square::from_str).collect()
    }
}
