//! One answer, compared with ours.

use std::{borrow::Borrow, fmt, ops::ControlFlow};

use super::{
    answer::{Answer, Question},
    verifier::{Verdict, Verifier},
};
use crate::{Base, Cell, Control, Error, Fault, Problem, render::Renderer};

/// The most defects, and the most right solutions, that a finding keeps.
const KEPT: usize = 3;

/// One thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defect {
    /// The solver gave no answer to the question, for this reason.
    Failed(String),
    /// This placement is no solution.
    Invalid(Vec<Cell>, Fault),
    /// This solution leaves out that queen of the position.
    Extra(Vec<Cell>, Cell),
    /// This solution came before or, if the problem is unique, one of its class did.
    Repeated(Vec<Cell>),
    /// This solution did not come.
    Missing(Vec<Cell>),
    /// The solver gave this count, or this many solutions where one was asked for.
    WrongCount(u128),
}

/// A position that a solver gets wrong. It displays as a report of a few lines.
///
/// `R` is what the solver returned: an [`Answer`], or a type of yours that lends one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<R = Answer> {
    /// The problem, whose given queens are the position.
    pub problem: Problem,
    /// What was asked.
    pub question: Question,
    /// How many of the suite's positions were checked, up to and including the first wrong one.
    pub checked: u64,
    /// The right number of solutions, unless the question was for one.
    pub count: Option<u128>,
    /// The first few right solutions; at most one if the question was for one.
    pub solutions: Vec<Vec<Cell>>,
    /// What the solver returned.
    pub reply: R,
    /// The first few defects; never none.
    pub defects: Vec<Defect>,
    /// How many more defects there are.
    pub further_defects: u128,
}

impl<R: Borrow<Answer>> Finding<R> {
    /// Compares `reply` with the right answer to `problem`.
    pub(super) fn of(
        problem: Problem,
        question: Question,
        checked: u64,
        reply: R,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let count = (question != Question::One).then(|| problem.count(control)).transpose()?;
        let Defects { first, further } = compare(&problem, count, question, &reply, control)?;
        if first.is_empty() {
            return Ok(None);
        }
        let mut solutions = Vec::new();
        let shown = count.map_or(1, |count| count.min(KEPT as u128));
        problem.for_each(&control.clone().with_limit(shown), |solution| {
            solutions.push(solution.to_vec());
            ControlFlow::Continue(())
        })?;
        let (defects, further_defects) = (first, further);
        Ok(Some(Self {
            problem,
            question,
            checked,
            count,
            solutions,
            reply,
            defects,
            further_defects,
        }))
    }

    /// The report, with the coordinates of more than two dimensions counted from `base`.
    pub fn describe(&self, base: Base) -> String {
        let names = |cells: &[Cell]| names(&self.problem, cells, base);
        let position = names(self.problem.given());
        let expected = match (self.count, self.solutions.first()) {
            (_, None) => "no solution".into(),
            (Some(1), Some(only)) => format!("1 solution, {}", names(only)),
            (Some(count), Some(first)) => format!("{count} solutions, such as {}", names(first)),
            (None, Some(one)) => format!("a solution, such as {}", names(one)),
        };
        let got = match self.reply.borrow() {
            Answer::Solutions(solutions) => match solutions.len() {
                0 => "no solution".into(),
                1 => "1 solution".into(),
                count => format!("{count} solutions"),
            },
            Answer::Count(count) => format!("the count {count}"),
            Answer::Failed(_) => "no answer".into(),
        };
        let mut lines = vec![("position", position), ("expected", expected), ("got", got)];
        lines.extend(self.defects.iter().map(|defect| self.line(defect, base)));
        if self.further_defects > 0 {
            lines.push(("and", format!("{} more", self.further_defects)));
        }
        let line = |(label, text)| format!("{:<10}{text}", format!("{label}:"));
        lines.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn line(&self, defect: &Defect, base: Base) -> (&'static str, String) {
        let shape = self.problem.shape();
        let names = |cells: &[Cell]| names(&self.problem, cells, base);
        match defect {
            Defect::Failed(reason) => ("fault", reason.clone()),
            Defect::Invalid(queens, fault) => {
                ("invalid", format!("{}: {}", names(queens), fault.describe(shape, base)))
            }
            Defect::Extra(queens, left_out) => {
                ("extra", format!("{} lacks {}", names(queens), shape.name(*left_out, base)))
            }
            Defect::Repeated(queens) => ("repeated", names(queens)),
            Defect::Missing(queens) => ("missing", names(queens)),
            Defect::WrongCount(_) if self.question == Question::One => {
                ("fault", "only one was asked for".into())
            }
            Defect::WrongCount(_) => ("fault", "the count is wrong".into()),
        }
    }
}

impl<R: Borrow<Answer>> fmt::Display for Finding<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Base::Zero))
    }
}

fn names(problem: &Problem, cells: &[Cell], base: Base) -> String {
    const MOST_NAMED: usize = 64;
    let named = cells.len().min(MOST_NAMED);
    let mut first = cells[..named].to_vec();
    first.sort_unstable();
    let names = Renderer::new(problem).with_base(base).names(&first);
    match cells.len() - named {
        0 if named == 0 => "the empty board".into(),
        0 => names,
        rest => format!("{names} and {rest} more"),
    }
}

#[derive(Default)]
struct Defects {
    first: Vec<Defect>,
    further: u128,
}

impl Defects {
    fn add(&mut self, defect: Defect) {
        if self.first.len() < KEPT { self.first.push(defect) } else { self.further += 1 }
    }
}

/// `count` is the right number of solutions, unless the question is for one.
fn compare(
    problem: &Problem,
    count: Option<u128>,
    question: Question,
    reply: &impl Borrow<Answer>,
    control: &Control,
) -> Result<Defects, Error> {
    let defect = match (reply.borrow(), question) {
        (Answer::Solutions(listed), _) => return compare_list(problem, count, listed, control),
        (&Answer::Count(stated), Question::Count) => {
            (Some(stated) != count).then_some(Defect::WrongCount(stated))
        }
        (Answer::Count(_), _) => Some(Defect::Failed("it gave a count, not solutions".into())),
        (Answer::Failed(reason), _) => Some(Defect::Failed(reason.clone())),
    };
    Ok(Defects { first: Vec::from_iter(defect), further: 0 })
}

fn compare_list(
    problem: &Problem,
    count: Option<u128>,
    listed: &[Vec<Cell>],
    control: &Control,
) -> Result<Defects, Error> {
    let (mut defects, mut valid) = (Defects::default(), 0);
    let mut verifier = Verifier::new(problem, control)?;
    for (line, queens) in (1..).zip(listed) {
        match verifier.judge(line, queens)? {
            Verdict::Valid => valid += 1,
            Verdict::Duplicate(_) => defects.add(Defect::Repeated(queens.clone())),
            Verdict::Invalid(Fault::GivenLeftOut(queen)) => {
                defects.add(Defect::Extra(queens.clone(), queen));
            }
            Verdict::Invalid(fault) => defects.add(Defect::Invalid(queens.clone(), fault)),
        }
    }
    match count {
        Some(count) if valid < count => {
            let seen = verifier.for_each_missing(|solution| {
                defects.add(Defect::Missing(solution.to_vec()));
                if defects.further > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            defects.further += count - valid - seen;
        }
        None if valid > 1 => defects.add(Defect::WrongCount(listed.len() as u128)),
        // A valid solution proves itself, so only the claim that there is none needs a search.
        None if listed.is_empty() => {
            defects.first.extend(problem.find(control)?.map(Defect::Missing));
        }
        _ => {}
    }
    Ok(defects)
}
