//! A file for each command: its arguments, and what it prints.

pub mod assemble;
pub mod count;
pub mod hint;
pub mod manual;
pub mod max;
pub mod merge;
pub mod selfcheck;
pub mod solve;
pub mod verify;

use std::ops::ControlFlow;

use chessqueens::{Cell, Error};

use crate::failure::Failure;

/// A visitor of the library's listings.
type Visit<'a> = &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>;

/// Runs `list` with a visitor that may fail. Its failure ends the listing, and is the outer error.
fn try_listing(
    list: impl FnOnce(Visit) -> Result<u128, Error>,
    mut visit: impl FnMut(&[Cell]) -> Result<(), Failure>,
) -> Result<Result<u128, Error>, Failure> {
    let mut outcome = Ok(());
    let listed = list(&mut |placement| {
        outcome = visit(placement);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome.map(|()| listed)
}
