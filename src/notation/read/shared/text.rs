//! Slices of the text: their places, their lines and their numbers.

/// Declares a regular expression. They are for the words around data, where speed matters little.
macro_rules! pattern {
    ($name:ident = $text:expr) => {
        static $name: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("it is well formed"));
    };
}
pub(crate) use pattern;

/// The last group of `pattern` that takes part in its first match, or else that match.
pub fn group<'a>(pattern: &regex_lite::Regex, line: &'a str) -> Option<&'a str> {
    Some(pattern.captures(line)?.iter().flatten().last()?.as_str())
}

/// What parts the fields of a table's row.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const OPENERS: [char; 3] = ['(', '[', '{'];

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    (0..=bytes).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or(text)
}

pub fn address(part: &str) -> usize {
    part.as_ptr().addr()
}

/// What comes before `part`, a slice of `text`.
pub fn before<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..address(part) - address(text)]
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

/// Whether `text` has any of these ASCII characters. With no early exit, vectors do the search.
#[inline]
pub fn has_any<const N: usize>(text: &str, marks: &[u8; N]) -> bool {
    text.bytes().fold(false, |is, byte| marks.iter().fold(is, |is, &mark| is | (mark == byte)))
}

/// Whether two bytes in a row are `wanted`.
pub fn has_pair(text: &str, wanted: impl Fn(u8, u8) -> bool) -> bool {
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    pairs.fold(false, |is, (&byte, &next)| is | wanted(byte, next))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `text` has a digit that no grid of bits has.
pub fn has_high_digit(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'2'..=b'9'))
}

/// Whether `word` is among the `known` ones, which spaces part, in either case.
pub fn is_one_of(word: &str, known: &str) -> bool {
    known.as_bytes().split(|&byte| byte == b' ').any(|it| word.as_bytes().eq_ignore_ascii_case(it))
}

/// The letters of `text`, which are the same in `Solution 3:` and `Solution 4:`.
pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphabetic())
}

/// Digits alone. A number too large for the type is too large for any board, so it saturates.
#[inline]
pub fn integer(word: &str) -> Option<usize> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| usize::from(byte - b'0'));
    let push = |number: usize, byte| Some(number.saturating_mul(10).saturating_add(digit(byte)?));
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
    text.split('\n').filter(|line| !is_filler(line)).map(str::trim_ascii)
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
