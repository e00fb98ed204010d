//! What is wrong with some text, and where.

use std::fmt;

/// Why some text could not be read. Its message gives the place, quotes the text with control
/// characters escaped, and says what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: u64,
    column: usize,
    cause: String,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The message without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ReadError {}

/// The [`Mistake`] of a part of the text, with a complaint that is formatted, as an `Err`.
macro_rules! refuse {
    ($part:expr, $($complaint:tt)+) => { Err(Mistake::new($part, format_args!($($complaint)+))) };
}
pub(crate) use refuse;

pub type Parsed<T> = Result<T, Mistake>;

/// An error that knows its place only as an address within the text, so that parsers can pass
/// plain slices around and count nothing.
#[derive(Clone)]
pub struct Mistake {
    address: usize,
    cause: String,
    /// Whether it ends a stream of solutions, and does not merely spoil one of them.
    pub is_final: bool,
}

impl Mistake {
    /// `complaint` continues a sentence whose subject is `part`, a slice of the text being read.
    #[cold]
    pub fn new(part: &str, complaint: impl fmt::Display) -> Self {
        Self::at(part, format!("{} {complaint}", quoted(part)))
    }

    /// A mistake at the start of `part`, which is not quoted.
    #[cold]
    pub fn at(part: &str, cause: String) -> Self {
        Self { address: part.as_ptr().addr(), cause, is_final: false }
    }

    #[cold]
    pub fn expected(part: &str, what: impl fmt::Display) -> Self {
        let found = if part.is_empty() { "nothing".into() } else { quoted(part) };
        Self::at(part, format!("expected {what}, found {found}"))
    }

    #[cold]
    pub fn past_limit(part: &str, limit: impl fmt::Display, what: &str) -> Self {
        Self { is_final: true, ..Self::new(part, format!("is past the limit of {limit} {what}")) }
    }

    pub fn with_advice(self, advice: impl fmt::Display) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    /// The same mistake at `part`, if it was found in a text made from that.
    pub fn moved_to(self, part: &str) -> Self {
        Self { address: part.as_ptr().addr(), ..self }
    }

    pub fn locate(self, places: &mut Places) -> ReadError {
        let (line, column) = places.find(self.address);
        ReadError { line, column, cause: self.cause }
    }
}

/// Turns addresses within a text into lines and columns; in linear time in all, if they ascend.
pub struct Places<'a> {
    text: &'a str,
    first: (u64, usize),
    offset: usize,
    place: (u64, usize),
}

impl<'a> Places<'a> {
    /// `first` is the line and column where `text` starts.
    pub fn new(text: &'a str, first: (u64, usize)) -> Self {
        Self { text, first, offset: 0, place: first }
    }

    /// The places in a `copy` of `part`.
    pub fn within(mut self, part: &str, copy: &'a str) -> Self {
        Self::new(copy, self.find(part.as_ptr().addr()))
    }

    pub fn line_of(&mut self, part: &str) -> u64 {
        self.find(part.as_ptr().addr()).0
    }

    pub fn find(&mut self, address: usize) -> (u64, usize) {
        let offset = address.wrapping_sub(self.text.as_ptr().addr());
        debug_assert!(self.text.is_char_boundary(offset), "the place is outside the text");
        if offset < self.offset {
            *self = Self::new(self.text, self.first);
        }
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        let (line, column) = self.place;
        let newlines = || passed.bytes().filter(|&byte| byte == b'\n').count() as u64;
        self.place = match passed.rsplit_once('\n') {
            Some((_, left)) => (line + newlines(), left.chars().count() + 1),
            None => (line, column + passed.chars().count()),
        };
        self.offset += passed.len();
        self.place
    }
}

/// The start of `text` in quotes, safe to print on a terminal.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let shown = text.chars().take_while(|&c| c != '\n').take(MOST_CHARACTERS).collect::<String>();
    let more = if shown.len() < text.trim_end().len() { "..." } else { "" };
    format!("{shown:?}{more}")
}
