//! Bracketed lists, strings and named values, taken whole and left unread.

use super::{error::*, lex::*, text::*};

/// How many brackets open before the first token.
pub fn opening_depth(text: &str) -> usize {
    let text = text.trim_ascii_start();
    let opening = text.strip_prefix("[array").unwrap_or(text).bytes();
    let is_opener = |byte: &u8| matches!(byte, b'(' | b'[' | b'{');
    opening.take_while(|it| is_opener(it) || *it <= b' ').filter(is_opener).count()
}

/// The length of the list or string that starts `text`. If that stays open, the error is the length
/// up to the first line that starts with `stop`, or else of the whole text.
pub fn extent(text: &str, stop: Option<&str>) -> Result<usize, usize> {
    let (mut depth, mut is_in_string, mut is_escaped) = (0, false, false);
    for (end, byte) in (1..).zip(text.bytes()) {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => is_in_string = !is_in_string,
            b'\n' if stop.is_some_and(|stop| text[end..].starts_with(stop)) => return Err(end),
            b'\n' => is_in_string = false,
            _ if is_in_string => is_escaped = byte == b'\\',
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => continue,
        }
        if depth == 0 && !is_in_string {
            return Ok(end);
        }
    }
    Err(text.len())
}

/// Takes a bracketed list, a string or a bare word from the front of `rest`.
pub fn take_value<'a>(rest: &mut &'a str) -> Parsed<&'a str> {
    let text = rest.trim_start();
    let length = match text.as_bytes() {
        [b'(' | b'[' | b'{' | b'"', ..] => extent(text, None).ok(),
        [b'\'', ..] => text[1..].find('\'').map(|length| length + 2),
        _ => Some(text.bytes().take_while(|&byte| !is_punctuation(byte)).count()),
    };
    let value;
    (value, *rest) = text.split_at(length.ok_or_else(|| Mistake::new(&text[..1], UNCLOSED))?);
    expect(!value.is_empty(), text, "a value")?;
    // NumPy wraps each list, as in `array([1, 3], dtype=int8)`.
    if value == "array" && rest.starts_with("([") {
        return take_value(&mut &take_value(rest)?[1..]);
    }
    Ok(value)
}

/// Takes `name = value;` or `name: value,` from the front of `rest`.
pub fn take_member<'a>(rest: &mut &'a str) -> Parsed<(&'a str, &'a str)> {
    let name = take_value(rest)?;
    expect(["=", ":", "be "].iter().any(|sign| take(rest, sign)), rest, r#""=" or ":""#)?;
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
pub fn expect_end(rest: &str) -> Parsed<()> {
    let more = data_lines(rest).next().unwrap_or_default();
    expect(more.is_empty(), more, "the end of the position or solution")
}
