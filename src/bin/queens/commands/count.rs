use std::{
    io::{self, Write},
    path::PathBuf,
};

use chessqueens::{
    Control, Error, Problem,
    checkpoint::{Shard, Share},
    render::json,
};

use crate::{
    args::{self, Report, RunArgs},
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    supervise::{self, WindingUp},
};

/// Print the number of solutions
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("cut").multiple(true), after_help = "\
Examples:
  queens count b4
  queens count --each --input positions.txt
  queens count --board 17 --unique
  queens count --board 13 --queens 9
  queens count --board 30 --input puzzle.txt --limit 2
  queens count --board 21 --checkpoint 21.ckpt
  queens count --board 23 --shard 5/64 --checkpoint 23-5.ckpt")]
pub struct Args {
    /// How to print the count
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: Report,

    /// Stop counting here: 2 tells none, one or many
    #[arg(long, value_name = "N", value_parser = args::limit)]
    limit: Option<u128>,

    /// Count only share I of N, from 0; `queens merge` adds up the shards' checkpoints
    #[arg(
        long,
        value_name = "I/N",
        group = "cut",
        conflicts_with = "limit",
        allow_hyphen_values = true
    )]
    shard: Option<Shard>,

    /// Keep progress and result in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", group = "cut", conflicts_with = "limit")]
    checkpoint: Option<PathBuf>,

    /// Cut the count as an earlier run did, so that the shards add up: `queens merge` names its split
    #[arg(long, value_name = "NAME", requires = "cut")]
    split: Option<String>,

    /// Count for each line of --input, or of standard input; [] is the empty board
    #[arg(long, conflicts_with_all = ["shard", "checkpoint"])]
    each: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let start = if args.each { supervise::control_for_series } else { supervise::control };
    let mut control = start(&args.run, console);
    if let Some(limit) = args.limit {
        control = control.with_limit(limit);
    }
    if args.each {
        return args.problem.for_each_line(console, |problem| {
            let count = problem.count(&control)?;
            Ok(print_count(count, Some(count) != args.limit, args.format, console)?)
        });
    }
    if let Some(split) = &args.split {
        control = control.with_split(split);
    }
    let problem = args.problem.problem(console)?;
    if let Err(fault) = problem.check_given() {
        console.remark(&fault.describe(problem.shape(), args.problem.base()));
    }
    if let Some(shard) = args.shard {
        print_share(shard, count_share(&problem, shard, args, &control)?, args.format, console)?;
    } else {
        let count = match args.checkpoint {
            Some(_) => count_share(&problem, Shard::WHOLE, args, &control)?.whole(),
            None => problem.count(&control)?,
        };
        let is_exact = Some(count) != args.limit;
        if !is_exact {
            console.remark(&format!("stopped at the limit: there are at least {count}"));
        }
        print_count(count, is_exact, args.format, console)?;
    }
    Ok(console.summarise("counted")?)
}

fn count_share(
    problem: &Problem,
    shard: Shard,
    args: &Args,
    control: &Control,
) -> Result<Share, Failure> {
    let Some(file) = &args.checkpoint else { return Ok(problem.count_shard(shard, control)?) };
    let _winding_up = WindingUp::begin();
    problem.count_with_checkpoint(shard, file, control).map_err(|error| match error {
        Error::TimedOut | Error::Cancelled if file.exists() => {
            Failure::Stopped(format!("{error}; the same command goes on from {}", file.display()))
        }
        _ => error.into(),
    })
}

pub fn print_count(
    count: u128,
    is_exact: bool,
    format: Report,
    mut console: &Console,
) -> io::Result<()> {
    match format {
        Report::Text => writeln!(console, "{count}"),
        Report::Json => console.print_json(&json::count(count, is_exact)),
    }
}

/// Neither format can be taken for the whole count: there is no bare number, and no "count".
fn print_share(
    shard: Shard,
    share: Share,
    format: Report,
    mut console: &Console,
) -> io::Result<()> {
    if share.fraction().is_some() {
        console.remark(&format!(
            "this is a partial count, rounded down from {share}; \
             `queens merge` adds up the shards' checkpoints exactly"
        ));
    } else if shard != Shard::WHOLE {
        console.remark("this is a partial count; `queens merge` adds up the shards' checkpoints");
    }
    match format {
        Report::Text => writeln!(console, "shard {shard}: {}", share.whole()),
        Report::Json => console.print_json(&json::share(shard, share)),
    }
}
