use std::ops::ControlFlow;

use chessqueens::check::{Attacks, Selection, Suite};

use crate::{
    args::{self, RunArgs},
    case::CasePrinter,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
};

/// Print test vectors: a JSON line for each non-attacking position, with its solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens cases > all.jsonl
  queens cases --board 6 --given 2
  queens cases --board 10 --sample 100 --seed 7")]
pub struct Args {
    /// Only the positions of exactly K queens [default: all, fewest queens first]
    #[arg(long, value_name = "K")]
    given: Option<u64>,

    /// Only N positions, drawn at random
    #[arg(long, value_name = "N", value_parser = args::sample)]
    sample: Option<u64>,

    /// The seed of the sample
    #[arg(long, value_name = "S", default_value = "0", requires = "sample")]
    seed: u64,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let printer = CasePrinter::new(args.problem.base(), None, &args.run, console);
    let problem = args.problem.problem(console)?;
    let selection = args.sample.map_or(Selection::all(), Selection::sample);
    let selection = args.given.into_iter().fold(selection, Selection::with_queens);
    let selection = selection.with_seed(args.seed).with_attacks(Attacks::None);
    let suite = Suite::new(&problem, selection, &printer.control).map_err(args::advise_sample)?;
    if suite.is_empty() {
        console.remark("no position has so many queens");
    }
    let print = |queens: &[_]| printer.print(&problem.clone().with_given(queens.iter().copied())?);
    let failure = suite.for_each(|queens| match print(queens) {
        Ok(()) => ControlFlow::Continue(()),
        Err(failure) => ControlFlow::Break(failure),
    })?;
    failure.map_or(Ok(()), Err)?;
    Ok(console.summarise(&counted(suite.len().into(), "position"))?)
}
