use chessqueens::{Base, Control, Error, Problem};

use crate::{
    args::{self, RunArgs, SeedArgs},
    case,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
    printer::{Format, Printer, Visit, try_listing},
    supervise,
};

/// Print every solution, as it is found
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.requires("random")), after_help = "\
Examples:
  queens solve b4 d5
  queens solve --board 6x9 --queens 5 --block c3 --format squares
  queens solve --board 1000000 --limit 1 --format columns
  queens solve --board 12 --random --limit 3 --seed 7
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

    /// Draw different solutions at random, one unless --limit asks for more
    #[arg(long, conflicts_with = "each")]
    random: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    if args.each {
        return case::solve_each(&args.problem, args.format, args.limit, &args.run, console);
    }
    let limit = args.limit.unwrap_or(if args.random { 1 } else { u128::MAX });
    let control = supervise::control(&args.run, console).with_limit(limit);
    let (problem, base) = (args.problem.problem(console)?, args.problem.base());
    let mut printer = Printer::new(&problem, args.format, base, console)?;
    let list = |visit: Visit| match args.random {
        true => draw(&problem, args.seed.seed(console), &control, console, visit),
        false => problem.for_each(&control, visit),
    };
    let listed = try_listing(list, |solution| printer.print(solution))?;
    printer.finish()?;
    let is_flat = problem.shape().sides().len() == 2;
    let found = listed.map_err(|error| match error {
        Error::PastLimit(cause) if is_flat && limit != 1 => {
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

/// As `Problem::for_each`, in random order.
fn draw(
    problem: &Problem,
    seed: u64,
    control: &Control,
    console: &Console,
    visit: Visit,
) -> Result<u128, Error> {
    let solutions = problem.random_solutions(seed, control)?;
    let (is_uniform, mut drawn) = (solutions.is_uniform(), 0);
    for solution in solutions {
        let solution = solution?;
        if drawn == 0 && !is_uniform {
            console.remark("on so large a problem, some solutions are likelier than others");
        }
        drawn += 1;
        if visit(&solution).is_break() {
            break;
        }
    }
    Ok(drawn)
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
