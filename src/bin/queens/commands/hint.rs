use std::io::Write;

use chessqueens::{
    Cell, Control, Error, Problem,
    render::{Subject, json},
};
use clap::ValueEnum;
use serde::Serialize;

use super::solve::why_none;
use crate::{
    args::RunArgs,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
    printer, supervise,
};

/// Show how many completions use each square, the forced and dead squares, or what to take back
#[derive(clap::Args)]
#[command(mut_arg("unique", |unique| unique.hide(true)), after_help = "\
Examples:
  queens hint b4
  queens hint a1 b4 d5
  queens hint --board 10 --block e5 --format json
  queens hint d1 --format svg > heat.svg")]
pub struct Args {
    /// How to print the counts
    #[arg(long, value_name = "NAME", default_value = "board")]
    format: Format,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A labelled table, then the forced and the dead squares
    #[value(alias = "text")]
    Board,
    /// One JSON object
    Json,
    /// A heat map
    Svg,
}

pub fn run(args: &Args, mut console: &Console) -> Result<(), Failure> {
    if args.problem.unique {
        return Err(Failure::Refused(
            "hint counts every completion, so it does not take --unique".into(),
        ));
    }
    let control = supervise::control(&args.run, console);
    let (problem, base) = (args.problem.problem(console)?, args.problem.base());
    let hint = problem.hint(&control)?;
    let is_dead_end = hint.solutions() == 0;
    if is_dead_end {
        console.remark(&format!("no completion: {}", why_none(&problem, base)));
    }
    let take_back = if is_dead_end { way_out(&problem, &control, console)? } else { None };
    let (renderer, subject) = (console.renderer(&problem, base), Subject::Hint(&hint));
    let advice = take_back.as_ref().map(|queens| format!("take back: {}", renderer.names(queens)));
    let cells = take_back.as_ref().map(|queens| json::cells(problem.shape(), base, queens));
    let object =
        Object { hint: json::hint(&problem, base, &hint), take_back: is_dead_end.then_some(cells) };
    let drawn = match args.format {
        Format::Board => renderer.text(subject).map(|text| {
            write!(console, "{text}")?;
            advice.map_or(Ok(()), |advice| writeln!(console, "{advice}"))
        }),
        Format::Svg => renderer.svg(subject).map(|picture| {
            advice.inspect(|advice| console.remark(advice));
            write!(console, "{picture}")
        }),
        Format::Json => Ok(console.print_json(&object)),
    };
    drawn.unwrap_or_else(|_| {
        printer::remark_too_large(&problem, "json", console);
        console.print_json(&object)
    })?;
    Ok(console.summarise(&counted(hint.solutions(), "completion"))?)
}

#[derive(Serialize)]
struct Object<Hint, Cells> {
    #[serde(flatten)]
    hint: Hint,
    /// Only a dead end has it, and it is null if no way out is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    take_back: Option<Option<Cells>>,
}

/// The fewest queens to take back. The hint is an answer without them, so a remark does instead.
fn way_out(
    problem: &Problem,
    control: &Control,
    console: &Console,
) -> Result<Option<Vec<Cell>>, Error> {
    if problem.given().is_empty() {
        return Ok(None);
    }
    let why_not = match problem.take_back(control) {
        Ok(None) => {
            "taking queens back cannot help: there is no solution without them either".into()
        }
        Err(Error::PastLimit(cause)) => cause,
        Err(Error::TimedOut) => {
            "the time ran out before the fewest queens to take back were found".into()
        }
        answer => return answer,
    };
    console.remark(&why_not);
    Ok(None)
}
