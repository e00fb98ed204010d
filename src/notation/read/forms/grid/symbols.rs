//! The characters of a grid, and the kinds of line that they make.

use crate::{notation::read::forms::chess, notation::read::shared::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Cell(Mark),
    /// `*` or `x`, which need an option or the other symbols to say what they are.
    Unsettled,
    /// Spaces, and the punctuation of a list.
    Spacing,
    /// An upright part of a border, and any other part.
    Bar,
    Rule,
    Unknown,
}

impl Symbol {
    #[inline(always)]
    pub fn of(c: char) -> Self {
        match c {
            'Q' | 'q' | '♛' | '♕' | '👑' | '1' => Self::Cell(Mark::Queen),
            '.' | '_' | '-' | '·' | '0' => Self::Cell(Mark::Empty),
            '#' => Self::Cell(Mark::Blocked),
            '*' | 'x' | 'X' | '×' => Self::Unsettled,
            '|' | '│' | '┃' | '║' => Self::Bar,
            '+' | '=' | '\u{2500}'..='\u{257f}' => Self::Rule,
            ' ' | '\t' | '\n' | ',' | ';' | '"' | '\'' => Self::Spacing,
            '[' | ']' | '(' | ')' | '{' | '}' => Self::Spacing,
            _ => Self::Unknown,
        }
    }
}

#[inline]
pub fn is_cell(c: char) -> bool {
    matches!(Symbol::of(c), Symbol::Cell(_) | Symbol::Unsettled)
}

#[inline]
pub fn is_gap(c: char) -> bool {
    matches!(Symbol::of(c), Symbol::Spacing | Symbol::Bar)
}

/// Each character of `rest`, and how it is written.
pub fn characters(mut rest: &str, has_floats: bool) -> impl Iterator<Item = (char, &str)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let is_spelt = matches!(first, '\\' | 't' | 'T' | 'f' | 'F') || has_floats;
        let spelt = if is_spelt { spelt(rest) } else { None };
        let ((c, length), text) = (spelt.unwrap_or((first, first.len_utf8())), rest);
        rest = &text[length..];
        Some((c, &text[..length]))
    })
}

/// A JSON escape such as `\u265b` is one character, and so is a truth value or a float.
#[cold]
fn spelt(text: &str) -> Option<(char, usize)> {
    if let Some(code) = text.strip_prefix("\\u") {
        return Some((char::from_u32(u32::from_str_radix(code.get(..4)?, 16).ok()?)?, 6));
    }
    let word = Tokens::new(head(text, 40)).next().filter(|it| address(it.text) == address(text))?;
    Some((if word.bit()? { '1' } else { '0' }, word.text.len()))
}

/// How many cells `token` is, if it is bits or `_`, which lists of numbers use too.
pub fn count_bits(token: Token) -> Option<usize> {
    let is_run = token.text.bytes().all(|byte| b"01_".contains(&byte));
    is_run.then_some(token.text.len()).or_else(|| token.bit().map(|_| 1))
}

/// Whether `word` is two cells or more: known ones, or queens and one other symbol.
pub fn is_row(word: &str) -> bool {
    let cells = || characters(word, false).map(|(c, _)| c);
    let mut others = cells().filter(|&c| !matches!(c, 'Q' | '♛' | '♕' | '#'));
    let other = others.next().filter(|c| !c.is_numeric() && Symbol::of(*c) == Symbol::Unknown);
    (cells().all(is_cell) || other.is_some() && others.all(|c| Some(c) == other))
        && cells().nth(1).is_some()
        && !(whole(word).is_some() && word.contains('.'))
}

/// Whether at least half of what is written is cells. Dashes and `#` also adorn titles.
pub fn is_mostly_cells(text: &str) -> bool {
    let written = characters(text, false).filter(|&(c, _)| !is_gap(c) && !"-#*".contains(c));
    written.map(|(c, _)| if is_cell(c) || c == '\u{fffd}' { 1 } else { -1i64 }).sum::<i64>() >= 0
}

pub fn is_layer_title(line: &str) -> bool {
    let (word, rest) = line.trim_ascii_start().split_at_checked(5).unwrap_or_default();
    word.eq_ignore_ascii_case("layer") && rest.trim_start().starts_with(char::is_numeric)
}

/// How long the run of labels is that `line` consists of, perhaps once for each of several diagrams.
fn count_labels(line: &str, number: impl Fn(&str) -> Option<usize>) -> Option<usize> {
    let mut labels = line.split(|c| is_gap(c) || c == ':').filter(|label| !label.is_empty());
    let first = labels.next().and_then(&number).filter(|&first| first <= 1)?;
    let follow = |(last, most): (usize, usize), label| {
        number(label).filter(|&at| at == first || at == last + 1).map(|at| (at, most.max(at)))
    };
    labels.try_fold((first, first), follow).map(|(_, most)| most - first + 1)
}

/// `a b c`, or `abc`.
pub fn is_file_labels(line: &str) -> bool {
    let is_letters = |label: &str| label.bytes().all(|byte| byte.is_ascii_alphabetic());
    let file = |label: &str| is_letters(label).then(|| chess::file(label).saturating_add(1));
    const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";
    let is_run = |it: &str| it.len() > 2 && ALPHABET.starts_with(&it.to_lowercase());
    has_any(line, b"aA")
        && (is_run(line.trim_matches(is_gap)) || count_labels(line, file).is_some())
}

/// `0 1 2` or `1 2 3`, at least `fewest` long.
pub fn is_number_labels(line: &str, fewest: usize) -> bool {
    (fewest < 3 || has_high_digit(line)) && count_labels(line, integer) >= Some(fewest)
}

/// A line such as `+---+---+` or `|---|---|`.
pub fn is_border(line: &str) -> bool {
    let is_rule = |c| Symbol::of(c) == Symbol::Rule;
    let has_joint = || ["-|-", ":|", "|:"].iter().any(|joint| line.contains(joint));
    line.chars().all(|c| matches!(c, '-' | '_' | ':') || is_rule(c) || is_gap(c))
        && (line.contains(is_rule) || line.contains("--") && has_joint())
}

/// Dashes or underscores alone: a border or an empty row.
pub fn is_stroke(line: &str) -> bool {
    line.chars().all(|c| c == '-' || c == '_' || is_gap(c)) && line.contains(['-', '_'])
}

/// One mark of punctuation, three times or more, perhaps between bars.
pub fn is_banner(line: &str) -> bool {
    let line = line.trim_ascii().trim_matches('|').as_bytes();
    line.len() > 2 && b"-*~#_".contains(&line[0]) && line.iter().all(|&mark| mark == line[0])
}

/// Whether `word` is cells or a border, and no number, column list or square.
fn is_picture(word: &str) -> bool {
    let cells = word.trim_start_matches(char::is_numeric);
    // `Q000` is a row, since no rank starts with 0.
    let rank = word.trim_start_matches(|c: char| !c.is_numeric());
    let is_worded = || word.contains(|c: char| c.is_alphabetic() && !is_cell(c));
    let is_spoilt = || (word.contains(['.', '·', '\\']) || !is_worded()) && is_mostly_cells(cells);
    (chess::split_name(word).is_none() || rank.starts_with('0'))
        && word.contains(|c: char| !c.is_numeric() && c != '_')
        && word.parse::<f64>().is_err()
        && (is_border(cells) || is_row(cells) || is_spoilt())
}

/// Whether `text` can only be a grid, because it draws with more than digits.
pub fn is_drawn(text: &str) -> bool {
    for (place, line) in data_lines(text).enumerate() {
        let mut tokens = Tokens::new(line);
        let Some(first) = tokens.find(|&token| count_bits(token).is_none()) else { continue };
        let is_spaced = || line.len() > 2 && words(line).all(|word| word.chars().count() == 1);
        // A rank's label may come before the first cell.
        let unclear = if has_any(line, b"xX*") { "_:" } else { "_:1" };
        let is_clear = |it: &Token| !unclear.contains(it.text);
        let cell = first.number.map_or(Some(first), |_| tokens.find(is_clear));
        let is_drawn = cell.is_some_and(|cell| is_picture(cell.text))
            || first.number.is_none() && is_spaced() && is_row(&line.replace(is_gap, ""))
            || is_layer_title(line)
            || line.len() > 1 && is_file_labels(line);
        let is_size = place == 0 && first.number.is_some() && split_size(text).is_some();
        if is_drawn || !(is_size || place <= 1 && is_number_labels(line, 3)) {
            return is_drawn;
        }
    }
    false
}

/// A first line of one or two integers that is no row of the grid, and the rest of the text.
pub fn split_size(text: &str) -> Option<(&str, &str)> {
    let mut lines = data_lines(text);
    let (line, next) = (lines.next()?, lines.next()?);
    let is_side = |word: &str| integer(word).is_some() && !word.starts_with('0') && word.len() < 6;
    let is_size = matches!(words(line).take(3).count(), 1 | 2) && words(line).all(is_side);
    let cells = |line| characters(line, false).filter(|&(c, _)| is_cell(c)).count();
    let width = cells((is_size && opening_depth(line) == 0).then_some(next)?);
    let is_row = cells(line) == width || words(line).any(|side| side.len() > 2) && width < 100;
    (has_high_digit(line) || !is_row).then(|| (line, after(text, line)))
}

/// Whether `text` is one list of all the cells, as a solver flattens its matrix.
pub fn is_flattened(text: &str, context: &Context) -> bool {
    let is_cell = |it: Token| it.bit().is_some() && it.depth == 1 && it.shared_depth == 1;
    let count = || Tokens::new(text).skip(1).try_fold(1, |sum, it| is_cell(it).then_some(sum + 1));
    let is_board = |cells: usize| match context.size() {
        Some([rows, columns]) => rows * columns == cells && rows.min(columns) > 1,
        None => cells > 15 && cells.isqrt().pow(2) == cells,
    };
    opening_depth(text) == 1 && count().is_some_and(is_board)
}

/// Whether the rows are the entries of a list, as in `[".Q", "Q."]` and `[[0, 1], [1, 0]]`, and
/// not lines.
pub fn is_listed(text: &str, context: &Context) -> bool {
    let mut tokens = Tokens::new(text);
    let are_words = tokens.next().zip(tokens.next()).is_some_and(|(first, second)| {
        // Outside brackets, `10 11` is a pair and `-- --` a border.
        let is_pair = first.number.is_some() && first.text.len() < 4;
        let is_word = first.depth > 0 || !is_pair && !first.text.trim_matches('-').is_empty();
        is_word && second.gap != Gap::Break && is_row(first.text) && is_row(second.text)
    });
    let is_flat = || data_lines(text).take(1).chain([text]).any(|it| is_flattened(it, context));
    are_words || opening_depth(text) > 1 || is_flat()
}
