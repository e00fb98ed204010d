//! What is wrong with some text, and where.

use std::fmt;

/// Why some text could not be read. Its message gives the place, quotes the text with control
/// characters escaped, and says what was expected.
///
/// Advice in the message names options as the `queens` program spells them: `--from` is
/// [`Reader::with_notation`](super::Reader::with_notation), and so on.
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

pub(super) type Parsed<T> = Result<T, Mistake>;

/// An error that knows its place only as an address within the text, so that parsers can pass
/// plain slices around and count nothing.
pub(super) struct Mistake {
    address: usize,
    cause: String,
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
        Self { address: part.as_ptr().addr(), cause }
    }

    #[cold]
    pub fn expected(part: &str, what: impl fmt::Display) -> Self {
        let found = if part.is_empty() { "nothing".into() } else { quoted(part) };
        Self::at(part, format!("expected {what}, found {found}"))
    }

    pub fn with_advice(self, advice: impl fmt::Display) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    /// The same mistake in `original`, if it was found in a `copy` of equal length.
    pub fn moved(self, copy: &str, original: &str) -> Self {
        Self { address: self.address - copy.as_ptr().addr() + original.as_ptr().addr(), ..self }
    }

    pub fn locate(self, places: &mut Places) -> ReadError {
        let (line, column) = places.find(self.address);
        ReadError { line, column, cause: self.cause }
    }
}

/// Turns addresses within a text into lines and columns; in linear time in all, if they ascend.
pub(super) struct Places<'a> {
    text: &'a str,
    first_line: u64,
    offset: usize,
    place: (u64, usize),
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str, first_line: u64) -> Self {
        Self { text, first_line, offset: 0, place: (first_line, 1) }
    }

    pub fn line_of(&mut self, part: &str) -> u64 {
        self.find(part.as_ptr().addr()).0
    }

    fn find(&mut self, address: usize) -> (u64, usize) {
        let offset = address.wrapping_sub(self.text.as_ptr().addr());
        debug_assert!(self.text.is_char_boundary(offset), "the place is outside the text");
        if offset < self.offset {
            *self = Self::new(self.text, self.first_line);
        }
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        let (line, column) = self.place;
        self.place = match passed.rsplit_once('\n') {
            Some((above, left)) => (line + count_newlines(above) + 1, left.chars().count() + 1),
            None => (line, column + passed.chars().count()),
        };
        self.offset += passed.len();
        self.place
    }
}

pub(super) fn count_newlines(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// The start of `text` in quotes, safe to print on a terminal.
pub(super) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let shown = text.chars().take_while(|&c| c != '\n').take(MOST_CHARACTERS).collect::<String>();
    let more = if shown.len() < text.trim_end().len() { "..." } else { "" };
    format!("{shown:?}{more}")
}
