//! Cross-checking other solvers: the library, `--each`, `cases` and `judge`.
#![cfg(feature = "std")]

#[cfg(feature = "cli")]
mod each;
#[cfg(feature = "cli")]
mod judge;
mod library;
#[cfg(all(feature = "cli", unix))]
mod processes;
#[cfg(feature = "cli")]
mod run;
