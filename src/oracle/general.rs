//! The tests' oracle for any small problem. It takes only plain data from a `Problem`, and works
//! out attacks and symmetries for itself.

use std::collections::BTreeSet;

use crate::{Cell, Problem, Shape};

/// Every list with one of `0..sizes[i]` in place `i`.
fn all_lists(sizes: &[usize]) -> Vec<Vec<usize>> {
    sizes.iter().fold(vec![vec![]], |lists, &size| {
        lists
            .iter()
            .flat_map(|list| (0..size).map(move |next| [&list[..], &[next]].concat()))
            .collect()
    })
}

/// The cells that a queen reaches by walking, one step at a time, in each direction.
pub fn attacked(shape: &Shape, is_torus: bool, queen: Cell) -> BTreeSet<Cell> {
    let sides = shape.sides();
    let mut reached = BTreeSet::new();
    for steps in all_lists(&vec![3; sides.len()]) {
        let mut point = shape.coordinates(queen);
        loop {
            for ((at, side), step) in point.iter_mut().zip(sides).zip(&steps) {
                *at = if is_torus {
                    (*at + side + step - 1) % side
                } else {
                    (*at + step).wrapping_sub(1)
                };
            }
            match shape.cell(&point) {
                Ok(cell) if cell != queen => reached.insert(cell),
                _ => break,
            };
        }
    }
    reached
}

/// Every solution in reading order; for a unique problem, the first of each class.
pub fn solutions(problem: &Problem) -> Vec<Vec<Cell>> {
    let shape = problem.shape();
    let attacks: Vec<_> =
        shape.cells().map(|cell| attacked(shape, problem.is_torus(), cell)).collect();
    let open: Vec<Cell> = shape.cells().filter(|cell| !problem.blocked().contains(cell)).collect();
    let mut found = Vec::new();
    extend(&mut Vec::new(), &open, problem, &attacks, &mut found);
    if problem.is_unique() {
        let symmetries = symmetries(problem);
        found.retain(|solution| {
            symmetries.iter().all(|symmetry| image(symmetry, solution) >= *solution)
        });
    }
    found
}

/// The most queens that fit, if the given ones can stand.
pub fn maximum(problem: &Problem) -> Option<u64> {
    let fits = |&queens: &u64| !solutions(&problem.clone().with_queens(queens)).is_empty();
    (problem.given().len() as u64..).take_while(fits).last()
}

fn extend(
    queens: &mut Vec<Cell>,
    open: &[Cell],
    problem: &Problem,
    attacks: &[BTreeSet<Cell>],
    found: &mut Vec<Vec<Cell>>,
) {
    let is_complete = queens.len() as u64 == problem.queens();
    let open = if is_complete { &[] } else { open };
    if !problem.given().iter().all(|given| queens.contains(given) || open.contains(given)) {
        return;
    }
    if is_complete {
        found.push(queens.clone());
    }
    for (place, &queen) in open.iter().enumerate() {
        let is_safe = |cell: &&Cell| !attacks[queen.index() as usize].contains(cell);
        let later: Vec<Cell> = open[place + 1..].iter().filter(is_safe).copied().collect();
        queens.push(queen);
        extend(queens, &later, problem, attacks, found);
        queens.pop();
    }
}

/// Each symmetry of the problem, as the image of every cell.
fn symmetries(problem: &Problem) -> Vec<Vec<Cell>> {
    let (shape, sides) = (problem.shape(), problem.shape().sides());
    let mut found = Vec::new();
    for axes in all_lists(&vec![sides.len(); sides.len()]) {
        let is_permutation =
            (0..sides.len()).all(|axis| axes.contains(&axis) && sides[axes[axis]] == sides[axis]);
        for flips in all_lists(&vec![2; sides.len()]).iter().filter(|_| is_permutation) {
            let moved = |cell| {
                let point = shape.coordinates(cell);
                let at = |axis: usize| {
                    [point[axes[axis]], sides[axis] - 1 - point[axes[axis]]][flips[axis]]
                };
                shape.cell(&(0..sides.len()).map(at).collect::<Vec<_>>()).unwrap()
            };
            found.push(shape.cells().map(moved).collect::<Vec<_>>());
        }
    }
    found.retain(|symmetry| {
        [problem.given(), problem.blocked()].iter().all(|cells| image(symmetry, cells) == *cells)
    });
    found
}

fn image(symmetry: &[Cell], cells: &[Cell]) -> Vec<Cell> {
    let mut image: Vec<Cell> = cells.iter().map(|cell| symmetry[cell.index() as usize]).collect();
    image.sort();
    image
}
