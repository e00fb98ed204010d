//! The options of reading, and the reading of one position.

use std::io::Read;

use super::{
    Candidates,
    context::{Context, Placed, Purpose},
    error::{Mistake, Parsed, ReadError},
    items::{data_lines, words},
    parse, recognise,
    source::Source,
    title,
};
use crate::{Base, Problem, Shape};

/// A way in which positions and solutions are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Algebraic names: `b4 d5`. Flat boards only.
    Squares,
    /// Contest codes: `25 35`. 8×8 only.
    Codes,
    /// Coordinates, the row before the column and the layers first: `4,1 3,3`.
    Pairs,
    /// The queen's column in each row from the top, or `_`: `1 _ 0 2`. Flat boards only.
    Columns,
    /// A picture, with or without labels and borders.
    Grid,
    /// A FEN record or its first field. Flat boards only.
    Fen,
    /// The occupancy mask, in hexadecimal. 8×8 only.
    Mask,
    /// An object with `"queens"`, or a list.
    Json,
    /// An instance of CSPLib's problem 079 or 080.
    Csplib,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Squares,
        Self::Codes,
        Self::Pairs,
        Self::Columns,
        Self::Grid,
        Self::Fen,
        Self::Mask,
        Self::Json,
        Self::Csplib,
    ];

    /// Its name in lower case, as messages give it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Codes => "codes",
            Self::Pairs => "pairs",
            Self::Columns => "columns",
            Self::Grid => "grid",
            Self::Fen => "fen",
            Self::Mask => "mask",
            Self::Json => "json",
            Self::Csplib => "csplib",
        }
    }
}

/// What a character in a grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A queen.
    Queen,
    /// An empty cell.
    Empty,
    /// A cell where no queen may stand.
    Blocked,
}

/// A position that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The full problem on the board, with the text's queens given and its blocked cells.
    pub problem: Problem,
    /// What was skipped or assumed, for the user.
    pub remarks: Vec<String>,
}

/// Reads positions and solutions as people and programs write them, in UTF-8 or UTF-16.
///
/// The notation is recognised where only one reading fits; otherwise the error lists the readings.
///
/// ```
/// use chessqueens::notation::{Notation, Reader};
///
/// let reader = Reader::new();
/// let position = reader.parse_position("B4, D5")?;
/// assert_eq!(position, reader.parse_position("(4, 1) (3, 3)")?);
///
/// assert!(reader.parse_position("25 35").is_err());
/// assert_eq!(position, reader.with_notation(Notation::Codes).parse_position("25 35")?);
/// # Ok::<(), chessqueens::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) notation: Option<Notation>,
    pub(super) is_notation_binding: bool,
    pub(super) shape: Option<Shape>,
    pub(super) queens: Option<u64>,
    pub(super) base: Option<Base>,
    pub(super) star: Option<Mark>,
    pub(super) cross: Option<Mark>,
}

impl Reader {
    /// The most text that one position or solution may take, with what is skipped before it. On a
    /// stated board that holds more than two million queens, the limit is 32 bytes for each.
    pub const MAX_BYTES: usize = 64 << 20;

    /// A reader that leaves everything to the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this notation and no other.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), is_notation_binding: true, ..self }
    }

    /// Reads this notation unless the text is plainly in another.
    pub fn with_likely_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), is_notation_binding: false, ..self }
    }

    /// Sets the board; text that gives another size is an error. Without it the board is what the
    /// text says, or else 8×8.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Sets the number of queens in a solution, which tells solutions of one queen from the lines
    /// of a longer one.
    pub fn with_queens(self, queens: u64) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Sets what coordinates and column lists count from. Without it they count from 0, but for a
    /// permutation of 1 to N on an N×N board.
    pub fn with_base(self, base: Base) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Says what `*` is in a grid. Without it, one is an error.
    pub fn with_star(self, mark: Mark) -> Self {
        Self { star: Some(mark), ..self }
    }

    /// Says what `x` is in a grid. Without it, one is an error.
    pub fn with_cross(self, mark: Mark) -> Self {
        Self { cross: Some(mark), ..self }
    }

    /// Reads the one position in `text`.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_position`].
    pub fn parse_position(&self, text: &str) -> Result<Position, ReadError> {
        self.read_position(text.as_bytes())
    }

    /// Reads the one position in `stream`.
    ///
    /// # Errors
    ///
    /// If the stream fails, or the text is malformed, ambiguous, off the board or past a limit.
    /// Queens that attack each other are no error: that problem has no solution.
    pub fn read_position(&self, stream: impl Read) -> Result<Position, ReadError> {
        let mut source = Source::new(stream, self.most_bytes());
        source.read_to_end()?;
        let mut context = Context::new(self, Purpose::Position);
        let placed =
            read_placed(source.window(), &mut context).map_err(|mistake| source.locate(mistake))?;
        drop(source);
        let problem = Problem::new(context.shape().clone());
        let problem = problem.with_queens(self.queens.unwrap_or(context.shape().capacity()));
        let problem = problem
            .with_given(placed.queens)
            .and_then(|problem| problem.with_blocked(placed.blocked));
        Ok(Position {
            problem: problem.expect("the parsers keep to the board"),
            remarks: context.remarks,
        })
    }

    /// Streams the solutions in `stream`, holding one at a time. All are in the first one's notation.
    ///
    /// ```
    /// use chessqueens::{Problem, notation::Reader};
    ///
    /// let mut candidates = Reader::new().read_solutions("1 3 0 2\n\n0 1 2 3\n".as_bytes())?;
    /// let problem = Problem::new(candidates.shape().clone());
    /// assert!(problem.check(&candidates.next().unwrap()?.queens?).is_ok());
    ///
    /// let second = candidates.next().unwrap()?;
    /// assert_eq!(second.line, 3);
    /// assert!(problem.check(&second.queens?).is_err());
    /// # Ok::<(), chessqueens::notation::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the stream fails, the notation is unclear, or the first solution is malformed.
    pub fn read_solutions<R: Read>(&self, stream: R) -> Result<Candidates<R>, ReadError> {
        Candidates::open(self, stream)
    }

    pub(super) fn most_bytes(&self) -> usize {
        const BYTES_PER_QUEEN: usize = 32;
        let queens = self.shape.as_ref().map_or(0, Shape::capacity).min(Problem::MAX_QUEENS);
        Self::MAX_BYTES.max(BYTES_PER_QUEEN * queens as usize)
    }
}

fn read_placed(text: &str, context: &mut Context) -> Parsed<Placed> {
    let text = text.trim_end().strip_suffix(title::FENCE).unwrap_or(text);
    let data = title::pass_preamble(text, context)?;
    if data_lines(data).next().is_none() {
        context.remarks.push("the input names no queens".into());
        return Ok(Placed::default());
    }
    let notation = recognise::choose(data, context)?;
    let mut only = None;
    parse(notation, data, context, &mut |start, placed| match only.replace(placed) {
        Some(_) => Err(several(start)),
        None => Ok(()),
    })?;
    let placed = only.ok_or_else(|| Mistake::expected(data.trim(), "a position"))?;
    // A listing of solutions would otherwise pass for one position whose queens attack each other.
    let mut lines = data_lines(data).skip_while(|&line| words(line).nth(1).is_none());
    if let (Notation::Squares | Notation::Codes, Some(first), Some(second)) =
        (notation, lines.next(), lines.next())
        && words(first).count() == words(second).count()
        && words(first).count() > 2
        && placed.queens.len() as u64 > context.options.queens.unwrap_or(context.shape().capacity())
    {
        return Err(several(second));
    }
    match placed.off_board {
        Some(mistake) => Err(mistake),
        None => Ok(placed),
    }
}

fn several(start: &str) -> Mistake {
    Mistake::new(start, "starts a second position: expected one")
}
