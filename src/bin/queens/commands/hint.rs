use std::io::{self, Write};

use chessqueens::{Base, Cell, Hint, Problem};
use clap::ValueEnum;

use super::solve::why_none;
use crate::{
    args::RunArgs,
    console::{Console, counted},
    draw,
    failure::Failure,
    input::ProblemArgs,
    json, printer, supervise,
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

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    if args.problem.unique {
        return Err(Failure::Refused(
            "hint counts every completion, so it does not take --unique".into(),
        ));
    }
    let control = supervise::control(&args.run, console);
    let (problem, base) = (args.problem.problem(console)?, args.problem.base());
    let (shape, hint) = (problem.shape(), problem.hint(&control)?);
    if hint.solutions() == 0 {
        console.remark(&format!("no completion: {}", why_none(&problem, base)));
    }
    match args.format {
        Format::Board if draw::fits_as_text(shape) => print_text(&problem, &hint, base, console)?,
        Format::Svg if draw::fits_as_picture(shape) => {
            draw::print_heat_picture(&problem, &hint, base, console)?
        }
        format => {
            if format != Format::Json {
                console.remark(&format!(
                    "the {shape} board is too large to draw; printing --format json"
                ));
            }
            print_json(&problem, &hint, base, console)?;
        }
    }
    Ok(console.summarise(&counted(hint.solutions(), "completion"))?)
}

/// The forced and the dead cells, without those that the problem itself settles.
fn news(problem: &Problem, hint: &Hint) -> [(&'static str, Vec<Cell>); 2] {
    let is_open = |cell: &Cell| {
        [problem.given(), problem.blocked()].iter().all(|set| set.binary_search(cell).is_err())
    };
    [
        ("forced", hint.forced().filter(is_open).collect()),
        ("dead", hint.dead().filter(is_open).collect()),
    ]
}

fn print_text(problem: &Problem, hint: &Hint, base: Base, mut console: &Console) -> io::Result<()> {
    let shape = problem.shape();
    draw::print_heat_text(problem, hint, base, console)?;
    writeln!(console, "\ncompletions: {}", hint.solutions())?;
    for (label, cells) in news(problem, hint) {
        let names =
            if cells.is_empty() { "none".into() } else { printer::names(shape, base, cells) };
        writeln!(console, "{label}: {names}")?;
    }
    Ok(())
}

fn print_json(problem: &Problem, hint: &Hint, base: Base, mut console: &Console) -> io::Result<()> {
    let shape = problem.shape();
    write!(console, r#"{{{},"count":{},"counts":"#, json::board(shape, base), hint.solutions())?;
    print_nested(shape.sides(), &mut shape.cells().map(|cell| hint.count_using(cell)), console)?;
    for (label, cells) in news(problem, hint) {
        write!(console, r#","{label}":{}"#, json::cells(shape, base, cells))?;
    }
    writeln!(console, "}}")
}

/// Prints `counts` as arrays within arrays, one level for each side.
fn print_nested(
    sides: &[usize],
    counts: &mut impl Iterator<Item = u128>,
    mut console: &Console,
) -> io::Result<()> {
    let Some((&side, inner)) = sides.split_first() else {
        return counts.next().map_or(Ok(()), |count| write!(console, "{count}"));
    };
    for place in 0..side {
        write!(console, "{}", if place == 0 { "[" } else { "," })?;
        print_nested(inner, counts, console)?;
    }
    write!(console, "]")
}
