#![cfg_attr(feature = "std", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "std"), doc = "Eight queens by table lookup: start at [`completions`].")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod board;
pub mod oracle;
mod table;

pub use board::{Board, Square, SquareError, Squares, Symmetry};
#[cfg(feature = "alloc")]
pub use table::solveboard;
pub use table::{
    Completions, Identity, NoCompletion, Solution, Solutions, completions, identify, scan,
    try_completions,
};
