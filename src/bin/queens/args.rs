//! The options that several commands share, but for the problem's.

use std::time::Duration;

use chessqueens::{Control, Error};
use clap::{Args, ValueEnum};

use crate::{console::Console, failure::Failure};

/// What a search may use.
#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct RunArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    pub threads: Option<u16>,

    #[command(flatten)]
    pub stop: StopArgs,

    /// The budget for tables, such as 500MB or 4GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

impl RunArgs {
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or(Control::DEFAULT_MEMORY)
    }
}

/// When to give up.
#[derive(Args)]
pub struct StopArgs {
    /// Stop after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

/// What decides a random choice.
#[derive(Args)]
pub struct SeedArgs {
    /// The same seed gives the same output on any machine [default: a new one, which is remarked]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    pub fn seed(&self, console: &Console) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fastrand::u32(..).into();
            console.remark(&format!("using --seed {seed}"));
            seed
        })
    }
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

/// Reads a `--sample`.
pub fn sample(text: &str) -> Result<u64, &'static str> {
    limit(text).map(|size| u64::try_from(size).unwrap_or(u64::MAX))
}

/// Adds the way out to the refusal of too many positions.
pub fn advise_sample(error: Error) -> Failure {
    match error {
        Error::PastLimit(cause) => Failure::Refused(format!("{cause}; --sample takes fewer")),
        error => error.into(),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 60 or 0.5")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| "expected a size, such as 500MB or 4GiB")
}
