use std::{io::Write, path::PathBuf};

use chessqueens::Catalog;

use crate::{
    args::RunArgs,
    console::{Console, counted},
    failure::Failure,
    input::ProblemArgs,
    printer::{Format, Printer},
    supervise::{self, WindingUp},
};

/// Build and store the full solutions dimension by dimension, or show a stored one
///
/// Files that are already in the catalog are checked and reused. A catalog holds every full
/// solution of an empty board, so of the problem's options only --board and --torus apply.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens assemble --board 11x11x11 --catalog cubes
  queens assemble --board 11x11x11 --catalog cubes --show 263 --format json")]
pub struct Args {
    /// The directory with a file for each dimension
    #[arg(long, value_name = "DIR")]
    catalog: PathBuf,

    /// Build nothing, and print the stored solution with this index, from 0
    #[arg(long, value_name = "INDEX")]
    show: Option<u128>,

    /// How to print that solution [default: board]
    #[arg(long, value_name = "NAME", requires = "show")]
    format: Option<Format>,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, mut console: &Console) -> Result<(), Failure> {
    let control = supervise::control(&args.run, console);
    let problem = args.problem.problem(console)?;
    let Some(index) = args.show else {
        let _winding_up = WindingUp::begin();
        writeln!(console, "{}", Catalog::assemble(&args.catalog, &problem, &control)?.count())?;
        return Ok(console.summarise("assembled")?);
    };
    let catalog = Catalog::open(&args.catalog, &problem, &control)?;
    let solution = catalog.solution(index).ok_or_else(|| {
        let held = counted(catalog.count(), "solution");
        Failure::Refused(format!("no solution has index {index}: the catalog holds {held}, from 0"))
    })?;
    let format = args.format.unwrap_or(Format::Board);
    let mut printer =
        Printer::numbering_from(index, &problem, format, args.problem.base(), console)?;
    printer.print(&solution)?;
    printer.finish()
}
