//! The command line. Help, shell completions and the man page all come from these definitions.

use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::commands;

const ABOUT_STATUS: &str = "\
Examples:
  queens solve b4 d5
  queens count --board 16
  queens max --board 5x5x5

Exit status:
  0  answered (a count of 0 too)
  1  solve proved that there is no solution, or verify or selfcheck found a fault
  2  the input is malformed, ambiguous or past a limit, or a file cannot be used
  3  stopped before an answer";

/// Complete, count and check placements of queens that do not attack each other
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100, after_help = ABOUT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(commands::solve::Args),
    Count(commands::count::Args),
    Hint(commands::hint::Args),
    Max(commands::max::Args),
    Verify(commands::verify::Args),
    Assemble(commands::assemble::Args),
    Merge(commands::merge::Args),
    /// Check the table against the search, on every non-attacking 8x8 position
    #[command(after_help = "Examples:\n  queens selfcheck")]
    Selfcheck,
    /// Print a script that completes this program's arguments in a shell
    #[command(after_help = "Examples:\n  source <(queens completions bash)")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Examples:\n  queens man > queens.1")]
    Man,
}

/// What a search may use.
#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct RunArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=chessqueens::Control::MAX_THREADS as i64))]
    pub threads: Option<u16>,

    /// Stop after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// The budget for tables, such as 500MB or 4GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

/// The formats of a command whose answer is no placement.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Report {
    /// Plain text
    #[value(alias = "board")]
    Text,
    /// One JSON object
    Json,
}

/// Reads a `--limit`.
pub fn limit(text: &str) -> Result<u128, &'static str> {
    text.parse().ok().filter(|&limit| limit > 0).ok_or("expected a whole number from 1")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 60 or 0.5")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| "expected a size, such as 500MB or 4GiB")
}
