//! What came from a solver for one position.

use std::{borrow::Borrow, process::ExitStatus};

use chessqueens::check::Answer;

/// What is kept of standard output, and shown of either stream.
const KEPT_BYTES: usize = 1 << 12;
const SHOWN_OUTPUT_LINES: usize = 3;
const SHOWN_ERROR_LINES: usize = 10;
const SHOWN_CHARACTERS: usize = 200;

pub struct Reply {
    answer: Answer,
    pub trouble: Option<Trouble>,
    pub status: Option<ExitStatus>,
    /// What the reader skipped or assumed.
    pub remarks: Vec<String>,
    /// Whether the process had been sent other positions too.
    pub is_one_of_many: bool,
    first_output: Vec<u8>,
    pub(super) last_errors: Vec<u8>,
}

/// Why there is no answer.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    Crash,
    Timeout,
    Flood,
    /// It ended well, but without a line for the position.
    Silence,
    Unreadable,
    /// One of its solutions is damaged, or names a cell that the board lacks.
    Invalid,
    /// The total that it states is not the number of its solutions.
    Count,
}

pub(super) type Outcome = Result<Answer, (Trouble, String)>;

impl Reply {
    pub(super) fn new(outcome: Outcome, output: &[u8]) -> Self {
        let (answer, trouble) = match outcome {
            Ok(answer) => (answer, None),
            Err((trouble, reason)) => (Answer::Failed(reason), Some(trouble)),
        };
        let mut reply = Self {
            answer,
            trouble,
            status: None,
            remarks: Vec::new(),
            is_one_of_many: false,
            first_output: Vec::new(),
            last_errors: Vec::new(),
        };
        reply.add_output(output);
        reply
    }

    pub(super) fn add_output(&mut self, output: &[u8]) {
        let room = KEPT_BYTES - self.first_output.len();
        self.first_output.extend(&output[..output.len().min(room)]);
    }

    /// Whether it says that there is no solution.
    pub(super) fn is_none(&self) -> bool {
        self.answer == Answer::Count(0) || self.answer == Answer::Solutions(Vec::new())
    }

    /// The first lines of standard output, safe to show.
    pub fn output_lines(&self) -> Vec<String> {
        let mut lines = escaped_lines(&self.first_output);
        if lines.len() > SHOWN_OUTPUT_LINES {
            lines.splice(SHOWN_OUTPUT_LINES.., ["...".into()]);
        }
        lines
    }

    /// The last lines of standard error, safe to show.
    pub fn error_lines(&self) -> Vec<String> {
        let mut lines = escaped_lines(&self.last_errors);
        lines.split_off(lines.len().saturating_sub(SHOWN_ERROR_LINES))
    }
}

impl Borrow<Answer> for Reply {
    fn borrow(&self) -> &Answer {
        &self.answer
    }
}

fn escaped_lines(bytes: &[u8]) -> Vec<String> {
    let escaped = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        c => c.escape_debug().to_string(),
    };
    let line = |line: &str| {
        let more = line.chars().nth(SHOWN_CHARACTERS).map(|_| "...".into());
        line.chars().take(SHOWN_CHARACTERS).map(escaped).chain(more).collect()
    };
    String::from_utf8_lossy(bytes).lines().map(line).collect()
}
