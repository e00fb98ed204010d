#![cfg_attr(feature = "std", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "std"), doc = "Eight queens by table lookup: start at [`completions`].")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod board;
mod integrations;
mod kernel;
pub mod oracle;
mod table;
pub mod tables;

#[cfg(feature = "std")]
pub mod check;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
pub mod notation;
#[cfg(feature = "std")]
mod problem;
#[cfg(feature = "std")]
pub mod render;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "std")]
mod store;
#[cfg(feature = "std")]
mod tabulate;

pub use board::{Board, Square, SquareError, Squares, Symmetry};
#[cfg(feature = "alloc")]
pub use table::solveboard;
pub use table::{
    Completions, Identity, NoCompletion, Solution, Solutions, completions, count_each, identify,
    nearest, scan, try_completions,
};
pub use tables::table::Table;
#[cfg(feature = "std")]
pub use {
    check::verifier::{Verdict, Verifier},
    error::Error,
    problem::{Base, Cell, Fault, Problem, Shape},
    search::{Control, Hint, Listing, Maximum, Puzzle, RandomSolutions},
    store::{catalog::Catalog, checkpoint},
    tabulate::{CName, OwnedTable},
};
