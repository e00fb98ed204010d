//! The library's suite of positions, tried on a solver that is written in Python.

use std::{borrow::Borrow, sync::mpsc};

use chessqueens::{
    Cell, Error,
    check::{Answer, Attacks, Finding, Question, Selection, Suite},
};
use pyo3::{exceptions::PyException, prelude::*};

use crate::{
    arguments::{Object, Optional, choice, is_integer, natural, type_error, value_error},
    board, cells,
    job::{Job, breathe, exception},
    problem::Problem,
};

const QUESTIONS: [(&str, Question); 3] =
    [("solutions", Question::Solutions), ("one", Question::One), ("count", Question::Count)];

/// Up to so many cells, our own answers are too quick to need a thread of their own.
const FEW_CELLS: u64 = 64;

/// What the solver returned, and what it raised instead, if anything.
struct Reply(Answer, Option<PyErr>);

impl Borrow<Answer> for Reply {
    fn borrow(&self) -> &Answer {
        &self.0
    }
}

/// Why the check ends without a verdict.
struct Stop(PyErr);

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(exception(error))
    }
}

type Verdict = Result<Option<Finding<Reply>>, Stop>;

/// The heart of `cross_check`: the number of positions tried and, if the solver is wrong, the
/// report and what it raised.
#[pyfunction]
pub fn first_fault(
    solver: &Object,
    problem: &Problem,
    answer: &str,
    sample: Optional,
    seed: &Object,
    attacks: bool,
    timeout: Optional,
) -> PyResult<(u64, Option<String>, Option<PyErr>)> {
    let py = solver.py();
    if !solver.is_callable() {
        return Err(type_error(solver, "the solver must be callable"));
    }
    let question = choice(answer, "the answer", &QUESTIONS)?;
    let sample = sample.map(|size| natural(size, "the sample's size")).transpose()?;
    let selection = sample
        .map_or(Selection::all(), Selection::sample)
        .with_seed(natural(seed, "the seed")?)
        .with_attacks(if attacks { Attacks::Any } else { Attacks::None });

    let job = Job::new(timeout, None, None)?;
    let suite = problem.ask(py, &job, move |problem, control| {
        Suite::new(problem, selection, control).map_err(|error| match error {
            Error::PastLimit(cause) if sample.is_none() => {
                Error::PastLimit(format!("{cause}; try a sample, such as sample=500"))
            }
            error => error,
        })
    })?;
    let len = suite.len();
    if len == 0 {
        return Err(value_error("no position is selected"));
    }

    let solver = Solver { function: solver, problem, question, job: &job };
    let Some(finding) = solver.judge(suite)? else { return Ok((len, None, None)) };
    let position = solver.argument(finding.problem.given())?;
    let report = format!("{finding}\nrepeat:   solver({position})");
    Ok((finding.checked, Some(report), finding.reply.1))
}

fn smallest_fault(
    suite: &Suite,
    question: Question,
    mut ask: impl FnMut(&[Cell]) -> Result<Reply, Stop>,
) -> Verdict {
    let first = suite.first_fault(question, &mut ask)?;
    first.map(|finding| suite.shrink(finding, &mut ask)).transpose()
}

struct Solver<'a, 'py> {
    function: &'a Object<'py>,
    problem: &'a Problem,
    question: Question,
    job: &'a Job,
}

impl<'py> Solver<'_, 'py> {
    /// The solver always runs on the caller's thread.
    fn judge(&self, suite: Suite) -> PyResult<Option<Finding<Reply>>> {
        enum Message {
            Position(Vec<Cell>),
            Verdict(Box<Verdict>),
        }
        let (py, question) = (self.function.py(), self.question);
        if self.problem.0.shape().cell_count() <= FEW_CELLS {
            let mut steps = 0;
            let verdict = smallest_fault(&suite, question, |queens| {
                steps += 1;
                breathe(py, steps).and_then(|()| self.ask(queens)).map_err(Stop)
            });
            return verdict.map_err(|stop| stop.0);
        }
        let ((tell, mut told), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        self.job.spawn(move |_| {
            // Sending fails only once nobody waits for the verdict.
            let verdict = smallest_fault(&suite, question, |queens| {
                let _ = tell.send(Message::Position(queens.to_vec()));
                Ok(replies.recv().or(Err(Error::Cancelled))?)
            });
            let _ = tell.send(Message::Verdict(verdict.into()));
        })?;
        loop {
            match self.job.wait(py, &mut told)? {
                Message::Position(queens) => drop(reply.send(self.ask(&queens)?)),
                Message::Verdict(verdict) => return verdict.map_err(|stop| stop.0),
            }
        }
    }

    /// A new list each time, so that the solver may change it.
    fn argument(&self, queens: &[Cell]) -> PyResult<Object<'py>> {
        let shape = self.problem.0.shape();
        Ok(cells::tuples(self.function.py(), queens.iter().copied(), shape)?.to_list().into_any())
    }

    /// An `Exception` is the solver's fault. Others, such as `KeyboardInterrupt`, end the check.
    fn ask(&self, queens: &[Cell]) -> PyResult<Reply> {
        let py = self.function.py();
        self.job.attend(py)?;
        match self.answer(queens) {
            Ok(answer) => Ok(Reply(answer, None)),
            Err(Failure::Raised(error)) if error.is_instance_of::<PyException>(py) => {
                Ok(Reply(Answer::Failed(format!("it raised {error}")), Some(error)))
            }
            Err(Failure::Unreadable(error)) if error.is_instance_of::<PyException>(py) => {
                let reason = format!("its answer cannot be read: {}", error.value(py));
                Ok(Reply(Answer::Failed(reason), Some(error)))
            }
            Err(Failure::Raised(error) | Failure::Unreadable(error) | Failure::Ours(error)) => {
                Err(error)
            }
        }
    }

    fn answer(&self, queens: &[Cell]) -> Result<Answer, Failure> {
        let argument = self.argument(queens).map_err(Failure::Ours)?;
        let returned = self.function.call1((argument,)).map_err(Failure::Raised)?;
        Ok(match self.question {
            Question::Count => {
                Answer::Count(natural(&returned, "a count").map_err(Failure::Unreadable)?)
            }
            Question::One if returned.is_none() => Answer::Solutions(Vec::new()),
            Question::One => Answer::Solutions(vec![self.placement(&returned)?]),
            _ => self.solutions(queens, &returned)?,
        })
    }

    fn placement(&self, value: &Object) -> Result<Vec<Cell>, Failure> {
        board::queens(value, self.problem.0.shape()).map_err(Failure::Unreadable)
    }

    fn solutions(&self, queens: &[Cell], returned: &Object) -> Result<Answer, Failure> {
        /// From so many placements on, each doubling is a time to ask whether they will ever end.
        const MANY: usize = 1 << 10;
        let py = returned.py();
        if returned.is_none()
            || !returned.hasattr("__iter__").unwrap_or(true) && is_integer(returned)
        {
            let rule =
                "without answer='one' or answer='count', it must be an iterable of placements";
            return Err(Failure::Unreadable(type_error(returned, rule)));
        }
        let mut solutions = Vec::new();
        for placement in returned.try_iter().map_err(Failure::Unreadable)? {
            solutions.push(self.placement(&placement.map_err(Failure::Raised)?)?);
            let len = solutions.len();
            breathe(py, len).map_err(Failure::Ours)?;
            self.job.control.check().map_err(|error| Failure::Ours(exception(error)))?;
            if len >= MANY && len.is_power_of_two() && self.has_fewer(queens, len as u128 / 2)? {
                return Ok(Answer::Failed(format!("it was stopped after {len} placements")));
            }
        }
        Ok(Answer::Solutions(solutions))
    }

    fn has_fewer(&self, queens: &[Cell], solutions: u128) -> Result<bool, Failure> {
        let queens = queens.to_vec();
        let count = self.problem.ask(self.function.py(), self.job, move |problem, control| {
            let control = control.clone().with_limit(solutions).on_remark(|_| {});
            problem.clone().with_given(queens)?.count(&control)
        });
        Ok(count.map_err(Failure::Ours)? < solutions)
    }
}

/// Where an exception came from.
enum Failure {
    Raised(PyErr),
    Unreadable(PyErr),
    Ours(PyErr),
}
