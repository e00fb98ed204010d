//! A solution without search, by the classic rule: knight's moves through the odd columns and then
//! the even ones, mended where the side leaves 2 or 3 modulo 6.

use crate::{Cell, Problem};

/// A solution of `problem`, if the pattern holds one. `None` proves nothing.
pub(crate) fn find(problem: &Problem) -> Option<Vec<Cell>> {
    let (height, width) = problem.shape().plane()?;
    let side = height.min(width);
    if side < 4 || problem.is_torus() {
        return None;
    }
    let mut spare = problem.queens() - problem.given().len() as u64;
    let mut given = problem.given().iter().peekable();
    let cells =
        (0..).zip(columns(side)).map(|(row, column)| Cell(row * width as u64 + column as u64));
    let solution: Vec<Cell> = cells
        .filter(|cell| {
            let is_given = given.next_if_eq(&cell).is_some();
            let is_added = !is_given && spare > 0 && !problem.is_blocked(*cell);
            spare -= u64::from(is_added);
            is_given || is_added
        })
        .collect();
    (solution.len() as u64 == problem.queens()).then_some(solution)
}

fn columns(side: usize) -> impl Iterator<Item = u32> {
    let every_other = |first| (first..side as u32).step_by(2).collect::<Vec<_>>();
    let (mut odd, mut even) = (every_other(1), every_other(0));
    match side % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    odd.into_iter().chain(even)
}

#[cfg(test)]
mod tests {
    use crate::{Problem, Shape};

    #[test]
    fn the_rule_solves_every_empty_board_from_four() {
        for side in 4..200 {
            for (sides, fewer) in [([side, side], 0), ([side + 3, side], 0), ([side, side + 1], 2)]
            {
                let problem =
                    Problem::new(Shape::new(&sides).unwrap()).with_queens(side as u64 - fewer);
                assert_eq!(problem.check(&super::find(&problem).unwrap()), Ok(()), "{sides:?}");
            }
        }
    }
}
