//! Plays the puzzle move by move, as a game with hints would: each move narrows the set.
//!
//! `cargo run --example game`

use chessqueens::{Board, Completions, SquareError};

fn main() -> Result<(), SquareError> {
    let holes: Board = "d4 e4 d5 e5".parse()?;
    let mut found = Completions::ALL.with_blocked(holes);
    println!("{} solutions avoid {holes}", found.len());

    while found.len() > 1 {
        // Of the squares still in doubt, the one that keeps the most solutions.
        let open = !(found.forced() | found.dead());
        let counts = found.counts();
        let best = open.iter().max_by_key(|square| counts[usize::from(square.code())]);
        let Some(best) = best else { break };
        found = found.with_queen(best);
        println!("{best}: {} left, forced: {}", found.len(), found.forced());
    }
    Ok(())
}
