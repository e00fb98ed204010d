use chessqueens::{Base, Error, Problem};

use crate::{
    args::{self, RunArgs},
    case,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
    printer::{Format, Printer, try_listing},
    supervise,
};

/// Print every solution, as it is found
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens solve b4 d5
  queens solve --board 6x9 --queens 5 --block c3 --format squares
  queens solve --board 1000000 --limit 1 --format columns
  queens solve --unique --format svg > twelve.svg")]
pub struct Args {
    /// How to print each solution
    #[arg(long, value_name = "NAME", default_value = "board")]
    #[arg(default_value_if("each", "true", "json"))]
    format: Format,

    /// Stop after this many solutions; 1 reaches far larger boards
    #[arg(long, value_name = "N", value_parser = args::limit)]
    limit: Option<u128>,

    /// Print a JSON line, as `cases` does, for each line of --input or of standard input
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    if args.each {
        return case::solve_each(&args.problem, args.format, args.limit, &args.run, console);
    }
    let control =
        supervise::control(&args.run, console).with_limit(args.limit.unwrap_or(u128::MAX));
    let (problem, base) = (args.problem.problem(console)?, args.problem.base());
    let mut printer = Printer::new(&problem, args.format, base, console)?;
    let listed =
        try_listing(|visit| problem.for_each(&control, visit), |solution| printer.print(solution))?;
    printer.finish()?;
    let is_flat = problem.shape().sides().len() == 2;
    let found = listed.map_err(|error| match error {
        Error::PastLimit(cause) if is_flat && args.limit != Some(1) => {
            Failure::Refused(format!("{cause}; --limit 1 reaches larger boards"))
        }
        error => error.into(),
    })?;
    match found {
        0 => Err(Failure::Negative(Some(format!("no solution: {}", why_none(&problem, base))))),
        found if Some(found) == args.limit => {
            Ok(console.summarise(&format!("stopped at {}", counted(found, "solution")))?)
        }
        found => Ok(console.summarise(&counted(found, "solution"))?),
    }
}

/// The reason why a problem that has no solution has none.
pub fn why_none(problem: &Problem, base: Base) -> String {
    let (shape, queens) = (problem.shape(), counted(problem.queens().into(), "queen"));
    let max = "`queens max` finds the most that fit";
    let kind = if problem.is_torus() { "torus" } else { "board" };
    match problem.check_given() {
        Err(fault) => fault.describe(shape, base),
        Ok(()) if problem.given().is_empty() => {
            format!("there is no room for {queens} on this {shape} {kind}; {max}")
        }
        Ok(()) => format!("the position is legal but cannot be completed to {queens}; {max}"),
    }
}
