mod trial;
mod verdict;

use std::{ffi::OsString, sync::Arc, time::Duration};

use chessqueens::{
    Control, Problem,
    check::{Attacks, Question, Selection, Suite},
    notation::{Format, Notation},
};
use clap::ValueEnum;

use crate::{
    args::{self, Report, RunArgs},
    console::Console,
    failure::Failure,
    input::ProblemArgs,
    solver::{Input, Output, Program},
    supervise::{self, WindingUp},
};

/// Run your solver on many positions, and show the smallest that it gets wrong
///
/// COMMAND is started for each position, without a shell. It reads the position from standard
/// input, and prints its answer in any notation that `verify` reads.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens judge -- python3 examples/solver.py
  queens judge --board 10 --send columns --answer one -- ./solver 10
  queens judge --each --all --answer count -- queens count --each")]
pub struct Args {
    /// How each position is written [default: squares, or json in more than two dimensions]
    #[arg(long, value_name = "NOTATION")]
    send: Option<Sent>,

    /// What COMMAND prints
    #[arg(long, value_name = "WHAT", default_value = "solutions")]
    answer: Asked,

    /// Start COMMAND once: a line in and a line out for each position
    #[arg(long)]
    each: bool,

    /// Try every non-attacking position, every attacking pair, and more
    #[arg(long, conflicts_with = "sample")]
    all: bool,

    /// Try N positions: the smallest, then solvable ones, dead ends and attacking queens
    #[arg(long, value_name = "N", value_parser = args::sample)]
    #[arg(default_value_t = Selection::DEFAULT_SAMPLE)]
    sample: u64,

    /// The seed of the sample
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,

    /// Send no queens that attack each other
    #[arg(long)]
    no_attacks: bool,

    /// Longer than this on one position is a fault
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    case_timeout: Duration,

    /// How to print the verdict
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: Report,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,

    /// The solver and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND", help_heading = "The solver")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Sent {
    /// b4 d5
    Squares,
    /// Contest codes: 25 35
    Codes,
    /// The queen's column in each row, from the top: _ _ _ 3 1 _ _ _
    Columns,
    /// 8/8/8/3Q4/1Q6/8/8/8
    Fen,
    /// 0x0000000802000000
    Mask,
    /// An object with the board and the queens
    Json,
    /// Rows of Q, . and #
    Grid,
    /// A labelled diagram
    Board,
}

#[derive(Clone, Copy, ValueEnum)]
enum Asked {
    /// Every completion
    Solutions,
    /// Any one completion, or nothing if there is none
    One,
    /// The number of completions
    Count,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let control = supervise::control(&args.run, console);
    let (problem, reader) = args.problem.problem_and_reader(args.likely_notation(), console)?;
    let input = args.input(&problem)?;
    let suite = Arc::new(args.suite(&input, &control)?);
    let question = match args.answer {
        Asked::Solutions => Question::Solutions,
        Asked::One => Question::One,
        Asked::Count => Question::Count,
    };
    let most_bytes = usize::try_from(args.run.memory() / 16).unwrap_or(usize::MAX);
    let mut program = Program {
        command: args.command.clone(),
        input,
        output: Output { question, reader, most_bytes },
        timeout: args.case_timeout,
        control,
        _winding_up: WindingUp::begin(),
    };
    let finding = match args.each {
        true => trial::in_one_run(&suite, &mut program)?,
        false => trial::in_many_runs(&suite, &program)?,
    };
    match finding {
        None => verdict::print_pass(suite.len(), args.format, console),
        Some(finding) => {
            verdict::print_fault(&finding, suite.len(), &program, args.format, console)
        }
    }
}

impl Args {
    /// A solver that is sent bare numbers will answer with the same kind.
    fn likely_notation(&self) -> Option<Notation> {
        match self.send {
            Some(Sent::Codes) => Some(Notation::Codes),
            Some(Sent::Mask) => Some(Notation::Mask),
            _ => None,
        }
    }

    fn input(&self, problem: &Problem) -> Result<Input, Failure> {
        let usual = if problem.shape().sides().len() == 2 { Sent::Squares } else { Sent::Json };
        let format = match self.send.unwrap_or(usual) {
            Sent::Grid | Sent::Board if self.each => {
                let cause = "--each sends a line for each position, and a picture takes several";
                return Err(Failure::Refused(cause.into()));
            }
            Sent::Squares => Some(Format::Squares),
            Sent::Codes => Some(Format::Codes),
            Sent::Columns => Some(Format::Columns),
            Sent::Fen => Some(Format::Fen),
            Sent::Mask => Some(Format::Mask),
            Sent::Json => Some(Format::Json),
            Sent::Grid => Some(Format::Grid),
            Sent::Board => None,
        };
        let empty = if self.each { "[]" } else { "" };
        let input = Input { problem: problem.clone(), format, base: self.problem.base(), empty };
        input.check()?;
        Ok(input)
    }

    fn suite(&self, input: &Input, control: &Control) -> Result<Suite, Failure> {
        let attacks = match input.format {
            _ if self.no_attacks => Attacks::None,
            Some(Format::Columns) => Attacks::AcrossRows,
            _ => Attacks::Any,
        };
        let selection = if self.all { Selection::all() } else { Selection::sample(self.sample) };
        let selection = selection.with_seed(self.seed).with_attacks(attacks);
        Suite::new(&input.problem, selection, control).map_err(args::advise_sample)
    }
}
