//! The lines above and between the data: titles, header rows, headings and a stated size.

use super::{
    Notation,
    context::{Context, Header, Purpose},
    csplib,
    error::{Mistake, Parsed, quoted},
    grid,
    items::{SEPARATORS, after, data_lines, integer, span, words},
    squares,
};
use crate::Shape;

const MOST_LINES: usize = 8;

/// Markdown's, around text that was pasted from a page.
pub(super) const FENCE: &str = "```";

/// Passes what comes above the data, and returns the rest.
pub(super) fn pass_preamble<'a>(mut text: &'a str, context: &mut Context) -> Parsed<&'a str> {
    for _ in 0..MOST_LINES {
        let Some(line) = data_lines(text).next().filter(|_| !csplib::is_instance(text)) else {
            break;
        };
        let rest = after(text, line);
        let is_last = data_lines(rest).next().is_none();
        if let Some(sides) = stated_size(line, context) {
            context.state_shape(line, "a size", &sides)?;
        } else if is_labelled_data(line) {
            return Ok(after(text, label(line)));
        } else if is_last || grid::is_own_line(line) {
            // A summary may be all that a solver prints, but a position needs data.
            if context.purpose == Purpose::Solutions && pass_caption(line, context) {
                return Ok(rest);
            }
            return Ok(after(text, label(line)));
        } else if let Some(header) = header(line) {
            context.header = Some(header);
            let reading = if header == Header::Axes {
                ": x is read as the row, and y as the column"
            } else {
                ""
            };
            context.remarks.push(format!("skipped the header {}{reading}", quoted(line)));
        } else if context.header.is_some() && line.contains(SEPARATORS) && label(line).is_empty() {
            // This is the table's first row, however spoilt.
            break;
        } else if !pass_caption(line, context) {
            match judge(line, context) {
                Verdict::Title => {
                    context.remarks.push(format!("skipped the title {}", quoted(line)))
                }
                Verdict::Mixed(data) if label(line).is_empty() => {
                    let complaint =
                        format!("looks like data, so {} is not skipped as a title", quoted(line));
                    return Err(Mistake::new(data, complaint)
                        .with_advice("expected a title or data, not both"));
                }
                _ if label(line).is_empty() => break,
                _ => return Ok(after(text, label(line))),
            }
        }
        text = rest.split_once('\n').map_or(rest, |(_, below)| below);
    }
    Ok(text)
}

/// Whether `line` is a heading such as `solution 2` or a summary such as `92 solutions`, which may
/// stand between solutions. Any but this crate's own is remarked on.
pub(super) fn pass_caption(line: &str, context: &mut Context) -> bool {
    if is_own_heading(line) || line.starts_with(FENCE) {
        return true;
    }
    let is_caption = line.len() <= LONGEST
        && mentions_solutions(line)
        && !is_labelled_data(line)
        && matches!(judge(line, context), Verdict::Title);
    if is_caption {
        context.remark_once("caption", || {
            format!("skipped the title {}, and any like it", quoted(line.trim()))
        });
    }
    is_caption
}

fn mentions_solutions(text: &str) -> bool {
    text.as_bytes().windows(8).any(|word| word.eq_ignore_ascii_case(b"solution"))
}

/// Whether a label is followed by a number or a list. That is a solution, however badly written,
/// and must be judged or refused: skipping it would pass a faulty file.
fn is_labelled_data(line: &str) -> bool {
    let label = label(line);
    let rest = &line[label.len()..];
    !label.is_empty()
        && rest.contains(|c: char| c.is_ascii_digit() || "[{(".contains(c))
        && !mentions_solutions(rest)
}

/// `solution 1`, or several such above diagrams that are side by side.
fn is_own_heading(line: &str) -> bool {
    let mut words = line.split_whitespace();
    while let Some(word) = words.next() {
        if word != "solution" || words.next().and_then(integer).is_none() {
            return false;
        }
    }
    !line.trim().is_empty()
}

/// The `Solution 3:` that starts `line`, or its empty start.
pub(super) fn label(line: &str) -> &str {
    let is_label = |label: &&str| {
        let (word, number) = label.trim_start().split_at_checked(8).unwrap_or_default();
        word.eq_ignore_ascii_case("solution")
            && number.bytes().all(|byte| byte.is_ascii_digit() || b" #:".contains(&byte))
    };
    let colon = line.bytes().take(40).position(|byte| byte == b':');
    colon.map(|colon| &line[..=colon]).filter(is_label).unwrap_or(&line[..0])
}

/// The sides in `n = 8`, `Board size: 8`, `6x9` or `6x9 board`.
fn stated_size(line: &str, context: &Context) -> Option<Vec<usize>> {
    let line = (line.len() <= LONGEST).then(|| line.to_ascii_lowercase())?;
    let line = line.strip_suffix("board").unwrap_or(&line);
    let named = line.split_once(['=', ':']);
    let value = named.filter(|(name, _)| ["n", "size", "board size"].contains(&name.trim()));
    let value = value.map(|(_, value)| value);
    let side = |digits: &str| integer(digits.trim()).filter(|&side| side > 0);
    let sides = value.unwrap_or(line).split(['x', '×']).take(Shape::MAX_DIMENSIONS + 1);
    match sides.map(side).collect::<Option<Vec<_>>>()?[..] {
        [side] => value.map(|_| vec![side; 2]),
        // `1x1` could as well be a row of a grid, and so could `10x10` once `x` has a meaning.
        ref sides => {
            let is_square = sides.iter().all(|&side| side == sides[0] && side > 1);
            let is_size = line.contains(|c| ('2'..='9').contains(&c))
                || (is_square && context.options.cross.is_none());
            is_size.then(|| sides.to_vec())
        }
    }
}

fn header(line: &str) -> Option<Header> {
    let names: Vec<String> =
        words(line).take(Shape::MAX_DIMENSIONS + 1).map(str::to_ascii_lowercase).collect();
    if line.len() > LONGEST || names.iter().any(|name| name.contains(|c: char| c.is_ascii_digit()))
    {
        return None;
    }
    let is =
        |name: &str, kinds: &[&str]| name.split(['_', '-', '.']).any(|part| kinds.contains(&part));
    let place = |kinds| names.iter().position(|name| is(name, kinds));
    let (row, column) =
        (&["row", "rows", "r", "i"][..], &["col", "cols", "column", "columns", "c", "j"][..]);
    match (place(row), place(column)) {
        (Some(row), Some(column)) if row < column => Some(Header::RowFirst),
        (Some(_), Some(_)) => Some(Header::ColumnFirst),
        _ if names == ["x", "y"] => Some(Header::Axes),
        _ if names == ["y", "x"] => Some(Header::RowFirst),
        _ => (names.len() == 2 && place(&["rank", "file"]).is_some() && line.contains(SEPARATORS))
            .then_some(Header::Chess),
    }
}

/// No title is longer, so long lines of data need no second look.
const LONGEST: usize = 1000;

enum Verdict<'a> {
    Title,
    Data,
    /// It starts like a title, but this part looks like data.
    Mixed(&'a str),
}

fn judge<'a>(line: &'a str, context: &Context) -> Verdict<'a> {
    let line = line.trim();
    let letters =
        |word: &str| word.chars().filter(|&c| c.is_alphabetic() && !"qQxX".contains(c)).count();
    let is_lettered = line.contains(SEPARATORS)
        && words(line).all(|word| word.chars().all(char::is_alphabetic))
        && letters(line) > 0;
    if line.len() > LONGEST
        || line.starts_with(['{', '['])
        || grid::is_mostly_cells(line)
        || !(is_lettered || words(line).any(|word| letters(word) > 1))
    {
        return Verdict::Data;
    }
    let starts_with_word = words(line)
        .next()
        .is_some_and(|word| letters(word) > 2 && !word.contains(|c: char| c.is_ascii_digit()));
    match find_data(line, context) {
        None => Verdict::Title,
        Some(data) if starts_with_word => Verdict::Mixed(data),
        Some(_) => Verdict::Data,
    }
}

/// The first part of `line` that looks like data. A number among words, as in `Puzzle 7`, does
/// only where one number names a square.
fn find_data<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let columns = context.shape().sides()[context.shape().dimensions() - 1];
    let is_name = |part: &str| {
        let (letters, rest) =
            part.split_at(part.bytes().take_while(u8::is_ascii_alphabetic).count());
        let is_file =
            !letters.is_empty() && (letters.len() <= 2 || squares::file(letters) < columns);
        is_file && rest.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_datum = |word: &&str| {
        word.split(|c: char| !c.is_ascii_alphanumeric()).any(is_name)
            || word.contains(['♛', '♕'])
            || ["nan", "inf", "n/a", "null"]
                .iter()
                .any(|missing| word.eq_ignore_ascii_case(missing))
            || squares::is_mask(word)
            || (squares::is_fen(word) && (word.contains('Q') || word.matches('/').count() > 2))
            || (word.len() > 2 && word.contains('Q') && grid::is_mostly_cells(word))
            || integer(word).is_some_and(|number| {
                word.len() > 4 || (number < 64 && context.options.notation == Some(Notation::Codes))
            })
    };
    let pair = || {
        words(line).zip(words(line).skip(1)).find_map(|(first, second)| {
            let both = span(line, first, second);
            let is_file =
                first.len() == 1 && first.starts_with(|c: char| c.is_ascii_lowercase() && c != 'n');
            let is_pair = integer(second).is_some() && (is_file || integer(first).is_some());
            is_pair.then_some(both)
        })
    };
    // A table's row with one value missing or spoilt; a year does not count.
    let field = || {
        let fields = line.split(SEPARATORS).map(|field| field.trim_matches([' ', '"']));
        fields.filter(|field| field.len() != 4).find(|field| integer(field).is_some())
    };
    // The same in a table of files and ranks.
    let file = || {
        let (file, rank) = line.split_once(SEPARATORS)?;
        let is_file = matches!(file.as_bytes(), [letter] if letter.is_ascii_alphabetic())
            && squares::file(file) < columns;
        (is_file && rank.len() != 1 && !rank.contains(SEPARATORS)).then_some(file)
    };
    words(line).find(is_datum).or_else(pair).or_else(field).or_else(file)
}
