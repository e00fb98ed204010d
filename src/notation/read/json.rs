//! JSON objects. Their values are lists like any others, and stay slices of the text: that keeps
//! memory small and gives every error its place.

use super::{
    context::{Context, Placed},
    error::{Mistake, Parsed, quoted},
    items::{Items, integer, require, require_end, take, take_value, words},
    pairs, squares,
};
use crate::{Base, Shape};

/// Whether `text` starts with an object, or a list of them, and not with a set such as `{"b4"}`.
pub(super) fn is_object(text: &str) -> bool {
    let mut rest = text;
    take(&mut rest, "[");
    take(&mut rest, "{") && take_value(&mut rest).is_ok() && take(&mut rest, ":")
}

pub(super) fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let [board, base, queens, blocked] = members(text, context)?;
    if let Some(board) = board {
        context.state_shape(board, "a size", &sides(board)?)?;
    }
    let base = match (base, context.options.base) {
        (None, option) => option.unwrap_or_default(),
        (Some("0"), None | Some(Base::Zero)) => Base::Zero,
        (Some("1"), None | Some(Base::One)) => Base::One,
        (Some(other), None) => return Err(Mistake::expected(other, "the base 0 or 1")),
        (Some(other), Some(option)) => {
            return Err(Mistake::expected(
                other,
                format!("the base {}, as --base says", option as u8),
            ));
        }
    };
    let queens = queens.ok_or_else(|| {
        Mistake::expected(text.trim(), r#"an object with "queens": [[row, col], ...]"#)
    })?;
    let mut placed = cells(queens, base, context)?;
    if let Some(list) = blocked {
        let blocked = cells(list, base, context)?;
        placed.blocked = blocked.queens;
        placed.off_board = placed.off_board.or(blocked.off_board);
        placed.check_size(list)?;
    }
    Ok(placed)
}

const KEYS: [&str; 4] = ["board", "base", "queens", "blocked"];

/// The value of each of the [`KEYS`].
fn members<'a>(mut rest: &'a str, context: &mut Context) -> Parsed<[Option<&'a str>; 4]> {
    let mut values = [None; KEYS.len()];
    require(&mut rest, "{")?;
    while !take(&mut rest, "}") {
        let key = take_value(&mut rest)?.trim_matches('"');
        require(&mut rest, ":")?;
        let value = take_value(&mut rest)?;
        match KEYS.iter().position(|&known| known == key) {
            Some(place) if values[place].is_some() => {
                return Err(Mistake::new(key, "comes twice: expected each member once"));
            }
            Some(place) => values[place] = Some(value),
            None => context.remark_once("member", || {
                format!("{} is ignored, as is any member but {}", quoted(key), KEYS.join(", "))
            }),
        }
        if !take(&mut rest, ",") && !rest.starts_with('}') {
            return Err(Mistake::expected(rest, r#""," or "}""#));
        }
    }
    require_end(rest)?;
    Ok(values)
}

/// Reads `[6, 9]`, `8` or `"6x9"`.
fn sides(value: &str) -> Parsed<Vec<usize>> {
    let words = words(value).flat_map(|word| word.split('x')).take(Shape::MAX_DIMENSIONS + 1);
    let sides: Option<Vec<usize>> = words.map(integer).collect();
    let sides =
        sides.ok_or_else(|| Mistake::expected(value, "the board's sides, such as [8, 8]"))?;
    Ok(if let [side] = sides[..] { vec![side; 2] } else { sides })
}

fn cells(list: &str, base: Base, context: &mut Context) -> Parsed<Placed> {
    match Items::new(list).next().transpose()? {
        Some(first) if squares::split_name(first.text).is_some() => {
            squares::read_names(list, context)
        }
        Some(first) if first.depth < 2 => {
            Err(Mistake::expected(list, "a list of cells, such as [[4, 1], [3, 3]]"))
        }
        _ => pairs::read(list, context, base),
    }
}
