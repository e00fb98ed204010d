//! The ways in which a command ends without status 0.

use std::{io, process::ExitCode};

use chessqueens::Error;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    Negative = 1,
    Refused = 2,
    Stopped = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

pub enum Failure {
    /// There is no solution, or a check found a fault; with the reason, unless it is already out.
    Negative(Option<String>),
    /// The input is malformed, ambiguous or past a limit, or a file cannot be used.
    Refused(String),
    /// The command line is wrong; the text is the parser's, over several lines.
    Usage(String),
    /// The deadline or a signal came before an answer.
    Stopped(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::TimedOut | Error::Cancelled => Self::Stopped(error.to_string()),
            Error::Impossible(_) => Self::Negative(Some(error.to_string())),
            _ => Self::Refused(error.to_string()),
        }
    }
}

/// For errors of standard output alone: one from a file should be `Refused`, with the file's name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
