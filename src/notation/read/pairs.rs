//! Coordinates: pairs on a flat board, and longer tuples in more dimensions.

use super::{
    context::{Context, Header, Placed},
    count_line::CountLine,
    error::{Mistake, Parsed},
    items::{Gap, Item, Items, integer, span},
};
use crate::{Base, Cell, Shape, problem::Point};

pub(super) fn read(text: &str, context: &mut Context, base: Base) -> Parsed<Placed> {
    let (count, text) = CountLine::split(text, context)?;
    let shape = context.shape();
    let (mut placed, mut found) = (Placed::default(), 0);
    for_each_tuple(text, shape.dimensions(), &expected_tuple(shape), |part, numbers| {
        match context.header {
            Some(Header::ColumnFirst) => numbers.swap(numbers.len() - 2, numbers.len() - 1),
            Some(Header::Chess) => {
                return Err(Mistake::expected(
                    part,
                    "a square such as b4, under a header with rank or file",
                )
                .with_advice(
                    "numbers are a row from the top and a column, under the header row,col",
                ));
            }
            _ => {}
        }
        found += 1;
        placed.add(part, cell(shape, numbers, base), || {
            let (first, last) = (
                shape.sides().iter().map(|_| base as usize),
                shape.sides().iter().map(|side| side - 1 + base as usize),
            );
            let mistake = context.off_board(part, format!("{} to {}", joined(first), joined(last)));
            let mistake = advise_base(mistake, base, |other| cell(shape, numbers, other).is_some());
            let are_codes = context.is_chessboard()
                && numbers.iter().all(|&code| code < 64)
                && numbers.iter().any(|&code| code > 8);
            if are_codes { mistake.with_advice(CODES_ADVICE) } else { mistake }
        })
    })?;
    count.check(found)?;
    Ok(placed)
}

pub(super) const CODES_ADVICE: &str = "contest codes need --from codes";

/// The cell at `numbers`, which count from `base`.
pub(super) fn cell(shape: &Shape, numbers: &[usize], base: Base) -> Option<Cell> {
    let mut axes = shape.sides().iter().zip(numbers);
    let push = |index: u64, (&side, &number): (&usize, &usize)| {
        let at = number.checked_sub(base as usize).filter(|&at| at < side)?;
        Some(index * side as u64 + at as u64)
    };
    axes.try_fold(0, push).map(Cell)
}

/// Adds that the other base would do, if it `fits`.
pub(super) fn advise_base(mistake: Mistake, base: Base, fits: impl Fn(Base) -> bool) -> Mistake {
    let other = if base == Base::Zero { Base::One } else { Base::Zero };
    if fits(other) {
        mistake.with_advice(format!("it would fit under --base {}", other as u8))
    } else {
        mistake
    }
}

fn joined(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

fn expected_tuple(shape: &Shape) -> impl Fn() -> String {
    move || format!("{} coordinates, as the board is {shape} (see --board)", shape.dimensions())
}

/// Visits each group of `length` integers. A group ends where the punctuation changes, as in
/// `4,1 3,3`, `4 1, 3 3` and `(4, 1) (3, 3)`; a text that is all one group is cut evenly.
pub(super) fn for_each_tuple(
    text: &str,
    length: usize,
    expected: &dyn Fn() -> String,
    mut visit: impl FnMut(&str, &mut [usize]) -> Parsed<()>,
) -> Parsed<()> {
    let mut items = Items::new(text).peekable();
    let mut is_first_group = true;
    while let Some(first) = items.next().transpose()? {
        let (mut numbers, mut found) = (Point::default(), 0);
        let (mut start, mut last, mut inner_gap) = (first.text, first.text, None);
        loop {
            if found % length == 0 {
                start = last;
            }
            numbers[found % length] = integer(last)
                .ok_or_else(|| Mistake::expected(last, "a coordinate: a whole number from 0"))?;
            found += 1;
            if found % length == 0 {
                visit(span(text, start, last), &mut numbers[..length])?;
            }
            let continues = |next: &Parsed<Item>| {
                next.as_ref().map_or(true, |next| {
                    next.gap != Gap::Break && *inner_gap.get_or_insert(next.gap) == next.gap
                })
            };
            match items.next_if(continues).transpose()? {
                Some(next) => last = next.text,
                None => break,
            }
        }
        let is_whole_text = is_first_group && items.peek().is_none();
        if found != length && !(is_whole_text && found % length == 0) {
            return Err(Mistake::expected(span(text, first.text, last), expected()));
        }
        is_first_group = false;
    }
    Ok(())
}
