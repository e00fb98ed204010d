//! The one place that picks an engine.

use super::{
    halves, run,
    watch::{Halt, Watch},
    work::{Count, Known, List, Tally},
};
use crate::{Board, Cell, Error, Problem, completions};

/// The work that counts the solutions of `problem`, or their classes if it is unique.
pub(crate) fn count<'a>(problem: &'a Problem, watch: &Watch) -> Result<Box<dyn Count + 'a>, Halt> {
    if let Some((rows, columns)) = problem.shape().flat()
        && rows == columns
        && halves::SIDES.contains(&rows)
        && problem.is_full()
        && problem.is_bare()
        && !problem.is_torus()
        && !problem.is_unique()
    {
        return Ok(halves::count(rows, watch));
    }
    Ok(Box::new(Tally(list(problem, watch)?)))
}

/// The work that lists the solutions of `problem`, or their representatives if it is unique.
pub(crate) fn list<'a>(problem: &'a Problem, _watch: &Watch) -> Result<Box<dyn List + 'a>, Halt> {
    if let Some(known) = known(problem)? {
        return Ok(Box::new(known));
    }
    Err(Error::PastLimit(format!("no engine searches the {} board", problem.shape())).into())
}

/// One solution of `problem`, by the quickest way.
pub(crate) fn find(problem: &Problem, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
    run::first(&*list(problem, watch)?, watch)
}

/// The solutions, where they need no search. Engines may rely on what this rules out: the given
/// queens can stand, at least one queen is to be added, and the board has a line for each.
fn known(problem: &Problem) -> Result<Option<Known>, Error> {
    Error::check_limit("the number of queens", problem.queens(), Problem::MAX_QUEENS)?;
    let solutions =
        if problem.queens() > problem.shape().capacity() || problem.check_given().is_err() {
            Vec::new()
        } else if problem.given().len() as u64 == problem.queens() {
            vec![problem.given().to_vec()]
        } else if problem.shape().sides() == [8, 8] && problem.is_full() && !problem.is_torus() {
            let board =
                |cells: &[Cell]| cells.iter().filter_map(|cell| cell.square()).collect::<Board>();
            let found = completions(board(problem.given())).with_blocked(board(problem.blocked()));
            found.iter().map(|solution| Problem::from(solution.board()).given().to_vec()).collect()
        } else {
            return Ok(None);
        };
    Ok(Some(Known(solutions)))
}
