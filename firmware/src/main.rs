//! Completes a position, then checks the table against the oracle, with no allocator.
//!
//! It prints and exits through semihosting. A mismatch panics, which exits with status 1.

#![no_std]
#![no_main]

use chessqueens::{Board, Solution, completions, nearest, oracle, scan};
use cortex_m as _; // Provides the critical section that printing needs.
use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;

/// Queens on b4 and d5.
const NAUCK: Board = Board::from_bits(1 << 25 | 1 << 35);

#[entry]
fn main() -> ! {
    for solution in completions(NAUCK) {
        hprintln!("{}", solution);
    }

    let mut positions = 0;
    oracle::for_each_position(|position| {
        check(position);
        positions += 1;
    });
    // Every possible rank too, which covers the entries for attacking queens.
    for rank in 0..8 {
        (0..256).for_each(|byte| check(Board::from_bits(byte << (8 * rank))));
    }
    hprintln!("the table agrees with the oracle on {} positions", positions);

    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

fn check(position: Board) {
    let found = completions(position);
    let mut listed = found.iter().map(|solution| solution.board());
    let mut count = 0;
    oracle::for_each_completion(position, Board::EMPTY, |expected| {
        assert_eq!(listed.next(), Some(expected), "mismatch on {position:?}");
        assert_eq!(
            found.get(count).map(Solution::board),
            Some(expected),
            "mismatch on {position:?}"
        );
        count += 1;
    });
    assert_eq!(found.len(), count, "mismatch on {position:?}");
    assert!(count == 0 || nearest(position) == found, "mismatch on {position:?}");
    assert!(scan(position).eq(found), "mismatch on {position:?}");
}
