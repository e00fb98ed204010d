//! Checks the 10×10 table against backtracking, with no allocator.
//!
//! It prints and exits through semihosting. A mismatch panics, which exits with status 1.

#![no_std]
#![no_main]

use chessqueens::Table;
use cortex_m as _; // Provides the critical section that printing needs.
use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;

static TEN: Table = include!(concat!(env!("OUT_DIR"), "/ten.rs"));

const SIDE: usize = 10;

#[entry]
fn main() -> ! {
    check(&[]);
    let mut positions = 1;
    for first in 0..SIDE * SIDE {
        check(&[first]);
        // Some of these attack each other, repeat a cell, or are off the board.
        check(&[first, first * 37 % 103]);
        check(&[first, first * 37 % 103, first * 61 % 101]);
        positions += 3;
    }
    let solutions = TEN.completions(&[]).len();
    hprintln!(
        "{} solutions; the table agrees with backtracking on {} positions",
        solutions,
        positions
    );

    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

fn check(queens: &[usize]) {
    let found = TEN.completions(queens);
    let (mut listed, mut count) = (found.iter(), 0);
    if queens.iter().all(|&queen| queen < SIDE * SIDE) {
        backtrack(queens, &mut [0; SIDE], 0, &mut |expected| {
            let is_next = listed.next().is_some_and(|solution| solution.cells().eq(expected));
            assert!(is_next, "mismatch on {queens:?}");
            count += 1;
        });
    }
    assert!(listed.next().is_none() && found.len() == count, "mismatch on {queens:?}");
}

/// Fills `cells` from `row` on, in every way that attacks no other queen, the `given` ones included.
fn backtrack(
    given: &[usize],
    cells: &mut [usize; SIDE],
    row: usize,
    visit: &mut impl FnMut([usize; SIDE]),
) {
    if row == SIDE {
        return visit(*cells);
    }
    for cell in row * SIDE..(row + 1) * SIDE {
        if given.iter().chain(&cells[..row]).all(|&queen| queen == cell || !attacks(queen, cell)) {
            cells[row] = cell;
            backtrack(given, cells, row + 1, visit);
        }
    }
}

fn attacks(a: usize, b: usize) -> bool {
    let (rows, columns) = ((a / SIDE).abs_diff(b / SIDE), (a % SIDE).abs_diff(b % SIDE));
    rows == 0 || columns == 0 || rows == columns
}
