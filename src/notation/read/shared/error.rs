//! What is wrong with some text, and where.

use std::fmt::{self, Display};

use super::text::address;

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

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ReadError {}

pub type Parsed<T> = Result<T, Mistake>;

/// An error that knows its place only as an address within the text, so that parsers can pass
/// plain slices around and count nothing.
pub struct Mistake {
    pub address: usize,
    pub cause: String,
    pub gravity: Gravity,
}

/// What a mistake means for a stream of solutions. Any of them spoils a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Gravity {
    /// The solution is invalid, but shows that the stream is read in the right form.
    OffBoard,
    Damage,
    /// The stream ends.
    PastLimit,
}

impl Mistake {
    /// A mistake at the start of `part`, a slice of the text that is being read.
    #[cold]
    pub fn at(part: &str, cause: impl Display) -> Self {
        Self { address: address(part), cause: cause.to_string(), gravity: Gravity::Damage }
    }

    /// `complaint` continues a sentence whose subject is `part`.
    #[cold]
    pub fn new(part: &str, complaint: impl Display) -> Self {
        Self::at(part, format_args!("{} {complaint}", quoted(part)))
    }

    pub fn with_advice(self, advice: impl Display) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    pub fn locate(self, place: Place) -> ReadError {
        let Place { line, column, .. } = place.at(self.address);
        ReadError { line, column, cause: self.cause }
    }
}

/// The `value` that was read from `part`, where `what` is expected.
#[inline(always)]
pub fn given<T>(value: Option<T>, part: &str, what: impl Display) -> Parsed<T> {
    value.ok_or_else(|| Mistake::at(part, format_args!("expected {what}, found {}", quoted(part))))
}

#[inline(always)]
pub fn expect(holds: bool, part: &str, what: impl Display) -> Parsed<()> {
    given(holds.then_some(()), part, what)
}

#[inline(always)]
pub fn ensure(holds: bool, part: &str, complaint: impl Display) -> Parsed<()> {
    if holds { Ok(()) } else { Err(Mistake::new(part, complaint)) }
}

#[inline]
pub fn check_limit(part: &str, count: usize, limit: usize, what: &str) -> Parsed<()> {
    let mistake = || Mistake::new(part, format!("is past the limit of {limit} {what}"));
    if count <= limit { Ok(()) } else { Err(Mistake { gravity: Gravity::PastLimit, ..mistake() }) }
}

/// A line and a column, with the text from there on.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub line: u64,
    pub column: usize,
    pub rest: &'a str,
}

impl<'a> Place<'a> {
    pub fn top(text: &'a str) -> Self {
        Self { line: 1, column: 1, rest: text }
    }

    /// The place of `address`; or this one, if that lies before it.
    #[inline]
    pub fn at(self, address: usize) -> Self {
        let offset = address.wrapping_sub(self.rest.as_ptr().addr());
        let Some((passed, rest)) = self.rest.split_at_checked(offset) else { return self };
        let line = self.line + memchr::memchr_iter(b'\n', passed.as_bytes()).count() as u64;
        let left = passed.chars().rev().take_while(|&c| c != '\n').count();
        Self { line, column: left + if line > self.line { 1 } else { self.column }, rest }
    }
}

/// The start of `text` in quotes, safe to print on a terminal.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let shown = text.chars().take_while(|&c| c != '\n').take(MOST_CHARACTERS).collect::<String>();
    let more = if shown.len() < text.trim_end().len() { "..." } else { "" };
    if text.is_empty() { "nothing".into() } else { format!("{shown:?}{more}") }
}
