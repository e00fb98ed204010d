//! Lists, however they are punctuated: the words and numbers, and what parts each from the last.

use super::error::{Mistake, Parsed};

/// What parts the fields of a table's row.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The strongest punctuation between two items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Comma,
    Semicolon,
    /// A bracket, the end of a line outside all brackets, or the start of the text.
    Break,
}

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub text: &'a str,
    pub gap: Gap,
    /// The brackets open around it.
    pub depth: usize,
    /// How many of those were open around the item before it too.
    pub shared_depth: usize,
}

/// The items of a text. Quotes count as spaces, and brackets must match.
pub(super) struct Items<'a> {
    text: &'a str,
    offset: usize,
    /// The offsets of the open brackets.
    open: [usize; MOST_DEPTH],
    depth: usize,
}

const MOST_DEPTH: usize = 6;

impl<'a> Items<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, open: [0; MOST_DEPTH], depth: 0 }
    }

    fn pass_bracket(&mut self, offset: usize) -> Parsed<()> {
        let bytes = self.text.as_bytes();
        let wanted = self.depth.checked_sub(1).and_then(|top| closer(bytes[self.open[top]]));
        if wanted == Some(bytes[offset]) {
            self.depth -= 1;
        } else if closer(bytes[offset]).is_none() {
            return Err(match wanted {
                Some(wanted) => {
                    self.fail(offset, format!("comes where \"{}\" is expected", wanted as char))
                }
                None => self.fail(offset, "closes no bracket".into()),
            });
        } else if self.depth == MOST_DEPTH {
            return Err(
                self.fail(offset, format!("is past the limit of {MOST_DEPTH} nested brackets"))
            );
        } else {
            self.open[self.depth] = offset;
            self.depth += 1;
        }
        Ok(())
    }

    #[cold]
    fn fail(&mut self, offset: usize, complaint: String) -> Mistake {
        (self.offset, self.depth) = (self.text.len(), 0);
        Mistake::new(&self.text[offset..=offset], complaint)
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Parsed<Item<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        let mut gap = if self.offset == 0 { Gap::Break } else { Gap::Space };
        let (mut start, mut shared_depth, mut spare_comma) = (self.offset, self.depth, None);
        loop {
            match bytes.get(start) {
                Some(&byte) if !is_punctuation(byte) => break,
                Some(b'\n') if self.depth == 0 => gap = Gap::Break,
                Some(&byte @ (b',' | b';')) => {
                    spare_comma = spare_comma.or((gap > Gap::Space).then_some(start));
                    gap = gap.max(if byte == b',' { Gap::Comma } else { Gap::Semicolon });
                }
                Some(b'(' | b')' | b'[' | b']' | b'{' | b'}') => {
                    if let Err(mistake) = self.pass_bracket(start) {
                        return Some(Err(mistake));
                    }
                    (gap, shared_depth) = (Gap::Break, shared_depth.min(self.depth));
                }
                Some(_) => {}
                None if self.depth > 0 => {
                    return Some(Err(self.fail(self.open[0], UNCLOSED.into())));
                }
                None => {
                    self.offset = start;
                    return None;
                }
            }
            start += 1;
        }
        if let Some(comma) = spare_comma.filter(|_| gap != Gap::Break) {
            return Some(Err(self.fail(comma, "follows an empty field: expected a value".into())));
        }
        self.offset =
            start + bytes[start..].iter().take_while(|&&byte| !is_punctuation(byte)).count();
        Some(Ok(Item {
            text: &self.text[start..self.offset],
            gap,
            depth: self.depth,
            shared_depth,
        }))
    }
}

pub(super) const UNCLOSED: &str = "is never closed: expected a matching bracket";

#[inline]
fn is_punctuation(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut rest) = ([false; 256], b" \t\n,;()[]{}\"'".as_slice());
        while let [byte, others @ ..] = rest {
            (table[*byte as usize], rest) = (true, others);
        }
        table
    };
    TABLE[usize::from(byte)]
}

fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

/// The items' texts, with no check of the punctuation.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_ascii() && is_punctuation(c as u8)).filter(|word| !word.is_empty())
}

/// Digits alone. A number too large for the type is too large for any board, so it saturates.
#[inline]
pub(super) fn integer(word: &str) -> Option<usize> {
    let push = |number: usize, byte: u8| {
        byte.is_ascii_digit()
            .then(|| number.saturating_mul(10).saturating_add((byte - b'0').into()))
    };
    word.bytes().try_fold(0, push).filter(|_| !word.is_empty())
}

/// A blank line, a spreadsheet's empty row, or a title's underline.
pub(super) fn is_filler(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'"' | b'='))
}

/// The lines that are not filler, trimmed.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !is_filler(line)).map(str::trim)
}

/// The integer that is alone on the first line, if one is, and the rest of the text.
pub(super) fn split_count(text: &str) -> Option<(&str, &str)> {
    let line = data_lines(text).next()?;
    let number = line.trim_matches([' ', '\t', ',', ';', '"']);
    integer(number).map(|_| (number, after(text, line)))
}

/// What follows `part`, a slice of `text`.
pub(super) fn after<'a>(text: &'a str, part: &str) -> &'a str {
    &text[part.as_ptr().addr() + part.len() - text.as_ptr().addr()..]
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub(super) fn span<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    &text[offset(first)..offset(last) + last.len()]
}

/// How many brackets open before the first item.
pub(super) fn opening_depth(text: &str) -> usize {
    let opening =
        text.bytes().take_while(|&byte| byte.is_ascii_whitespace() || closer(byte).is_some());
    opening.filter(|&byte| closer(byte).is_some()).count()
}

/// Follows brackets and JSON strings, to find where a value ends without reading it.
#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    pub fn pass(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => self.is_escaped = byte == b'\\',
            b'(' | b'[' | b'{' => self.depth += 1,
            b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }

    pub fn is_open(&self) -> bool {
        self.depth > 0 || self.is_in_string
    }
}

/// Takes a bracketed list, a string or a bare word from the front of `rest`.
pub(super) fn take_value<'a>(rest: &mut &'a str) -> Parsed<&'a str> {
    let text = rest.trim_start();
    let length = if text.starts_with(['(', '[', '{', '"']) {
        let mut nesting = Nesting::default();
        let last = text.bytes().position(|byte| {
            nesting.pass(byte);
            !nesting.is_open()
        });
        last.ok_or_else(|| Mistake::new(&text[..1], UNCLOSED))? + 1
    } else {
        text.bytes().take_while(|&byte| !is_punctuation(byte) && !b":=".contains(&byte)).count()
    };
    if length == 0 {
        return Err(Mistake::expected(text, "a value"));
    }
    *rest = &text[length..];
    Ok(&text[..length])
}

/// Takes `token` from the front of `rest`, if it is there.
pub(super) fn take(rest: &mut &str, token: &str) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(token).map(|others| *rest = others).is_some()
}

/// Takes `token` from the front of `rest`.
pub(super) fn require(rest: &mut &str, token: &str) -> Parsed<()> {
    if take(rest, token) { Ok(()) } else { Err(Mistake::expected(rest, format!("{token:?}"))) }
}

/// Checks that nothing but filler follows a value.
pub(super) fn require_end(rest: &str) -> Parsed<()> {
    data_lines(rest)
        .next()
        .map_or(Ok(()), |line| Err(Mistake::expected(line, "the end of the position or solution")))
}
