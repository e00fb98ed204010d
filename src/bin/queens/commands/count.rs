use std::io::Write;

use crate::{
    args::{self, Report, RunArgs},
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    supervise,
};

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count b4
  queens count --board 17 --unique
  queens count --board 13 --queens 9
  queens count --board 30 --input puzzle.txt --limit 2")]
pub struct Args {
    /// How to print the count
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: Report,

    /// Stop counting here: 2 tells none, one or many
    #[arg(long, value_name = "N", value_parser = args::limit)]
    limit: Option<u128>,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, mut console: &Console) -> Result<(), Failure> {
    let mut control = supervise::control(&args.run, console);
    if let Some(limit) = args.limit {
        control = control.with_limit(limit);
    }
    let problem = args.problem.problem(console)?;
    let count = problem.count(&control)?;
    let is_exact = Some(count) != args.limit;
    if !is_exact {
        console.remark(&format!("stopped at the limit: there are at least {count}"));
    } else if let Err(fault) = problem.check_given() {
        console.remark(&fault.describe(problem.shape(), args.problem.base()));
    }
    match args.format {
        Report::Text => writeln!(console, "{count}")?,
        Report::Json => writeln!(console, r#"{{"count":{count},"exact":{is_exact}}}"#)?,
    }
    Ok(console.summarise("counted")?)
}
