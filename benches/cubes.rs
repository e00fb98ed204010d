//! Counts the full placements of cubes and hypercubes: `cargo bench --bench cubes -- [FILTER]`.

mod common;

use chessqueens::{Control, Problem, Shape};
use common::{is_requested, report_in_y15};

/// The counts of Martin S. Pearson and Colin S. Pearson, queens.lyndenlea.info.
fn published(side: usize) -> u128 {
    match side {
        1 => 1,
        11 => 264,
        13 => 624,
        _ => 0,
    }
}

fn case(sides: &[usize], threads: usize, expected: u128, is_slow: bool) {
    let problem = Problem::new(Shape::new(sides).unwrap());
    let cores = if threads == 1 { "one thread" } else { "all cores" };
    let name = format!("{}, {cores}", problem.shape());
    if !is_slow || is_requested(&name) {
        let control = Control::new().with_threads(threads);
        let rounds = if is_slow || sides[0] < 13 { 1 } else { 5 };
        report_in_y15(&name, rounds, || assert_eq!(problem.count(&control), Ok(expected)));
    }
}

fn main() {
    for side in 1..=16 {
        case(&[side; 3], 1, published(side), side > 14);
    }
    for side in 13..=16 {
        case(&[side; 3], 0, published(side), side > 14);
    }
    for side in [11, 13] {
        case(&[side; 4], 1, 0, false);
    }
}
