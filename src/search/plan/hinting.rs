//! The engine for a hint.

use super::{listing, plane, whole::total};
use crate::{
    Error, Problem,
    search::{
        hint::Hint,
        runtime::{self, Halt, Tally, Watch},
        settled,
    },
};

/// How many solutions of `problem`, which is not unique, use each cell.
pub(crate) fn hint(problem: &Problem, watch: &Watch) -> Result<Hint, Halt> {
    let cells = problem.shape().cell_count();
    let bytes = cells * size_of::<u64>() as u64;
    watch.check_memory("the hint's counts", 2 * bytes)?;
    if problem.is_torus() && problem.is_bare() {
        return on_empty_torus(problem, watch);
    }
    if problem.is_full()
        && settled::solutions(problem, watch)?.is_none()
        && let Some(hint) = plane::hint(problem, watch)?
    {
        return Ok(hint);
    }
    let work = Tally(listing::list(problem, &watch.with_memory(watch.memory() - bytes))?);
    let (solutions, uses) = runtime::uses(&work, cells as usize, watch)?;
    Ok(Hint { solutions, uses })
}

/// Every cell is like every other.
fn on_empty_torus(problem: &Problem, watch: &Watch) -> Result<Hint, Halt> {
    let (solutions, cells) = (total(problem, watch)?, problem.shape().cell_count());
    let each = solutions.saturating_mul(problem.queens().into()) / u128::from(cells);
    Error::check_limit("the number of solutions on a cell", each, u64::MAX)?;
    Ok(Hint { solutions, uses: vec![each as u64; cells as usize] })
}
