//! The cross-check as one line of a test.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{
    answer::{Answer, IntoAnswer},
    selection::Selection,
    suite::Suite,
};
use crate::{Board, Cell, Control, Error, Problem, Shape};

/// Asserts that `solver` is right on [all](Selection::all) positions of the chessboard, attacking
/// queens included. Its [return type](IntoAnswer) tells what it answers.
///
/// # Panics
///
/// If the solver is wrong or panics, with the smallest such position and what is wrong there.
#[track_caller]
pub fn cross_check<A: IntoAnswer>(mut solver: impl FnMut(Board) -> A) {
    cross_check_on(&Problem::new(Shape::chessboard()), Selection::all(), |queens| {
        solver(queens.iter().filter_map(|queen| queen.square()).collect())
    });
}

/// As [`cross_check`], on a selection of any problem's positions.
///
/// ```
/// use chessqueens::check::{Selection, cross_check_on};
/// use chessqueens::{Cell, Control, Problem};
///
/// let problem = Problem::new("10x12".parse()?);
/// let my_solver = |queens: &[Cell]| -> Option<Vec<Cell>> {
///     // Your solver here.
/// #   problem.clone().with_given(queens.to_vec()).unwrap().find(&Control::new()).unwrap()
/// };
/// cross_check_on(&problem, Selection::sample(200), my_solver);
/// # Ok::<(), chessqueens::Error>(())
/// ```
///
/// # Panics
///
/// As [`cross_check`], and if there is no position to try or the problem is past a limit.
#[track_caller]
pub fn cross_check_on<A: IntoAnswer>(
    problem: &Problem,
    selection: Selection,
    mut solver: impl FnMut(&[Cell]) -> A,
) {
    let mut ask = |queens: &[Cell]| -> Result<Answer, Error> {
        let answer = catch_unwind(AssertUnwindSafe(|| solver(queens).into_answer()));
        Ok(answer.unwrap_or_else(|panic| {
            let literal = panic.downcast_ref::<&str>().copied();
            let message = literal.or(panic.downcast_ref::<String>().map(String::as_str));
            Answer::Failed(format!("it panicked: {}", message.unwrap_or("no message")))
        }))
    };
    let outcome = Suite::new(problem, selection, &Control::new()).and_then(|suite| {
        if suite.is_empty() {
            return Err(Error::Invalid("no position is selected".into()));
        }
        let first = suite.first_fault(A::QUESTION, &mut ask)?;
        first.map(|finding| suite.shrink(finding, &mut ask)).transpose()
    });
    match outcome {
        Ok(None) => {}
        Ok(Some(finding)) => panic!("the solver is wrong\n{finding}"),
        Err(error) => panic!("cannot cross-check: {error}"),
    }
}
