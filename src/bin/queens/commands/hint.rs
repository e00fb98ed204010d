use std::io::Write;

use chessqueens::render::{Subject, json};
use clap::ValueEnum;

use super::solve::why_none;
use crate::{
    args::RunArgs,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
    printer, supervise,
};

/// Show how many completions use each square, and the forced and the dead squares
#[derive(clap::Args)]
#[command(mut_arg("unique", |unique| unique.hide(true)), after_help = "\
Examples:
  queens hint b4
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
    if hint.solutions() == 0 {
        console.remark(&format!("no completion: {}", why_none(&problem, base)));
    }
    let (renderer, subject) = (console.renderer(&problem, base), Subject::Hint(&hint));
    let drawn = match args.format {
        Format::Board => renderer.text(subject).map(|text| write!(console, "{text}")),
        Format::Svg => renderer.svg(subject).map(|picture| write!(console, "{picture}")),
        Format::Json => Ok(console.print_json(&json::hint(&problem, base, &hint))),
    };
    drawn.unwrap_or_else(|_| {
        printer::remark_too_large(&problem, "json", console);
        console.print_json(&json::hint(&problem, base, &hint))
    })?;
    Ok(console.summarise(&counted(hint.solutions(), "completion"))?)
}
