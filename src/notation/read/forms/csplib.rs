//! The instances of CSPLib's problems 079 and 080: completion, excluded diagonals, blocked queens.

use super::pairs::{Points, for_each_tuple};
use crate::{Base, Cell, notation::read::shared::*};

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];

// `n = 8` alone may also state the size of a grid.
pattern!(
    START = r"(?x)^ (?: \s* (?: \$.* | language\ .* | n\ *=.* ) \n )* \s*
    (?: letting\b | (?:init|blocks|numdiags|diags) \s*= )"
);

pub fn is_instance(text: &str) -> bool {
    let start = text.trim_ascii_start();
    ["$", "l", "n", "in", "bl", "di"].iter().any(|it| start.starts_with(it))
        && START.is_match(head(start, 1 << 12))
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let [side, init, blocks, count, diagonals] = statements(text)?;
    let side = given(side, text.trim(), "an instance that gives n")?;
    let n = given(integer(side), side, "the board's side")?;
    context.state_shape(side, "an instance", &[n, n])?;
    expect(init.or(blocks).or(diagonals).is_some(), &text[text.len()..], "init, blocks or diags")?;
    let cells = |list: Option<&str>, base| {
        let (list, mut points) = (list.unwrap_or_default(), Points::new(text));
        let add = |part, numbers: &mut [usize]| points.add(part, numbers, &[n, n]);
        for_each_tuple(list, 2, &|| "[row, column]".into(), add)?;
        points.place_from(base, context)
    };
    let (queens, mut blocked) = (cells(init, Base::Zero)?, cells(blocks, Base::One)?);
    let found = block_diagonals(diagonals.unwrap_or_default(), n, &mut blocked)?;
    let is_counted = count.is_none_or(|count| integer(count) == Some(found));
    expect(is_counted, count.unwrap_or(text), format!("the number of diags, which is {found}"))?;
    context.blocked = blocked;
    Ok(queens)
}

/// The value given to each of the [`NAMES`].
fn statements(mut rest: &str) -> Parsed<[Option<&str>; 5]> {
    let mut values = [None; NAMES.len()];
    while !rest.trim_start().is_empty() {
        if take(&mut rest, "$") || take(&mut rest, "language ") {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            continue;
        }
        take(&mut rest, "letting ");
        let (name, value) = take_member(&mut rest)?;
        let place = NAMES.iter().position(|&known| known == name);
        let place = given(place, name, NAMES.join(" or "))?;
        ensure(values[place].replace(value).is_none(), name, "comes twice: expected one instance")?;
    }
    Ok(values)
}

/// Blocks row + column = v for each `[v, 1]` and row - column + n - 1 = v for each `[v, 0]`, and
/// returns how many are listed.
fn block_diagonals(list: &str, n: usize, blocked: &mut Vec<Cell>) -> Parsed<usize> {
    let what = format!("[diagonal, direction], from 0 to {} and 0 or 1", 2 * n - 2);
    let (mut found, mut seen) = (0, std::collections::HashSet::new());
    for_each_tuple(list, 2, &|| what.clone(), |part, numbers| {
        let (value, direction) = (numbers[0], numbers[1]);
        expect(value <= 2 * n - 2 && direction <= 1, part, &what)?;
        found += 1;
        if seen.insert((value, direction)) {
            let rows = value.saturating_sub(n - 1)..value.min(n - 1) + 1;
            check_size(part, blocked.len() + rows.len())?;
            let column = |row| if direction == 1 { value - row } else { row + n - 1 - value };
            blocked.extend(rows.map(|row| Cell(row as u64 * n as u64 + column(row) as u64)));
        }
        Ok(())
    })?;
    Ok(found)
}
