//! Lists the completions of a position, with the symmetry class of each.
//!
//! `cargo run --example complete -- b4 d5`

use std::{env, process::ExitCode};

use chessqueens::{Board, identify, try_completions};

fn main() -> ExitCode {
    let names = env::args_os().skip(1).map(|name| name.to_string_lossy().into_owned());
    let board: Board = match names.collect::<Vec<_>>().join(" ").parse() {
        Ok(board) => board,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::from(2);
        }
    };
    match try_completions(board) {
        Ok(found) => {
            for identity in found.iter().filter_map(|solution| identify(solution.board())) {
                let (class, symmetry) = (identity.class(), identity.symmetry());
                println!("{}  class {class}, {symmetry:?}", identity.solution());
            }
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("no completion: {reason}");
            ExitCode::FAILURE
        }
    }
}
