//! The characters of a grid, and the kinds of line that they make.

use crate::{notation::read::forms::chess, notation::read::shared::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Cell(Mark),
    /// `*` or `x`, which need an option or the other symbols to say what they are.
    Unsettled,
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

pub fn is_cell(c: char) -> bool {
    matches!(Symbol::of(c), Symbol::Cell(_) | Symbol::Unsettled)
}

pub fn is_gap(c: char) -> bool {
    matches!(Symbol::of(c), Symbol::Spacing | Symbol::Bar)
}

/// Takes the first character of `rest`. A JSON escape such as `\u265b` is one, and so is a truth
/// value or, in a grid that `has_floats`, a number.
#[inline]
pub fn take_char(rest: &mut &str, has_floats: bool) -> Option<char> {
    let first = rest.chars().next()?;
    let spelt = match first {
        '\\' => {
            let code = rest.get(2..6).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            code.and_then(char::from_u32).filter(|_| rest.starts_with("\\u")).zip(Some(6))
        }
        '0' | '1' if !has_floats => None,
        't' | 'T' | 'f' | 'F' | '0' | '1' => Tokens::new(rest)
            .next()
            .and_then(|word| Some((if word.bit()? { '1' } else { '0' }, word.text.len()))),
        _ => None,
    };
    let (c, length) = spelt.unwrap_or((first, first.len_utf8()));
    *rest = &rest[length..];
    Some(c)
}

pub fn characters(mut text: &str, has_floats: bool) -> impl Iterator<Item = char> + Clone {
    std::iter::from_fn(move || take_char(&mut text, has_floats))
}

/// How many cells `token` is, if it is bits or `_`, which lists of numbers use too.
pub fn count_bits(token: Token) -> Option<usize> {
    let is_run = token.text.bytes().all(|byte| b"01_".contains(&byte));
    is_run.then_some(token.text.len()).or_else(|| token.bit().map(|_| 1))
}

/// Whether `word` is two cells or more: known ones, or queens and one other symbol.
pub fn is_row(word: &str) -> bool {
    let mut others = characters(word, false).filter(|&c| !matches!(c, 'Q' | '♛' | '♕' | '#'));
    let other = others.next().filter(|c| !c.is_numeric() && Symbol::of(*c) == Symbol::Unknown);
    let is_float = word.starts_with(['0', '1']) && word.get(1..3) == Some(".0") || word == "0.";
    characters(word, false).nth(1).is_some()
        && !is_float
        && (characters(word, false).all(is_cell)
            || other.is_some() && others.all(|c| Some(c) == other))
}

/// Whether at least half of what is written is cells. Dashes and `#` also adorn titles.
pub fn is_mostly_cells(text: &str) -> bool {
    let written = characters(text, false).filter(|&c| !is_gap(c) && !"-#*".contains(c));
    written.map(|c| if is_cell(c) || c == '\u{fffd}' { 1 } else { -1i64 }).sum::<i64>() >= 0
}

/// Whether `line` is one of a grid's own lines of letters: layer titles or files.
pub fn is_own_line(line: &str) -> bool {
    is_layer_title(line) || line.len() > 1 && is_file_labels(line)
}

/// Whether `text` is one list of all the cells, as a solver flattens its matrix.
pub fn is_flattened(text: &str, context: &Context) -> bool {
    let is_cell = |it: Token| it.bit().is_some() && it.depth == 1 && it.shared_depth == 1;
    let cells = Tokens::new(text).skip(1).try_fold(1, |cells, it| is_cell(it).then_some(cells + 1));
    let is_board = |cells: usize| match context.known_size() {
        Some([rows, columns]) => rows * columns == cells && rows.min(columns) > 1,
        None => cells > 15 && cells.isqrt().pow(2) == cells,
    };
    cells.is_some_and(is_board)
}

pub fn is_layer_title(line: &str) -> bool {
    let (word, rest) = line.trim_start().split_at_checked(5).unwrap_or_default();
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
    let is_alphabet = |run: &str| {
        run.len() > 2 && run.bytes().map(|letter| letter | 32).eq((b'a'..=b'z').take(run.len()))
    };
    count_labels(line, file).is_some() || is_alphabet(line.trim_matches(is_gap))
}

/// `0 1 2` or `1 2 3`, at least `fewest` long.
pub fn is_number_labels(line: &str, fewest: usize) -> bool {
    count_labels(line, integer).is_some_and(|length| length >= fewest)
}

/// A line such as `+---+---+` or `|---|---|`.
pub fn is_border(line: &str) -> bool {
    let is_rule = |c| Symbol::of(c) == Symbol::Rule;
    line.chars().all(|c| "-_:".contains(c) || is_rule(c) || is_gap(c))
        && (line.contains(is_rule)
            || line.contains("--") && ["-|-", ":|", "|:"].iter().any(|joint| line.contains(joint)))
}

/// Whether `text` can only be a grid, because it draws with more than digits.
pub fn is_drawn(text: &str) -> bool {
    // A word that is cells or a border, and no number, column list or square.
    let is_picture = |word: &str| {
        let cells = word.trim_start_matches(char::is_numeric);
        // `Q000` is a row, since no rank starts with 0.
        let is_square = chess::split_name(word).is_some()
            && !word.trim_start_matches(|c: char| !c.is_numeric()).starts_with('0');
        let is_worded = word.contains(|c: char| c.is_alphabetic() && !is_cell(c))
            && !word.contains(['.', '·', '\\']);
        !is_square
            && word.contains(|c: char| !c.is_numeric() && c != '_')
            && word.parse::<f64>().is_err()
            && (is_border(cells) || is_row(cells) || !is_worded && is_mostly_cells(cells))
    };
    for (place, line) in data_lines(text).enumerate() {
        let Some(first) = Tokens::new(line).find(|&token| count_bits(token).is_none()) else {
            continue;
        };
        // A rank's label may come before the first cell.
        let mut cells = words(after(line, first.text)).filter(|&word| word != "_" && word != ":");
        let cell = if first.number.is_some() { cells.next() } else { Some(first.text) };
        let is_spaced = || {
            line.len() > 2
                && words(line).all(|word| word.chars().count() == 1)
                && is_row(&line.replace(is_gap, ""))
        };
        if cell.is_some_and(is_picture)
            || first.number.is_none() && (is_spaced() || is_own_line(line))
        {
            return true;
        } else if !(place == 0 && split_size(text).is_some()
            || place <= 1 && is_number_labels(line, 3))
        {
            break;
        }
    }
    false
}

/// A first line of one or two integers that is no row of the grid, and the rest of the text.
pub fn split_size(text: &str) -> Option<(&str, &str)> {
    let mut lines = data_lines(text);
    let (line, next) = (lines.next()?, lines.next()?);
    let is_side = |word: &str| {
        !word.starts_with('0') && word.len() < 6 && whole(word).is_some() && !word.contains('.')
    };
    let cells = |line| characters(line, false).filter(|&c| is_cell(c)).count();
    let could_be_row = || {
        !line.contains(|c| ('2'..='9').contains(&c))
            && (cells(line) == cells(next)
                || words(line).any(|side| side.len() > 2) && cells(next) < 100)
    };
    let is_size = matches!(words(line).take(3).count(), 1 | 2) && words(line).all(is_side);
    (is_size && opening_depth(line) == 0 && !could_be_row()).then(|| (line, after(text, line)))
}

/// Whether the rows are the entries of a list, as in `[".Q", "Q."]` and `[[0, 1], [1, 0]]`, and
/// not lines.
pub fn is_listed(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let is_word = |(first, second): (Token, Token)| {
        // Outside brackets, `10 11` is a pair and `-- --` a border.
        let is_other = first.number.is_some() && first.text.len() < 4
            || first.text.trim_matches('-').is_empty();
        second.gap != Gap::Break
            && is_row(first.text)
            && is_row(second.text)
            && (first.depth > 0 || !is_other)
    };
    opening_depth(text) > 1 || tokens.next().zip(tokens.next()).is_some_and(is_word)
}
