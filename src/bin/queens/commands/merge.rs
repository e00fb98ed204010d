use std::path::PathBuf;

use chessqueens::checkpoint;

use super::count::print_count;
use crate::{args::Report, console::Console, failure::Failure};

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
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let total = checkpoint::merge(&args.files)?;
    print_count(total.count, true, args.format, console)?;
    Ok(console.summarise(&format!("merged the count of the {} board", total.problem.shape()))?)
}
