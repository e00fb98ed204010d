//! Text to tokens: the words and numbers, however they are punctuated, and what parts each from
//! the last. Tokens are slices of the text and are never stored, so they cost no memory.

use super::error::{Mistake, Parsed};

/// Declares a regular expression. They are for the words around data, where speed matters little.
macro_rules! pattern {
    ($name:ident = $text:expr) => {
        static $name: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("it is well formed"));
    };
}
pub(crate) use pattern;

/// What parts the fields of a table's row.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const OPENERS: [char; 3] = ['(', '[', '{'];
pub const MOST_DEPTH: usize = 12;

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

    /// The number after a minus sign.
    pub fn negated(self) -> Option<usize> {
        whole(self.text.strip_prefix('-')?)
    }

    /// Its value, if it is 0 or 1, or true or false.
    pub fn bit(self) -> Option<bool> {
        let truth = || is_one_of(self.text, "true false").then_some(self.text.len() == 4);
        self.number.map_or_else(truth, |number| (number <= 1).then_some(number == 1))
    }

    /// Whether it is a number, or what programs print in the place of one.
    pub fn is_value(self) -> bool {
        self.number.or(self.negated()).is_some()
            || !has_digit(self.text) && is_one_of(self.text, "_ true false none null nil nan n/a")
    }
}

/// The tokens of a text. Quotes count as spaces.
#[derive(Clone)]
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

const UNCLOSED: &str = "is never closed: expected a matching bracket";

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, closers: [0; MOST_DEPTH], outermost: 0, depth: 0, flaw: None }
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

    fn pass_bracket(&mut self, at: usize, bracket: u8) {
        let depth = usize::from(self.depth);
        let is_matched = if let b'(' | b'[' | b'{' = bracket {
            self.outermost = if depth == 0 { at } else { self.outermost };
            self.closers[depth % MOST_DEPTH] = bracket + if bracket == b'(' { 1 } else { 2 };
            self.depth = self.depth.saturating_add(1);
            true
        } else {
            self.depth = self.depth.saturating_sub(1);
            depth > 0 && self.closers[(depth - 1) % MOST_DEPTH] == bracket
        };
        if !is_matched {
            self.flaw.get_or_insert((at, "closes no bracket of its kind"));
        } else if usize::from(self.depth) > MOST_DEPTH {
            self.flaw.get_or_insert((at, "is past the limit of 12 nested brackets"));
        }
    }

    /// The token at `start` that is more than digits: its end, and its value.
    fn scan_word(&self, start: usize) -> (usize, Option<usize>) {
        let rest = &self.text[start..];
        let length = rest.bytes().take_while(|&byte| !is_punctuation(byte)).count();
        match rest.as_bytes() {
            [b':' | b'=', more @ ..] => {
                (start + 1 + more.iter().take_while(|byte| b"=>".contains(byte)).count(), None)
            }
            // NumPy wraps a number in its type: `np.int64(4)`.
            [b'n', b'p', b'.', ..] if rest[length..].starts_with('(') => {
                let inside = head(&rest[length + 1..], 40).split_once(')');
                let wrapped = |(number, _): (&str, _)| (length + number.len() + 2, whole(number));
                let (length, number) = inside.map_or((length, None), wrapped);
                (start + length, number)
            }
            _ => (start + length, whole(&rest[..length])),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let mut gap = if self.offset == 0 { Gap::Break } else { Gap::Space };
        let (mut start, mut shared_depth, mut spare_comma) = (self.offset, self.depth, None);
        loop {
            let Some(&byte) = bytes.get(start) else {
                self.offset = start;
                return None;
            };
            match byte {
                b'0'..=b'9' => break,
                b' ' | b'\t' | b'"' | b'\'' => {}
                b'\n' => gap = if self.depth == 0 { Gap::Break } else { gap },
                b',' | b';' => {
                    spare_comma = spare_comma.or((gap > Gap::Space).then_some(start));
                    gap = gap.max(if byte == b',' { Gap::Comma } else { Gap::Semicolon });
                }
                b'(' | b')' | b'[' | b']' | b'{' | b'}' => {
                    self.pass_bracket(start, byte);
                    (gap, shared_depth) = (Gap::Break, shared_depth.min(self.depth));
                }
                // NumPy names each array in a list.
                b'a' if self.depth > 0 && bytes[start..].starts_with(b"array(") => start += 4,
                // A full stop ends a fact.
                b'.' if start > 0 && bytes[start - 1] == b')' => {}
                _ => break,
            }
            start += 1;
        }
        if let Some(comma) = spare_comma.filter(|_| gap != Gap::Break) {
            self.flaw.get_or_insert((comma, "follows an empty field: expected a value"));
        }
        let (mut end, mut number) = (start, 0usize);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            (end, number) = (end + 1, number.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        }
        let is_short = (1..10).contains(&(end - start));
        let is_number = is_short && bytes.get(end).is_none_or(|&byte| is_punctuation(byte));
        let (end, number) = if is_number { (end, Some(number)) } else { self.scan_word(start) };
        self.offset = end;
        Some(Token { text: &self.text[start..end], number, gap, depth: self.depth, shared_depth })
    }
}

#[inline]
fn is_punctuation(byte: u8) -> bool {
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

/// Whether `word` is among the `known` ones, which spaces part, in either case.
pub fn is_one_of(word: &str, known: &str) -> bool {
    known.as_bytes().split(|&byte| byte == b' ').any(|it| word.as_bytes().eq_ignore_ascii_case(it))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Digits alone. A number too large for the type is too large for any board, so it saturates.
#[inline]
pub fn integer(word: &str) -> Option<usize> {
    let push = |number: usize, byte: u8| {
        byte.is_ascii_digit()
            .then(|| number.saturating_mul(10).saturating_add((byte - b'0').into()))
    };
    word.bytes().try_fold(0, push).filter(|_| !word.is_empty())
}

/// An integer, perhaps written as a float: `4`, `4.`, `4.0` or `4.000e+00`.
#[inline]
pub fn whole(word: &str) -> Option<usize> {
    word.bytes().next().filter(u8::is_ascii_digit)?;
    let Some((_, decimals)) = word.split_once(['.', '+']) else { return integer(word) };
    let float = word.parse::<f64>().ok().filter(|float| float.fract() == 0.0)?;
    // In much of the world `1.000` is a thousand.
    (decimals != "000" || float == 0.0).then_some(float as usize)
}

/// A blank line, a spreadsheet's empty row, or a title's underline.
pub fn is_filler(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'"' | b'='))
}

/// The lines that are not filler, trimmed.
pub fn data_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.lines().filter(|line| !is_filler(line)).map(str::trim)
}

/// The integer that is alone on the first line, if one is, and the rest of the text.
pub fn split_count(text: &str) -> Option<(&str, &str)> {
    let start = text.trim_start_matches([' ', '\t', '\n', ',', ';', '"', '=']);
    let (number, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.trim_start_matches([' ', '\t', ',', ';', '"']);
    (!number.is_empty() && (rest.is_empty() || rest.starts_with('\n'))).then_some((number, rest))
}

/// The integer that is all of `text`.
pub fn lone_number(text: &str) -> Option<&str> {
    split_count(text).filter(|(_, rest)| is_filler(rest)).map(|(number, _)| number)
}

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    (0..=bytes).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or(text)
}

/// What comes before `part`, a slice of `text`.
pub fn before<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..part.as_ptr().addr() - text.as_ptr().addr()]
}

/// What follows `part`, a slice of `text`.
pub fn after<'a>(text: &'a str, part: &str) -> &'a str {
    &text[before(text, part).len() + part.len()..]
}

/// The slice of `text` from the start of `first` to the end of `last`.
#[inline]
pub fn span<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[before(text, first).len()..before(text, last).len() + last.len()]
}

/// How many brackets open before the first token.
pub fn opening_depth(text: &str) -> usize {
    let opening = text.chars().take_while(|c| c.is_whitespace() || OPENERS.contains(c));
    opening.filter(|c| !c.is_whitespace()).count()
}

/// Follows brackets and strings, to find where a value ends without reading it.
#[derive(Default)]
pub struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Passes `text`, or as much of it as closes the first bracket, and then says how much.
    pub fn close(&mut self, text: &str) -> Option<usize> {
        let is_closed = |byte| {
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'"' => self.is_in_string = !self.is_in_string,
                b'\n' => self.is_in_string = false,
                _ if self.is_in_string => self.is_escaped = byte == b'\\',
                b'(' | b'[' | b'{' => self.depth += 1,
                b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.depth == 0 && !self.is_in_string
        };
        text.bytes().position(is_closed).map(|last| last + 1)
    }
}

/// Takes a bracketed list, a string or a bare word from the front of `rest`.
pub fn take_value<'a>(rest: &mut &'a str) -> Parsed<&'a str> {
    let text = rest.trim_start();
    let length = match text.as_bytes() {
        [b'(' | b'[' | b'{' | b'"', ..] => Nesting::default().close(text),
        [b'\'', ..] => text[1..].find('\'').map(|length| length + 2),
        _ => Some(text.bytes().take_while(|&byte| !is_punctuation(byte)).count()),
    };
    let (value, others) = text.split_at(length.ok_or_else(|| Mistake::new(&text[..1], UNCLOSED))?);
    *rest = others;
    if value.is_empty() { Err(Mistake::expected(text, "a value")) } else { Ok(value) }
}

/// Takes `name = value;` or `name: value,` from the front of `rest`.
pub fn take_member<'a>(rest: &mut &'a str) -> Parsed<(&'a str, &'a str)> {
    let name = take_value(rest)?;
    if !["=", ":", "be "].iter().any(|sign| take(rest, sign)) {
        return Err(Mistake::expected(rest, r#""=" or ":""#));
    }
    let value = take_value(rest)?;
    *rest = rest.trim_start_matches([' ', '\t', '\n', ',', ';']);
    Ok((name, value))
}

/// Takes `word` from the front of `rest`, if it is there.
pub fn take(rest: &mut &str, word: &str) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(word).map(|others| *rest = others).is_some()
}

/// Checks that nothing but filler follows a value.
pub fn require_end(rest: &str) -> Parsed<()> {
    let more = data_lines(rest).next();
    more.map_or(Ok(()), |line| Err(Mistake::expected(line, "the end of the position or solution")))
}
