//! The `queens` program: arguments, drawing, progress and exit status. The library does the solving.

mod args;
mod commands;
mod console;
mod draw;
mod failure;
mod input;
mod json;
mod printer;
mod supervise;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};
use console::Console;
use failure::Failure;

fn main() -> ExitCode {
    let console = Console::new();
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command, &console),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => Err(Failure::Usage(usage.render().to_string())),
    };
    console.conclude(outcome).into()
}

fn run(command: Command, console: &Console) -> Result<(), Failure> {
    match command {
        Command::Solve(args) => commands::solve::run(&args, console),
        Command::Count(args) => commands::count::run(&args, console),
        Command::Hint(args) => commands::hint::run(&args, console),
        Command::Max(args) => commands::max::run(&args, console),
        Command::Verify(args) => commands::verify::run(&args, console),
        Command::Merge(args) => commands::merge::run(&args, console),
        Command::Assemble(args) => commands::assemble::run(&args, console),
        Command::Selfcheck => commands::selfcheck::run(console),
        Command::Completions { shell } => commands::manual::completions(shell, console),
        Command::Man => commands::manual::man_page(console),
    }
}
