//! Complete eight queens by table lookup, and solve, count and check queens on any board in any
//! dimension. The manual is in the package's `README.md` and `docs` folder.
//!
//! ```
//! use chessqueens::{Board, completions};
//!
//! let board: Board = "b4 d5".parse()?;
//! let found = completions(board);
//! assert_eq!(found.len(), 2);
//! assert_eq!(found.forced(), "b4 d5 e8".parse()?);
//! # Ok::<(), chessqueens::SquareError>(())
//! ```
//!
#![doc = include_str!("../docs/nauck.svg")]
//!
//! | feature | adds |
//! | --- | --- |
//! | none | the `no_std` table: start at [`completions`] |
//! | `compact` | the small layout of the table, on any target |
//! | `alloc` | `solveboard`, the contest's signature |
//! | `std` | the general solver: start at `Problem` |
//! | `rayon` | threads for the general solver |
//! | `serde`, `defmt` | their traits, for the table's types |
//! | `cli` (default) | the `queens` program, with `std` and `rayon` |

// Each gated item shows its feature. That needs a nightly rustdoc, which docs.rs has.
#![cfg_attr(docsrs, feature(doc_cfg))]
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

/// Runs the README's examples. Its links are to files, so it cannot be the crate's page.
#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../README.md")]
struct Readme;
