//! Checks a home-made solver on every position: `cargo run --release --example cross_check`.
//!
//! Delete a line of `is_safe` to see a report. In your own crate, `main` would be a `#[test]`.

use chessqueens::{Board, Square, check::cross_check};

fn is_safe(square: Square, queen: Square) -> bool {
    square.file() != queen.file()
        && square.rank() != queen.rank()
        && square.file() + queen.rank() != queen.file() + square.rank()
        && square.file() + square.rank() != queen.file() + queen.rank()
}

/// Every way to give each rank from `rank` up a queen. A given one is its rank's only choice.
fn complete(queens: Board, rank: u8) -> Vec<Board> {
    if rank == 8 {
        return vec![queens];
    }
    (0..8)
        .filter_map(|file| Square::new(file, rank))
        .filter(|&square| queens.without(square).iter().all(|queen| is_safe(square, queen)))
        .flat_map(|square| complete(queens.with(square), rank + 1))
        .collect()
}

fn main() {
    cross_check(|board| complete(board, 0));
    println!("right on every position");
}
