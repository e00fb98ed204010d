use std::io::{self, Write};

use chessqueens::{Base, Error, Maximum, Problem};

use crate::{
    args::RunArgs,
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    json,
    printer::{Format, Printer},
    supervise,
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
    let maximum = problem.max(&control).map_err(|error| match error {
        Error::Impossible(fault) => Failure::Negative(Some(format!(
            "no placement: {}",
            fault.describe(problem.shape(), base)
        ))),
        error => error.into(),
    })?;

    let (found, bound) = (maximum.placement().len(), maximum.upper_bound());
    // A number alone would be taken for the maximum.
    let answer = if maximum.is_proved() {
        found.to_string()
    } else {
        format!("at least {found}, at most {bound}")
    };
    if args.format == Format::Json {
        print_json(&problem, &maximum, base, console)?;
    } else {
        match printer {
            Printer::Sheet(_) => console.remark(&format!("the maximum is {answer}")),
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

fn print_json(
    problem: &Problem,
    maximum: &Maximum,
    base: Base,
    mut console: &Console,
) -> io::Result<()> {
    let (shape, found) = (problem.shape(), maximum.placement().len());
    writeln!(
        console,
        r#"{{{},"maximum":{},"lower_bound":{found},"upper_bound":{},"queens":{}}}"#,
        json::board(shape, base),
        if maximum.is_proved() { found.to_string() } else { "null".into() },
        maximum.upper_bound(),
        json::cells(shape, base, maximum.placement().iter().copied()),
    )
}
