//! A position with its solutions, as the JSON line of `cases` and `solve --each`.

use chessqueens::{Base, Cell, Control, Problem, render::json};
use serde::{Serialize, Serializer};

use crate::{
    args::RunArgs,
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    printer::{Format, try_listing},
    supervise,
};

#[derive(Serialize)]
struct Case<'a, Cells> {
    board: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<u8>,
    queens: Cells,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Cells>,
    count: usize,
    /// Only if a limit stopped the listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    solutions: Solutions<'a>,
}

/// Solutions end to end.
struct Solutions<'a> {
    problem: &'a Problem,
    base: Base,
    cells: &'a [Cell],
    count: usize,
}

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let queens = self.problem.queens() as usize;
        let solutions = (0..self.count).map(|place| &self.cells[place * queens..][..queens]);
        serializer
            .collect_seq(solutions.map(|one| json::cells(self.problem.shape(), self.base, one)))
    }
}

/// The count comes before the solutions, so they are held: within `memory`.
pub struct CasePrinter<'a> {
    pub control: Control,
    base: Base,
    limit: Option<u128>,
    memory: u64,
    console: &'a Console,
}

impl<'a> CasePrinter<'a> {
    pub fn new(base: Base, limit: Option<u128>, run: &RunArgs, console: &'a Console) -> Self {
        let control = supervise::control_for_series(run, console);
        let control = limit.into_iter().fold(control, Control::with_limit);
        Self { control, base, limit, memory: run.memory(), console }
    }

    pub fn print(&self, problem: &Problem) -> Result<(), Failure> {
        let (&Self { base, memory, .. }, mut held) = (self, Vec::new());
        let hold = |solution: &[Cell]| {
            // A vector that grows may have twice the room that it needs.
            if 2 * (size_of_val(&held[..]) + size_of_val(solution)) as u64 > memory {
                return Err(Failure::Refused(format!(
                    "the solutions of one position are past the memory budget of {memory} bytes"
                )));
            }
            held.extend_from_slice(solution);
            Ok(())
        };
        let count = try_listing(|visit| problem.for_each(&self.control, visit), hold)??;
        let cells = |cells| json::cells(problem.shape(), base, cells);
        Ok(self.console.print_json(&Case {
            board: problem.shape().sides(),
            base: (base == Base::One).then_some(1),
            queens: cells(problem.given()),
            blocked: (!problem.blocked().is_empty()).then(|| cells(problem.blocked())),
            count: count as usize,
            exact: (Some(count) == self.limit).then_some(false),
            solutions: Solutions { problem, base, cells: &held, count: count as usize },
        })?)
    }
}

pub fn solve_each(
    problems: &ProblemArgs,
    format: Format,
    limit: Option<u128>,
    run: &RunArgs,
    console: &Console,
) -> Result<(), Failure> {
    if format != Format::Json {
        return Err(Failure::Refused("--each prints JSON, and takes no other --format".into()));
    }
    let printer = CasePrinter::new(problems.base(), limit, run, console);
    problems.for_each_line(console, |problem| printer.print(problem))
}
