//! What a line of a file or a log is: data, perhaps after a label, or something to skip.

use super::{forms::*, label::*, shared::*};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Kind {
    Blank,
    /// A line of dashes or the like.
    Banner,
    Data,
    /// A title, a statistic or a comment.
    Note,
    End,
}

/// No title is longer, so this much of a line tells what it is.
pub const LONGEST: usize = 1000;

pattern!(COMMENT = r"^(%|//|```|c$|c +([^\d ]|\d+ *([^a-zA-Z\d ]| \d|[a-zA-Z]{3})))");
// Lines of no words that are no data: an answer, a time, a prompt, or a solution's number.
pattern!(
    REPORT = r"(?ix)^(?: none | null | nil | true | false | -1 | \?-?\ ?;? | (?:\#|no\.?\ ?)\d+:? | \d+: | [=*-]{2,}\ \d+\ [=*-]{2,}
    | \(? (?: (?:0|[2-9]|\d\d+) \.\d*[1-9][\de-]* (?:\ ?s)? | \d+(?:\.\d+)?\ ?s ) \)? | [\d-]+[\ T]\d\d:[\d:.]+ )$"
);

/// What `line` is, and how long its label is.
pub fn classify(line: &str, context: &Context) -> (Kind, usize) {
    let start = head(line.trim_ascii_start(), LONGEST).trim_ascii_end();
    let header = context.header.as_ref();
    let is_table = |header: &&Header| context.is_position || !header.kept.is_empty();
    let is_damaged = || !context.is_position && is_like_solutions(start, context);
    let data = match header {
        _ if is_filler(line) => return (if line.is_empty() { Kind::End } else { Kind::Blank }, 0),
        Some(header) if header.text == line.trim() => None,
        _ if context.has_pictures && is_picture(start) => None,
        _ if is_plain(start) => Some(start),
        _ if start.trim_start_matches(['[', ' ']).starts_with('{') => Some(start),
        _ if grid::is_banner(start) => return (Kind::Banner, 0),
        Some(_) if grid::is_border(start) => return (Kind::Banner, 0),
        _ if header.filter(is_table).is_some_and(|header| header.has_row(line)) => Some(start),
        _ => find_data(start, context).or_else(|| is_damaged().then_some(start)),
    };
    let label = |data: &str| if data.len() < start.len() { before(line, data).len() } else { 0 };
    data.map_or((Kind::Note, 0), |data| (Kind::Data, label(data)))
}

/// Nearly every line is data, and most is plainly numbers, squares such as `b4`, or cells.
fn is_plain(line: &str) -> bool {
    let is_number = |byte: u8| byte.is_ascii_digit() | (byte == b' ') | (byte == b',');
    let is_square = |byte: u8, next: u8| byte.is_ascii_lowercase() & next.is_ascii_digit();
    let is_other = |byte, next| !(is_number(byte) | is_square(byte, next));
    line.ends_with(|c: char| c.is_ascii_digit()) && !has_pair(line, is_other)
        || line.bytes().all(|byte| matches!(byte, b'.' | b'Q' | b' ' | b',' | b'[' | b']' | b'"'))
}

/// Whether `line` is a row of a picture that may stand beside a list, and no damaged list.
pub fn is_picture(line: &str) -> bool {
    let is_bits = !has_high_digit(line) && line.matches('1').count() == 1 && line.contains('0');
    let is_row = is_bits && line.len() > 3 && !line.contains(char::is_alphabetic);
    is_row || grid::is_drawn(line) && !is_list(line)
}

/// Whether `line` has more numbers than a grid's row with its label.
pub fn is_list(line: &str) -> bool {
    words(line).filter(|it| has_high_digit(it)).nth(1).is_some() && words(line).nth(3).is_some()
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '/', '`', 'c']) && COMMENT.is_match(line)
}

fn find_data<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let is_log = !context.is_position;
    let is_counted = line.starts_with(|c| matches!(c, '0'..='9' | '#' | '['));
    let is_named = !is_counted && has_any(line, b":=") && line.contains(char::is_alphabetic);
    let is_short = || line.len() < 30 && !has_any(line, b"Q[/,_") && !line.starts_with(['.', '|']);
    let is_report = || is_short() && REPORT.is_match(line);
    if is_comment(line) || is_heading(line) || is_log && is_report() {
        None
    } else if let Some(rest) = (is_counted && is_log).then(|| after_number(line)).flatten() {
        Some(rest)
    } else if !is_named && !has_word(line, context) {
        let is_name = |it: Token| it.text.chars().all(char::is_alphabetic) && !it.is_value();
        let is_header = has_any(line, b",;\t") && Tokens::new(line).all(is_name);
        (!is_header || line.contains('[') || grid::is_drawn(line)).then_some(line)
    } else if grid::is_layer_title(line) || grid::is_file_labels(line) {
        Some(line)
    } else {
        let strangers = || letters(line).filter(|&c| !"QqXx".contains(c)).count();
        let is_spoilt_row = || !is_named && grid::is_mostly_cells(line) && strangers() < 4;
        let data = after_label(line, context).or_else(|| among_words(line, context));
        data.or_else(|| is_spoilt_row().then_some(line))
    }
}

/// The commonest note, which is worth telling without a pattern: `Solution 3:` or `Answer: 3`.
pub fn is_heading(line: &str) -> bool {
    let Some((word, number)) = line.split_at_checked(8) else { return false };
    let is_counted = integer(number.trim_matches([' ', '#', ':'])).is_some();
    is_counted && is_one_of(word.trim_end(), "solution answer:") || is_own_heading(line)
}

/// `solution 1`, or several such above diagrams that are side by side.
pub fn is_own_heading(line: &str) -> bool {
    let Some(numbers) = line.strip_prefix("solution ") else { return false };
    numbers.split("solution ").all(|number| integer(number.trim()).is_some())
}
