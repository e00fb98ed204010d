use std::io::Write;

use chessqueens::{Error, render::json};

use crate::{
    args::RunArgs,
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    printer::{Format, Printer},
    supervise::{self, WindingUp},
};

/// Print the largest number of queens that fits, and then such a placement
#[derive(clap::Args)]
#[command(mut_arg("queens", |queens| queens.hide(true)), after_help = "\
Examples:
  queens max --board 4x4x4
  queens max --board 10 --torus --format squares
  queens max --board 8x8x8 --timeout 60 --format json")]
pub struct Args {
    /// How to print the placement; json and svg print one document and nothing else
    #[arg(long, value_name = "NAME", default_value = "board")]
    format: Format,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, mut console: &Console) -> Result<(), Failure> {
    if args.problem.queens.is_some() {
        return Err(Failure::Refused(
            "max finds the number of queens, so it does not take --queens".into(),
        ));
    }
    let control = supervise::control(&args.run, console);
    let (problem, base) = (args.problem.problem(console)?, args.problem.base());
    let mut printer = Printer::new(&problem, args.format, base, console)?;
    let winding_up = WindingUp::begin();
    let maximum = problem.max(&control).map_err(|error| match error {
        Error::Impossible(fault) => Failure::Negative(Some(format!(
            "no placement: {}",
            fault.describe(problem.shape(), base)
        ))),
        error => error.into(),
    })?;
    // The best placement of a stopped search is worth a wait.
    let _winding_up = (!maximum.is_proved()).then_some(winding_up);

    let (found, bound) = (maximum.placement().len(), maximum.upper_bound());
    // A number alone would be taken for the maximum.
    let answer = if maximum.is_proved() {
        found.to_string()
    } else {
        format!("at least {found}, at most {bound}")
    };
    if args.format == Format::Json {
        console.print_json(&json::maximum(&problem, base, &maximum))?;
    } else {
        match printer {
            Printer::Picture(..) => console.remark(&format!("the maximum is {answer}")),
            _ => writeln!(console, "{answer}")?,
        }
        printer.print(maximum.placement())?;
        printer.finish()?;
    }
    if !maximum.is_proved() {
        let cause = format!(
            "stopped before a proof: the best placement found has {found} queens, and the upper bound is {bound}"
        );
        return Err(Failure::Stopped(cause));
    }
    Ok(console.summarise("proved")?)
}
