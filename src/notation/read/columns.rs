//! Column lists: the queen's column in each row, from the top.

use super::{
    context::{Context, Placed, Purpose, check_cell_count},
    error::{Mistake, Parsed, quoted},
    items::{Gap, Items, data_lines, integer, opening_depth, split_count, words},
    pairs::{CODES_ADVICE, advise_base},
};
use crate::{Base, Cell};

/// Stands for `_` among a list's numbers.
const OPEN: u64 = u64::MAX;
const OFF_BOARD: u64 = OPEN - 1;

pub(super) fn read(text: &str, context: &mut Context, base: Option<Base>) -> Parsed<Placed> {
    context.require_flat(text, "columns")?;
    let text = if context.purpose == Purpose::Position { pass_size(text, context)? } else { text };
    let mut list = Vec::with_capacity(context.known_rows().unwrap_or(0).min(text.len()));
    let is_packed = is_packed(text, context);
    for_each_entry(text, is_packed, |entry| {
        list.push(match entry {
            "_" => OPEN,
            // Solvers often leave this in a row that they failed to fill.
            "-1" if context.purpose == Purpose::Solutions => OFF_BOARD,
            _ => {
                let column = integer(entry).ok_or_else(|| {
                    Mistake::expected(entry, "a column's number, or _ for an open row")
                })?;
                (column as u64).min(OFF_BOARD)
            }
        });
        check_cell_count(entry, list.len())
    })?;
    settle_rows(text.trim(), &list, context)?;
    let (rows, columns) = context.require_flat(text, "columns")?;
    let base = base.unwrap_or_else(|| infer_base(&list, (rows, columns), context));
    let fits = |number: u64, base: Base| {
        number == OPEN || number.wrapping_sub(base as u64) < columns as u64
    };

    let stray =
        list.iter().enumerate().position(|(row, &number)| row >= rows || !fits(number, base));
    if let Some(row) = stray {
        let entry = nth_entry(text, is_packed, row);
        let mistake = if row >= rows {
            context.off_board(
                entry,
                format!("a column for each of {rows} rows, and there are {}", list.len()),
            )
        } else {
            let mistake = context.off_board(
                entry,
                format!("a column from {} to {}", base as u8, columns - 1 + base as usize),
            );
            advise_base(mistake, base, |other| list.iter().all(|&number| fits(number, other)))
        };
        let are_codes = context.is_chessboard()
            && list.iter().all(|&code| code < 64)
            && list.iter().any(|&code| code > 15);
        let mistake = if are_codes { mistake.with_advice(CODES_ADVICE) } else { mistake };
        return Ok(Placed { off_board: Some(mistake), ..Placed::default() });
    }
    let queen = |(row, number): (usize, u64)| {
        (number != OPEN).then(|| Cell(row as u64 * columns as u64 + number - base as u64))
    };
    Ok(Placed {
        queens: list.into_iter().enumerate().filter_map(queen).collect(),
        ..Placed::default()
    })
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

/// Whether the list has a digit for each row and nothing between them, as in `15863724`.
fn is_packed(text: &str, context: &Context) -> bool {
    let mut words = words(text);
    words.next().is_some_and(|word| word.len() > 1 && word.is_ascii())
        && words.next().is_none()
        && context.known_rows() != Some(1)
}

fn for_each_entry<'a>(
    text: &'a str,
    is_packed: bool,
    mut visit: impl FnMut(&'a str) -> Parsed<()>,
) -> Parsed<()> {
    let mut has_breaks = None;
    for (place, item) in Items::new(text).enumerate() {
        let item = item?;
        if is_packed {
            (0..item.text.len()).try_for_each(|digit| visit(&item.text[digit..=digit]))?;
            continue;
        }
        let is_break = item.gap == Gap::Break;
        if place > 0
            && (*has_breaks.get_or_insert(is_break) != is_break || item.shared_depth < item.depth)
        {
            return Err(Mistake::new(
                item.text,
                "starts a second list: expected one position or solution",
            ));
        }
        visit(item.text)?;
    }
    Ok(())
}

fn nth_entry(text: &str, is_packed: bool, row: usize) -> &str {
    let entry = if is_packed {
        words(text).next().and_then(|word| word.get(row..=row))
    } else {
        words(text).nth(row)
    };
    entry.unwrap_or(text)
}

/// A list gives the board's size, unless its columns need a wider one. A position's list must
/// cover every row; a solution's is judged later.
fn settle_rows(text: &str, list: &[u64], context: &mut Context) -> Parsed<()> {
    let length = list.len();
    if context.known_shape.is_none()
        && length > 0
        && !text.starts_with([',', ';'])
        && fits_square(length, list.iter().copied().filter(|&number| number != OPEN))
    {
        context.state_shape(text, "a column list", &[length; 2])?;
        if !context.is_chessboard() && context.purpose == Purpose::Position {
            context.remark_once("size", || {
                format!("{} has {length} rows, so the board is {length}x{length}", quoted(text))
            });
        }
    }
    let (shape, rows) = (context.shape(), context.shape().sides()[0]);
    if length != rows && context.purpose == Purpose::Position {
        let complaint = format!(
            "has {length} entries: expected one for each of the {rows} rows of the {shape} board"
        );
        return Err(
            Mistake::new(text, complaint).with_advice("write _ for an open row, or see --board")
        );
    }
    Ok(())
}

/// Whether these are all columns of a board of this side, in one base or the other.
pub(super) fn fits_square(side: usize, numbers: impl Iterator<Item = u64>) -> bool {
    let (low, high) =
        numbers.fold((1, 0), |(low, high), number| (number.min(low), number.max(high)));
    high.saturating_sub(low) < side as u64
}

/// Lets the length of most of a stream's first lists give the board, since the very first may be faulty.
pub(super) fn settle_by_majority(sample: &str, context: &mut Context) -> Parsed<()> {
    let mut lengths: Vec<usize> = data_lines(sample).map(|line| words(line).count()).collect();
    lengths.sort_unstable();
    match lengths.get(lengths.len() / 2) {
        Some(&side)
            if side > 3
                && lengths.len() > 1
                && context.known_shape.is_none()
                && opening_depth(sample) < 2 =>
        {
            context.state_shape(sample, "a column list", &[side; 2])
        }
        _ => Ok(()),
    }
}

/// A permutation of 1 to N counts from 1. So does a faulty solution among such, unless it has a 0.
fn infer_base(list: &[u64], (rows, columns): (usize, usize), context: &mut Context) -> Base {
    let earlier = context.list_base;
    if list.contains(&0) {
        context.list_base = Some(Base::Zero);
    } else if rows == columns && list.len() == rows && is_permutation(list) {
        context.list_base = Some(Base::One);
        context.remark_once("base", || {
            format!(
                "a permutation of 1 to {rows} is read as 1-based columns; --base 1 says so outright"
            )
        });
    }
    if earlier.is_some() && earlier != context.list_base {
        context.remark_once("bases", || {
            "some column lists count from 0 and some from 1; --base holds them all to one".into()
        });
    }
    context.list_base.unwrap_or_default()
}

fn is_permutation(list: &[u64]) -> bool {
    let mut is_seen = vec![false; list.len()];
    list.iter().all(|&number| {
        let slot = usize::try_from(number - 1).ok().and_then(|at| is_seen.get_mut(at));
        slot.is_some_and(|is_seen| !std::mem::replace(is_seen, true))
    })
}
