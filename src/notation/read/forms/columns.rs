//! Column lists: the queen's column in each row, from the top.

use super::pairs::advise;
use crate::{Base, Cell, notation::read::shared::*, notation::write::Dialect};

/// These stand among a list's numbers for `_`, and for the `-1` that a solver leaves in a row.
pub const OPEN: u64 = u64::MAX;
const GIVEN_UP: u64 = OPEN - 1;

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let text = if context.is_position { pass_size(text, context)? } else { text };
    context.dialect = Dialect::Columns;
    let mut list = Vec::with_capacity(context.known_rows().unwrap_or(0).min(text.len()));
    let (mut tokens, mut has_breaks) = (Tokens::new(text), None);
    let mut last = text;
    for token in tokens.by_ref() {
        // A solution has been cut from its stream already, and may be wrapped.
        let is_break = token.gap == Gap::Break && (context.is_position || token.depth > 0);
        if !list.is_empty()
            && (*has_breaks.get_or_insert(is_break) != is_break || token.shared_depth < token.depth)
        {
            let complaint = "starts a second list: expected one position or solution";
            return Err(Mistake::new(token.text, complaint));
        }
        last = token.text;
        list.push(if list.is_empty() && is_packed(last) { OPEN } else { entry(token)? });
        check_cell_count(last, list.len())?;
    }
    tokens.finish()?;
    // A digit for each row and nothing between them, as in `15863724`.
    if list.len() == 1 && is_packed(last) && context.known_rows() != Some(1) {
        check_cell_count(last, last.len())?;
        let list = last.chars().map(|c| c.to_digit(10).map_or(OPEN, u64::from)).collect();
        return place(text, list, |row| &last[row..=row], context);
    } else if let Some(first) = Tokens::new(text).next() {
        list[0] = entry(first)?;
    }
    place(text, list, |row| words(text).nth(row).unwrap_or(text), context)
}

#[inline]
fn is_packed(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

#[inline]
pub fn entry(token: Token) -> Parsed<u64> {
    match token.number {
        Some(column) => Ok((column as u64).min(GIVEN_UP - 1)),
        None if token.text == "_" => Ok(OPEN),
        None if token.negated() == Some(1) || is_one_of(token.text, "none null nil") => {
            Ok(GIVEN_UP)
        }
        None => Err(Mistake::expected(token.text, "a column's number, or _ for an open row")),
    }
}

/// Passes a first line that states the board's side, above a list on a line of its own.
fn pass_size<'a>(text: &'a str, context: &mut Context) -> Parsed<&'a str> {
    let Some((size, rest)) = split_count(text) else { return Ok(text) };
    if data_lines(rest).next().is_none_or(|list| words(list).nth(1).is_none()) {
        return Ok(text);
    }
    if context.known_rows() != integer(size) {
        context.state_shape(size, "a column list", &[integer(size).unwrap_or(0); 2])?;
    }
    Ok(rest)
}

/// The queens of a `list` that was read from `text`, where `written` finds each row's entry.
pub fn place<'a>(
    text: &str,
    mut list: Vec<u64>,
    written: impl Fn(usize) -> &'a str,
    context: &mut Context,
) -> Parsed<Placed> {
    let numbers = list.iter().copied().filter(|&number| number < GIVEN_UP);
    let (low, high, filled) = numbers.fold((OPEN, 0, 0), |(low, high, filled), number| {
        (number.min(low), number.max(high), filled + 1)
    });
    settle_rows(text.trim(), list.len(), high.saturating_sub(low.min(1)), context)?;
    let (rows, columns) = context.require_flat(text, "columns")?;
    let is_one_based = filled == rows && high == columns as u64;
    let shows = (low == 0).then_some(Base::Zero).or(is_one_based.then_some(Base::One));
    // Among lists that count from 0, only a permutation shows that it counts from 1.
    let may_change =
        low == 0 || context.base() == Base::One || is_one_based && is_permutation(&list);
    let base = context.settle_base(shows, may_change && rows == columns) as u64;

    let may_be_open = context.is_position || context.queens() < rows as u64;
    // A lone 0 in a full list more likely shows that the list counts from 0.
    let is_zero_open = may_be_open
        && base == 1
        && (high == columns as u64 || list.iter().filter(|&&number| number == 0).count() > 1);
    if is_zero_open && low == 0 {
        context.remark_once("open", || "columns count from 1, so 0 is read as an open row".into());
    }
    let is_open =
        |number| number == OPEN || number == GIVEN_UP && may_be_open || number == 0 && is_zero_open;
    let fits = |number: u64, base| is_open(number) || number.wrapping_sub(base) < columns as u64;
    let is_stray = |(row, &number)| row >= rows || !fits(number, base);
    if let Some(row) = list.iter().enumerate().position(is_stray) {
        let expected = if row >= rows {
            format!("a column for each of {rows} rows, and there are {}", list.len())
        } else {
            format!("a column from {base} to {}", columns as u64 - 1 + base)
        };
        let other_fits = row < rows && list.iter().all(|&number| fits(number, 1 - base));
        let highest = usize::try_from(high).ok().filter(|&high| high > 15);
        let mistake =
            advise(context.off_board(written(row), expected), other_fits, highest, context);
        return Ok(Placed { off_board: Some(mistake), ..Placed::default() });
    }
    let mut row_start = 0;
    list.retain_mut(|number| {
        let is_queen = !is_open(*number);
        (*number, row_start) =
            (number.wrapping_add(row_start).wrapping_sub(base), row_start + columns as u64);
        is_queen
    });
    Ok(Placed { queens: list.into_iter().map(Cell).collect(), ..Placed::default() })
}

/// A list gives the board's size, unless its columns `spread` wider. A position's list must cover
/// every row; a solution's is judged later.
fn settle_rows(text: &str, length: usize, spread: u64, context: &mut Context) -> Parsed<()> {
    if context.options.shape.is_none() && spread < length as u64 && !text.starts_with([',', ';']) {
        context.state_shape(text, "a column list", &[length; 2])?;
        if !context.is_chessboard() && context.is_position {
            context.remark_once("size", || {
                format!("{} has {length} rows, so the board is {length}x{length}", quoted(text))
            });
        }
    }
    let (rows, _) = context.require_flat(text, "columns")?;
    if length != rows && context.is_position {
        let (shape, setting) = (context.shape(), context.options.name(Setting::Shape));
        let complaint = format!(
            "has {length} entries: expected one for each of the {rows} rows of the {shape} board; \
            write _ for an open row, or see {setting}"
        );
        return Err(Mistake::new(text, complaint));
    }
    Ok(())
}

fn is_permutation(list: &[u64]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(1..=list.len() as u64)
}
