//! What a line of a file or a log is: data, perhaps after a label, or something to skip.

use super::{
    forms::{chess, grid, records, terms},
    shared::*,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    /// A line of dashes or the like.
    Banner,
    /// A title, a statistic or a comment.
    Note,
    Data,
    End,
}

/// No title is longer, so this much of a line tells what it is.
pub const LONGEST: usize = 1000;

/// What a label may call queens.
const LABELS: &str =
    "solution sol answer model queens queen qs q board position placement result columns array";

pattern!(COMMENT = r"^(%|//|```|c$|c +([^\d ]|\d+ *([^a-zA-Z\d ]| \d|[a-zA-Z]{3})))");
// Lines of no words that are no data: an answer, a time, a prompt, or a solution's number.
pattern!(
    REPORT = r"(?ix)^(?: none | null | nil | true | false | -1 | \?-?\ ?;? | \#\d+ | \d+: | [=*-]{2,}\ \d+\ [=*-]{2,}
    | \(? (?: (?:0|[2-9]|\d\d+) \.\d*[1-9][\de-]* (?:\ ?s)? | \d+(?:\.\d+)?\ ?s ) \)? | [\d-]+[\ T]\d\d:[\d:.]+ )$"
);
// The number that counts a solution, as in `3: `, `3. `, `3) `, `#3 ` and `[3] `.
pattern!(NUMBERED = r"^(#\d+:?|\d+[:.)]|\[[\d:.]+\]) +([\[({]*[a-z]?\d+[ ,]+[a-z]?\d.*)");

/// What `line` is, and how long its label is.
pub fn classify(line: &str, context: &Context) -> (Kind, usize) {
    let start = head(line.trim_start(), LONGEST).trim_end();
    let header = context.header.as_ref();
    let has_row =
        |header: &Header| (context.is_position || !header.kept.is_empty()) && header.has_row(line);
    let data = match start
        .bytes()
        .fold(true, |is, byte| is & matches!(byte, b'0'..=b'9' | b' ' | b','))
    {
        _ if is_filler(line) => return (if line.is_empty() { Kind::End } else { Kind::Blank }, 0),
        _ if header.is_some_and(|header| header.text == line.trim()) => None,
        // Nearly every line is data, and most data has nothing but these.
        true => Some(start),
        _ if grid::is_banner(start) || header.is_some() && grid::is_border(start) => {
            return (Kind::Banner, 0);
        }
        _ if header.is_some_and(has_row) => Some(start),
        _ => find_data(start, context),
    };
    match data {
        None => (Kind::Note, 0),
        Some(data) if data.len() < start.len() => (Kind::Data, before(line, data).len()),
        // Where each solution is listed after a label, a picture shows it again.
        Some(_) if !context.label.is_empty() && grid::is_drawn(start) => (Kind::Note, 0),
        Some(_) => (Kind::Data, 0),
    }
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '/', '`', 'c']) && COMMENT.is_match(line)
}

fn find_data<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let (is_log, is_numbered) =
        (!context.is_position, line.starts_with(|c| matches!(c, '0'..='9' | '#' | '[')));
    let has_sign = line.contains([':', '=']) && line.contains(char::is_alphabetic) && !is_numbered;
    let is_counted =
        || line.split_once(' ').is_some_and(|(first, _)| first.contains(['#', ':', '.', ')', ']']));
    if is_comment(line)
        || is_log
            && line.len() < 30
            && line.matches(['.', ' ', '_']).count() < 3
            && !line.contains(['Q', '[', '/', ','])
            && REPORT.is_match(line)
        || is_heading(line)
    {
        None
    } else if is_log
        && is_numbered
        && is_counted()
        && let Some(found) = NUMBERED.captures(line)
    {
        Some(found.get(2)?.as_str())
            .filter(|data| data.contains(|c| matches!(c, '2'..='9')))
            .or(Some(line))
    } else if !has_sign && !has_word(line, context) {
        let is_heading = line.contains(SEPARATORS)
            && Tokens::new(line)
                .all(|it| !it.is_value() && it.text.chars().all(char::is_alphabetic));
        (!is_heading || line.contains('[') || grid::is_drawn(line)).then_some(line)
    } else if line.trim_start_matches(['[', ' ']).starts_with('{') || grid::is_own_line(line) {
        Some(line)
    } else {
        let letters = || line.matches(|c: char| c.is_alphabetic() && !"QqXx".contains(c)).count();
        let spoilt_row =
            || (!has_sign && grid::is_mostly_cells(line) && letters() < 4).then_some(line);
        after_label(line, context).or_else(|| among_words(line, context)).or_else(spoilt_row)
    }
}

/// The commonest note, which is worth telling without a pattern: `Solution 3:` or `Answer: 3`.
pub fn is_heading(line: &str) -> bool {
    let (word, number) = line.split_once(' ').unwrap_or_default();
    is_one_of(word, "solution answer:") && integer(number.trim_matches(['#', ':'])).is_some()
        || is_own_heading(line)
}

/// `solution 1`, or several such above diagrams that are side by side.
pub fn is_own_heading(line: &str) -> bool {
    let mut parts = line.split("solution ");
    parts.next() == Some("") && parts.all(|number| integer(number.trim()).is_some())
}

fn has_word(text: &str, context: &Context) -> bool {
    let is_word = |token: Token| {
        let mut letters = token.text.chars().filter(|&c| c.is_alphabetic() && !"qQxX".contains(c));
        letters.next().is_some_and(|first| letters.any(|c| c != first))
            && !(token.is_value()
                || chess::is_square(token.text, context)
                || is_placement(token.text))
            && !token.text.contains("\\u")
    };
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    text.as_bytes().windows(2).any(|pair| pair.iter().all(is_letter))
        && Tokens::new(text).any(is_word)
}

/// Whether `word` is a mask, FEN or a grid's row with its queen.
pub fn is_placement(word: &str) -> bool {
    chess::is_mask(word)
        || chess::is_fen(word) && (word.contains('Q') || word.matches('/').count() > 2)
        || word.len() > 3 && word.contains(['Q', '♛', '♕']) && grid::is_row(word)
}

/// The letters that all the labels in one stream share.
pub fn stem(label: &str) -> String {
    label.matches(char::is_alphabetic).collect()
}

/// Whether `label` says that queens follow, and not, say, blocked cells.
pub fn names_queens(label: &str) -> bool {
    let mut words = label.split(|c: char| !c.is_alphabetic());
    words.find(|word| !word.is_empty()).is_none_or(|word| is_one_of(word, LABELS))
}

/// What follows `Solution 3:`, or the label that the other solutions have. That is a solution,
/// however badly written, and must be judged or refused: skipping it would pass a faulty file.
fn after_label<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let (label, rest) = line.split_once([':', '=', '\t'])?;
    let (stem, rest) = (stem(label), rest.trim_start_matches([' ', '\t', '>']));
    let is_time = || words(rest).any(|word| word.starts_with("0.") && word.len() > 3);
    let is_ours = stem == context.label && !stem.is_empty()
        || is_one_of(&stem, LABELS)
            && (rest.starts_with('{') || !has_word(rest, context) && !is_time());
    // `Answer: 3` is a heading, `q3 = 5` a variable, and `q = array1d(1..8, [` a longer label.
    let is_short = rest.len() < 4 && !rest.contains('[') && (rest.is_empty() || !has_digit(label));
    let is_variable = || {
        !stem.eq_ignore_ascii_case("solution") && has_digit(label) && terms::find(line).is_some()
    };
    let is_wrapped = rest.contains('[') && !rest.starts_with(OPENERS);
    (is_ours && !is_short && !is_wrapped && !is_variable()).then_some(rest)
}

/// Where a placement starts in a line of words, with the brackets that open it.
fn among_words<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let highest =
        context.known_size().map_or(usize::MAX, |[rows, columns]| rows.max(columns).max(64));
    let is_entry = |it: &Token| {
        it.is_value() && it.number <= Some(highest)
            || it.depth > 1 && matches!(it.text, "." | "Q")
            || chess::is_square(it.text, context)
    };
    let enough = context
        .known_size()
        .map_or(4, |_| (context.queens() / 2 + 1).clamp(3, 20).min(context.queens()) as usize);
    // A model's other arrays have other names, and are told apart if they have other lengths too.
    let is_other = !context.label.is_empty()
        && line.ends_with(';')
        && !context.label.starts_with(&stem(words(line).next()?));
    let is_enough = |entries: usize| {
        entries >= enough && (!is_other || context.queens().abs_diff(entries as u64) < 2)
    };
    let tokens: Vec<Token> = Tokens::new(line).collect();
    let starts = |&at: &usize| {
        let (token, rest) = (tokens[at], &tokens[at..]);
        let entries = || rest.iter().filter(|it| is_entry(it)).count();
        let is_run = rest.get(1).is_some_and(|next| next.gap != Gap::Break && is_entry(next));
        let is_ours = || names_queens(before(line, token.text));
        let is_unlabelled = at == 0 && !line.contains([':', '=']);
        is_placement(token.text) && (at == 0 || !chess::is_mask(token.text))
            || is_entry(&token) && is_run && token.depth > 0 && is_ours()
            || is_entry(&token)
                && (is_unlabelled
                    || is_run && is_enough(entries()) && (!is_other || token.gap == Gap::Break))
                && 2 * entries() > rest.len()
    };
    let list = (0..tokens.len()).find(starts).map(|at| before(line, tokens[at].text).len());
    // A list may also open at the end of the line: `solutions = [`.
    let opened = line.trim_end_matches(['[', '{', ' ']);
    let opened = (opened.ends_with(['=', ':']) && opened.len() < line.len()).then_some(line.len());
    let start =
        [list, terms::find(line), records::find(line), opened].into_iter().flatten().min()?;
    let label = line[..start].trim_end_matches(['(', '[', '{', '"', '\'', '|', ' ']);
    let data = &line[label.len()..];
    let inner =
        data.strip_prefix('(').filter(|inner| !label.is_empty() && inner.starts_with(OPENERS));
    Some(inner.unwrap_or(data).trim_start())
}
