//! The problems that need no search.

use super::{bounds, work::Known};
use crate::{Board, Cell, Error, Problem, completions};

/// The solutions, in reading order, if they are known at once. Engines may rely on what this rules
/// out: the given queens can stand, at least one is to be added, and the board has a line for each.
pub(super) fn known(problem: &Problem) -> Result<Option<Known>, Error> {
    Error::check_limit("the number of queens", problem.queens(), Problem::MAX_QUEENS)?;
    let is_overfull = problem.queens() > bounds::of_board(problem);
    let solutions = if is_overfull || problem.check_given().is_err() {
        Vec::new()
    } else if problem.given().len() as u64 == problem.queens() {
        vec![problem.given().to_vec()]
    } else if problem.shape().sides() == [8, 8] && problem.is_full() && !problem.is_torus() {
        from_table(problem)
    } else {
        return Ok(None);
    };
    Ok(Some(Known(solutions)))
}

fn from_table(problem: &Problem) -> Vec<Vec<Cell>> {
    let board = |cells: &[Cell]| cells.iter().filter_map(|cell| cell.square()).collect::<Board>();
    let found = completions(board(problem.given())).with_blocked(board(problem.blocked()));
    found.iter().map(|solution| Problem::from(solution.board()).given().to_vec()).collect()
}
