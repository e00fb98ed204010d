//! Text to tokens: the words and numbers, however they are punctuated, and what parts each from
//! the last. Tokens are slices of the text and are never stored, so they cost no memory.

use super::{error::*, text::*};
use crate::Problem;

pub const MOST_DEPTH: usize = 12;
const TOO_DEEP: &str = "is past the limit of 12 nested brackets";
pub const UNCLOSED: &str = "is never closed: expected a matching bracket";

/// The strongest punctuation between two tokens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Comma,
    Semicolon,
    /// A bracket, the end of a line outside all brackets, or the start of the text.
    Break,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its value, if it is a whole number from 0.
    pub number: Option<usize>,
    pub gap: Gap,
    /// The brackets open around it, and how many of those were open around the last token too.
    pub depth: u8,
    pub shared_depth: u8,
}

impl Token<'_> {
    pub fn is_equals(self) -> bool {
        self.text.starts_with([':', '=']) || self.text == "->"
    }

    /// The number, with or without a minus sign.
    pub fn magnitude(self) -> Option<usize> {
        self.number.or_else(|| whole(self.text.strip_prefix('-')?))
    }

    /// Its value, if it is 0 or 1, or true or false.
    pub fn bit(self) -> Option<bool> {
        let truth = || is_one_of(self.text, "true false").then_some(self.text.len() == 4);
        self.number.map_or_else(truth, |number| (number <= 1).then_some(number == 1))
    }

    /// Whether it is a number, or what programs print in the place of one.
    pub fn is_value(self) -> bool {
        self.magnitude().is_some()
            || !has_digit(self.text) && is_one_of(self.text, "_ true false none null nil nan n/a")
    }
}

/// The tokens of a text. Quotes count as spaces.
#[derive(Clone, Default)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    /// The bracket that must close each open one, and where the outermost opened.
    closers: [u8; MOST_DEPTH],
    outermost: usize,
    depth: u8,
    /// The first punctuation that is wrong, and how.
    flaw: Option<(usize, &'static str)>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Passes the rest, and checks that the brackets matched and that no field was empty.
    pub fn finish(mut self) -> Parsed<()> {
        self.by_ref().for_each(drop);
        let flaw = self.flaw.or((self.depth > 0).then_some((self.outermost, UNCLOSED)));
        flaw.map_or(Ok(()), |(at, complaint)| Err(Mistake::new(&self.text[at..=at], complaint)))
    }

    /// Takes the next token, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(Token<'a>) -> bool) -> Option<Token<'a>> {
        let mut ahead = self.clone();
        ahead.next().filter(|&next| wanted(next)).inspect(|_| *self = ahead)
    }

    /// Passes punctuation, up to a token. Gives the strongest, and the fewest brackets left open.
    #[inline(always)]
    fn pass_gap(&mut self) -> Option<(Gap, u8)> {
        let bytes = self.text.as_bytes();
        let mut gap = if self.offset == 0 { Gap::Break } else { Gap::Space };
        let (mut shared_depth, mut spare_comma) = (self.depth, None);
        loop {
            let (at, depth) = (self.offset, usize::from(self.depth));
            match *bytes.get(at)? {
                b' ' | b'\t' | b'"' | b'\'' => {}
                b'\n' => gap = if depth == 0 { Gap::Break } else { gap },
                byte @ (b',' | b';') => {
                    spare_comma = spare_comma.or((gap > Gap::Space).then_some(at));
                    gap = gap.max(if byte == b',' { Gap::Comma } else { Gap::Semicolon });
                }
                b'(' | b'[' | b'{' if depth == MOST_DEPTH => self.complain(at, TOO_DEEP),
                byte @ (b'(' | b'[' | b'{') => {
                    self.closers[depth] = byte + if byte == b'(' { 1 } else { 2 };
                    self.outermost = if depth == 0 { at } else { self.outermost };
                    (gap, self.depth) = (Gap::Break, self.depth + 1);
                }
                byte @ (b')' | b']' | b'}') if self.closers[..depth].last() == Some(&byte) => {
                    self.depth -= 1;
                    (gap, shared_depth) = (Gap::Break, shared_depth.min(self.depth));
                }
                b')' | b']' | b'}' => self.complain(at, "closes no bracket of its kind"),
                // NumPy names each array in a list, and a full stop ends a fact.
                b'a' if depth > 0 && bytes[at..].starts_with(b"array(") => self.offset += 4,
                b'.' if bytes[..at].ends_with(b")") => {}
                _ => break,
            }
            self.offset += 1;
        }
        if let Some(comma) = spare_comma.filter(|_| gap != Gap::Break) {
            self.complain(comma, "follows an empty field: expected a value");
        }
        Some((gap, shared_depth))
    }

    fn complain(&mut self, at: usize, complaint: &'static str) {
        self.flaw.get_or_insert((at, complaint));
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        // The commonest gaps need no loop.
        let (length, gap) = match self.text.as_bytes()[self.offset..] {
            [b' ', b'0'..=b'9' | b'b'..=b'z', ..] if self.offset > 0 => (1, Gap::Space),
            [b',', b'0'..=b'9', ..] if self.offset > 0 => (1, Gap::Comma),
            [b',', b' ', b'0'..=b'9', ..] if self.offset > 0 => (2, Gap::Comma),
            _ => (0, Gap::Break),
        };
        self.offset += length;
        let (gap, shared_depth) = if length > 0 { (gap, self.depth) } else { self.pass_gap()? };
        let rest = &self.text[self.offset..];
        let (mut length, mut number) = (0, 0usize);
        while let Some(digit @ b'0'..=b'9') = rest.as_bytes().get(length) {
            number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
            length += 1;
        }
        let is_ended = rest.as_bytes().get(length).is_none_or(|&byte| is_punctuation(byte));
        let is_short = is_ended && (1..10).contains(&length);
        let (length, number) = if is_short { (length, Some(number)) } else { word(rest) };
        self.offset += length;
        Some(Token { text: &rest[..length], number, gap, depth: self.depth, shared_depth })
    }
}

/// The length and value of any token.
#[inline]
fn word(text: &str) -> (usize, Option<usize>) {
    let length = text.bytes().take_while(|&byte| !is_punctuation(byte)).count();
    if length == 0 {
        return (1 + text[1..].bytes().take_while(|byte| b"=>".contains(byte)).count(), None);
    }
    // NumPy wraps a number in its type: `np.int64(4)`.
    let wrapped = text.starts_with("np.").then(|| head(&text[length..], 40).strip_prefix('('));
    match wrapped.flatten().and_then(|inside| inside.split_once(')')) {
        Some((number, _)) => (length + number.len() + 2, whole(number)),
        None => (length, whole(&text[..length])),
    }
}

#[inline]
pub fn is_punctuation(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut rest) = ([false; 256], b" \t\n,;:=()[]{}\"'".as_slice());
        while let [byte, others @ ..] = rest {
            (table[*byte as usize], rest) = (true, others);
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The tokens' texts.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    Tokens::new(text).map(|token| token.text)
}

/// What `read` makes of each token. It may take further ones.
#[inline]
pub fn read_each<'a, T>(
    text: &'a str,
    mut read: impl FnMut(Token<'a>, &mut Tokens<'a>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let (mut tokens, mut values) = (Tokens::new(text), Vec::with_capacity(text.len().min(64) / 2));
    while let Some(token) = tokens.next() {
        values.push(read(token, &mut tokens)?);
        check_size(token.text, values.len())?;
    }
    tokens.finish().map(|()| values)
}

#[inline]
pub fn check_size(part: &str, cells: usize) -> Parsed<()> {
    check_limit(part, cells, Problem::MAX_QUEENS as usize, "queens and blocked cells")
}
