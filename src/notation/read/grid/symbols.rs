//! The characters of a grid, and the kinds of line that they make.

use crate::notation::read::{
    Mark,
    items::{Gap, Items, after, data_lines, integer, opening_depth, words},
    squares,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Cell(Mark),
    Star,
    Cross,
    /// Spaces, and the punctuation of a list.
    Spacing,
    /// An upright part of a border.
    Bar,
    /// Any other part of a border.
    Rule,
    Unknown,
}

impl Symbol {
    pub fn of(c: char) -> Self {
        match c {
            'Q' | 'q' | '♛' | '♕' | '1' => Self::Cell(Mark::Queen),
            '.' | '_' | '-' | '·' | '0' => Self::Cell(Mark::Empty),
            '#' => Self::Cell(Mark::Blocked),
            '*' => Self::Star,
            'x' | 'X' | '×' => Self::Cross,
            ' ' | '\t' | ',' | ';' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}' => {
                Self::Spacing
            }
            '|' | '│' | '┃' | '║' => Self::Bar,
            '+' | '=' | '\u{2500}'..='\u{257f}' => Self::Rule,
            _ => Self::Unknown,
        }
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Cell(_) | Self::Star | Self::Cross)
    }
}

/// Takes the first character of `rest`, with its text. A JSON escape such as `\u265b` is one.
pub(super) fn take_char<'a>(rest: &mut &'a str) -> Option<(char, &'a str)> {
    let first = rest.chars().next()?;
    let escaped =
        || char::from_u32(u32::from_str_radix(rest.strip_prefix("\\u")?.get(..4)?, 16).ok()?);
    let (c, length) = escaped().map_or((first, first.len_utf8()), |c| (c, 6));
    let (part, others) = rest.split_at(length);
    *rest = others;
    Some((c, part))
}

pub(super) fn characters(mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || Some(take_char(&mut text)?.0))
}

pub(super) fn count_cells(line: &str) -> usize {
    characters(line).filter(|&c| Symbol::of(c).is_cell()).count()
}

/// Whether at least half of what is written is cells. Dashes and `#` also adorn titles.
pub fn is_mostly_cells(text: &str) -> bool {
    let written = || {
        characters(text).filter(|&c| {
            !matches!(Symbol::of(c), Symbol::Spacing | Symbol::Bar) && !"-#*".contains(c)
        })
    };
    2 * written().filter(|&c| Symbol::of(c).is_cell()).count() >= written().count()
}

/// Whether `line` is one of a grid's own lines of letters: layer titles or files.
pub fn is_own_line(line: &str) -> bool {
    is_layer_title(line) || is_file_labels(line)
}

pub fn is_layer_title(line: &str) -> bool {
    let (word, rest) = line.trim_start().split_at_checked(5).unwrap_or_default();
    word.eq_ignore_ascii_case("layer")
        && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

fn labels(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| matches!(Symbol::of(c), Symbol::Spacing | Symbol::Bar))
        .filter(|label| !label.is_empty())
}

/// `a b c`, perhaps once for each of several diagrams, or `abc`.
pub(super) fn is_file_labels(line: &str) -> bool {
    let mut next = 0;
    let mut follows = |letters: &str| {
        let file = squares::file(letters);
        let expected = std::mem::replace(&mut next, file.saturating_add(1));
        letters.bytes().all(|byte| byte.is_ascii_alphabetic()) && (file == expected || file == 0)
    };
    let is_alphabet = |run: &str| {
        run.len() > 2
            && run
                .bytes()
                .zip(b'a'..)
                .take(27)
                .all(|(letter, own)| letter.to_ascii_lowercase() == own)
    };
    labels(line).next().is_some()
        && (labels(line).all(&mut follows) || labels(line).all(is_alphabet))
}

/// `0 1 2` or `1 2 3`, perhaps once for each of several diagrams, and at least `fewest` long.
pub(super) fn is_number_labels(line: &str, fewest: usize) -> bool {
    let Some(first) = labels(line).next().and_then(integer).filter(|&first| first <= 1) else {
        return false;
    };
    let (mut last, mut highest) = (first, first);
    let follows = |label| {
        let number = integer(label).filter(|&number| number == first || number == last + 1);
        number.inspect(|&number| (last, highest) = (number, highest.max(number))).is_some()
    };
    labels(line).all(follows) && highest - first + 1 >= fewest
}

/// Whether `text` can only be a grid, because it draws with more than digits.
pub fn is_drawn(text: &str) -> bool {
    for (place, line) in data_lines(text).enumerate() {
        let mut telling = words(line).filter(|word| !is_binary(word));
        let Some(first) = telling.next() else { continue };
        // A rank's label may come before the first cell.
        let cell = if integer(first).is_some() {
            words(after(line, first)).find(|&word| word != "_")
        } else {
            Some(first)
        };
        if cell.is_some_and(is_picture) || (is_own_line(line) && line.len() > 1) {
            return true;
        }
        let is_size = place == 0 && split_size(text).is_some();
        if !(is_size || (place <= 1 && (is_number_labels(line, 3) || is_file_labels(line)))) {
            break;
        }
    }
    false
}

/// Whether `word` is nothing but `0`, `1` and `_`, which lists of numbers use too.
pub fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| b"01_".contains(&byte))
}

/// Whether `word` is cells or a border, and no number, column list or square.
fn is_picture(word: &str) -> bool {
    let unlabelled = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
        || word.parse::<f64>().is_ok();
    // `Q000` is a row, since no rank starts with 0.
    let is_square = squares::split_name(word).is_some()
        && !word.trim_start_matches(|c: char| !c.is_ascii_digit()).starts_with('0');
    let is_worded = word.contains(|c: char| c.is_alphabetic() && !Symbol::of(c).is_cell())
        && !word.contains(['.', '·', '\\']);
    !is_number
        && !is_square
        && !is_worded
        && is_mostly_cells(unlabelled.trim_matches(|c| Symbol::of(c) == Symbol::Rule))
}

/// A first line of one or two integers that is no row of the grid, and the rest of the text.
pub fn split_size(text: &str) -> Option<(&str, &str)> {
    let mut lines = data_lines(text);
    let (line, next) = (lines.next()?, lines.next()?);
    let is_size = words(line).nth(2).is_none()
        && words(line)
            .all(|word| !word.starts_with('0') && word.len() < 6 && integer(word).is_some());
    let could_be_row = !line.contains(|c| ('2'..='9').contains(&c))
        && (count_cells(line) == count_cells(next)
            || words(line).any(|side| side.len() > 2) && count_cells(next) < 100);
    (is_size && words(line).next().is_some() && opening_depth(line) == 0 && !could_be_row)
        .then(|| (line, after(text, line)))
}

/// Whether the rows are the entries of a list, as in `[".Q", "Q."]` and `[[0, 1], [1, 0]]`, and
/// not lines.
pub fn is_listed(text: &str) -> bool {
    if opening_depth(text) > 1 {
        return true;
    }
    let mut items = Items::new(text).map_while(Result::ok);
    let (Some(first), Some(second)) = (items.next(), items.next()) else { return false };
    // Outside brackets, `10 11` is a pair and `-- --` a border.
    let is_other = first.depth == 0
        && (integer(first.text).is_some() && first.text.len() < 4
            || first.text.trim_matches('-').is_empty());
    second.gap != Gap::Break && is_row(first.text) && is_row(second.text) && !is_other
}

/// Whether `word` is two cells or more, and nothing else.
pub(super) fn is_row(word: &str) -> bool {
    characters(word).nth(1).is_some() && characters(word).all(|c| Symbol::of(c).is_cell())
}
