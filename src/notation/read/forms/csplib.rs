//! The instances of CSPLib's problems 079 and 080: completion, excluded diagonals, blocked queens.

use std::collections::HashSet;

use super::pairs::{Points, for_each_tuple};
use crate::{Base, Cell, notation::read::shared::*};

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];

/// Whether `text` starts with an instance. `n = 8` alone may also state the size of a grid.
pub fn is_instance(text: &str) -> bool {
    fn name(mut line: &str) -> Option<&str> {
        line.starts_with(['l', 'n', 'i', 'b', 'd']).then_some(())?;
        take_value(&mut line).ok().filter(|&name| name == "letting" || take(&mut line, "="))
    }
    let text = head(text, 1 << 16);
    let mut names = data_lines(text).filter(|line| !is_comment(line)).take(2).map_while(name);
    names.any(|name| name == "letting" || NAMES[1..].contains(&name))
}

fn is_comment(line: &str) -> bool {
    line.starts_with('$') || line.starts_with("language ")
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let [side, init, blocks, count, diagonals] = statements(text)?;
    let side = side.ok_or_else(|| Mistake::expected(text.trim(), "an instance that gives n"))?;
    let n = integer(side).ok_or_else(|| Mistake::expected(side, "the board's side"))?;
    context.state_shape(side, "an instance", &[n, n])?;
    if init.or(blocks).or(diagonals).is_none() {
        return Err(Mistake::expected(&text[text.len()..], "init, blocks or diags"));
    }
    let cells = |list: Option<&str>, base| {
        let mut points = Points::default();
        for_each_tuple(
            list.unwrap_or_default(),
            2,
            &|| "[row, column]".into(),
            |part, numbers| points.add(part, numbers, &[n, n]),
        )?;
        points.place_from(base, false, context).on_board()
    };
    let mut placed =
        Placed { blocked: cells(blocks, Base::One)?.queens, ..cells(init, Base::Zero)? };
    let found = block_diagonals(diagonals.unwrap_or_default(), n, &mut placed.blocked)?;
    match count {
        Some(count) if integer(count) != Some(found) => {
            Err(Mistake::expected(count, format!("the number of diags, which is {found}")))
        }
        _ => Ok(placed),
    }
}

/// The value given to each of the [`NAMES`].
fn statements(text: &str) -> Parsed<[Option<&str>; 5]> {
    let mut values = [None; NAMES.len()];
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if is_comment(rest) {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        } else {
            take(&mut rest, "letting ");
            let (name, value) = take_member(&mut rest)?;
            let place = NAMES.iter().position(|&known| known == name);
            let place = place
                .ok_or_else(|| Mistake::expected(name, format!("one of {}", NAMES.join(", "))))?;
            if values[place].replace(value).is_some() {
                return refuse!(name, "comes twice: expected one instance");
            }
        }
        rest = rest.trim_start();
    }
    Ok(values)
}

/// Blocks row + column = v for each `[v, 1]` and row - column + n - 1 = v for each `[v, 0]`, and
/// returns how many are listed.
fn block_diagonals(list: &str, n: usize, blocked: &mut Vec<Cell>) -> Parsed<usize> {
    let expected = || format!("[diagonal, direction], from 0 to {} and 0 or 1", 2 * n - 2);
    let (mut found, mut seen) = (0, HashSet::new());
    for_each_tuple(list, 2, &expected, |part, numbers| {
        let (value, direction) = (numbers[0], numbers[1]);
        if value > 2 * n - 2 || direction > 1 {
            return Err(Mistake::expected(part, expected()));
        }
        found += 1;
        if seen.insert((value, direction)) {
            let rows = value.saturating_sub(n - 1)..value.min(n - 1) + 1;
            check_cell_count(part, blocked.len() + rows.len())?;
            let column = |row| if direction == 1 { value - row } else { row + n - 1 - value };
            blocked.extend(rows.map(|row| Cell(row as u64 * n as u64 + column(row) as u64)));
        }
        Ok(())
    })?;
    Ok(found)
}
