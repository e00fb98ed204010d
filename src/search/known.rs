//! The problems that need no search.

use super::work::Known;
use crate::{Board, Cell, Error, Problem, completions, problem::lines::gcd};

/// The solutions, in reading order, if they are known at once. Engines may rely on what this rules
/// out: the given queens can stand, at least one is to be added, and the board has a line for each.
pub(super) fn known(problem: &Problem) -> Result<Option<Known>, Error> {
    Error::check_limit("the number of queens", problem.queens(), Problem::MAX_QUEENS)?;
    let solutions = if is_overfull(problem) || problem.check_given().is_err() {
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

fn is_overfull(problem: &Problem) -> bool {
    let room = match problem.shape().flat() {
        // Pólya's theorem. With a queen on every row, column and diagonal, the numbers of each kind
        // of line, and their squares, have known sums; these clash if 2 or 3 divides the side.
        Some((rows, columns)) if problem.is_torus() && rows == columns && gcd(rows, 6) > 1 => {
            rows as u64 - 1
        }
        // A torus has this many diagonals each way.
        Some((rows, columns)) if problem.is_torus() => gcd(rows, columns) as u64,
        _ => problem.shape().capacity(),
    };
    problem.queens() > room
}

fn from_table(problem: &Problem) -> Vec<Vec<Cell>> {
    let board = |cells: &[Cell]| cells.iter().filter_map(|cell| cell.square()).collect::<Board>();
    let found = completions(board(problem.given())).with_blocked(board(problem.blocked()));
    found.iter().map(|solution| Problem::from(solution.board()).given().to_vec()).collect()
}
