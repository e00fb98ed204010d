use std::path::PathBuf;

use chessqueens::{Error, checkpoint};

use super::count::print_count;
use crate::{
    args::{Report, StopArgs},
    console::Console,
    failure::Failure,
    supervise,
};

/// Add up the checkpoint files of a count's shards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count --board 18 --shard 0/2 --checkpoint 0.ckpt
  queens count --board 18 --shard 1/2 --checkpoint 1.ckpt
  queens merge 0.ckpt 1.ckpt")]
pub struct Args {
    /// The finished checkpoint of every shard, in any order
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// How to print the count
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: Report,

    #[command(flatten)]
    stop: StopArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    supervise::watch(&args.stop, console).check()?;
    let total = checkpoint::merge(&args.files).map_err(with_options)?;
    print_count(total.count, true, args.format, console)?;
    Ok(console.summarise(&format!("merged the count of the {} board", total.problem.shape()))?)
}

/// If the refusal ends by saying how to count the missing shards, adds the options for that.
fn with_options(error: Error) -> Failure {
    let cause = error.to_string();
    let way = cause.rsplit_once("under the split ").map(|(_, way)| way);
    match way.and_then(|way| way.split_once(" and a memory budget of ")) {
        Some((split, memory)) if memory.parse::<u64>().is_ok() => {
            Failure::Refused(format!("{cause}, with --split {split} --memory {memory}"))
        }
        _ => error.into(),
    }
}
