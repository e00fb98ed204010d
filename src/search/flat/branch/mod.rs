//! Exact search on any flat board.
//!
//! It always decides the row or column with the fewest open cells, favouring those that have often
//! run empty before. A position is dead once fewer rows, or columns, are open than queens are left.

mod masks;
mod narrow;
mod position;
mod share;
mod symmetric;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod wide;

use super::remainder::Remainder;
use crate::{
    Cell,
    problem::group::Motion,
    search::{
        run,
        watch::{Halt, Watch},
        work::{Count, List},
    },
};
use narrow::Narrow;
use symmetric::Symmetric;
use tree::Tree;
use wide::Wide;

/// Evaluates `$body` with `$root` bound to the remainder in the form of position that suits it.
macro_rules! with_root {
    ($remainder:ident, $watch:ident, |$root:ident| $body:expr) => {{
        // An oblong torus is short of diagonals before rows, and only `Wide` counts diagonals.
        let is_oblong_torus = $remainder.period.is_some() && $remainder.height != $remainder.width;
        match $remainder.height.max($remainder.width) {
            side if side > 64 || is_oblong_torus => {
                let $root = Wide::new($remainder, $watch)?;
                $body
            }
            ..=16 => {
                let $root = Narrow::<u32, 16>::new($remainder);
                $body
            }
            ..=32 => {
                let $root = Narrow::<u32, 32>::new($remainder);
                $body
            }
            ..=48 => {
                let $root = Narrow::<u64, 48>::new($remainder);
                $body
            }
            _ => {
                let $root = Narrow::<u64, 64>::new($remainder);
                $body
            }
        }
    }};
}

pub(crate) fn count<'a>(
    remainder: &Remainder<'a>,
    watch: &Watch,
) -> Result<Box<dyn Count + 'a>, Halt> {
    let given = remainder.problem.given();
    with_root!(remainder, watch, |root| Ok(Box::new(Tree::new(root, given).for_counting(watch)?)))
}

/// Counts the solutions that `motion`, a symmetry of the problem, maps to themselves.
pub(crate) fn count_kept_by<'a>(
    remainder: &Remainder<'a>,
    motion: Motion,
    watch: &Watch,
) -> Result<Box<dyn Count + 'a>, Halt> {
    let given = remainder.problem.given();
    with_root!(remainder, watch, |inner| {
        Ok(Box::new(
            Tree::new(Symmetric::new(inner, remainder, motion), given).for_counting(watch)?,
        ))
    })
}

/// Lists every solution, from the one that `first` finds. The limits are checked before it runs.
pub(crate) fn list<'a>(
    remainder: &Remainder<'a>,
    watch: &Watch,
    first: impl FnOnce() -> Result<Option<Vec<Cell>>, Halt>,
) -> Result<Option<Box<dyn List + 'a>>, Halt> {
    let given = remainder.problem.given();
    with_root!(remainder, watch, |root| {
        let Some(first) = first()? else { return Ok(None) };
        Ok(Some(Box::new(Tree::new(root, given).for_listing(&first, watch)?)))
    })
}

/// One solution, or the proof that there is none. If a short search settles nothing, `shortcut` has
/// its chance before the long one.
pub(crate) fn find(
    remainder: &Remainder,
    watch: &Watch,
    shortcut: impl FnOnce() -> Result<Option<Vec<Cell>>, Halt>,
) -> Result<Option<Vec<Cell>>, Halt> {
    with_root!(remainder, watch, |root| {
        let mut tree = Tree::new(root, remainder.problem.given());
        if let Some(answer) = tree.try_finding(watch)? {
            return Ok(answer);
        }
        match shortcut()? {
            Some(solution) => Ok(Some(solution)),
            None => run::first(&tree.for_listing(&[], watch)?, watch),
        }
    })
}
