//! Runs the program.

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_queens");

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// `words` are split at spaces, and `last` are taken as they are.
    pub fn new(words: &str, last: &[&str], input: impl Into<Vec<u8>>) -> Self {
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.args(words.split_whitespace()).args(last).write_stdin(input);
        let output = command.timeout(std::time::Duration::from_secs(60)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (status, out) = (output.status.code().unwrap(), text(output.stdout));
        Self { status, out, err: text(output.stderr) }
    }

    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert_eq!(self.status, 2, "{}{}", self.out, self.err);
        assert!(self.err.contains(message), "{}", self.err);
    }
}

/// The JSON verdict on `command`, whose `ok` is checked against the exit status.
#[track_caller]
pub fn verdict(options: &str, command: &[&str]) -> Value {
    let run = Run::new(&format!("judge --format json {options} --"), command, "");
    let verdict: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(run.status, i32::from(verdict["ok"] != true), "{verdict}");
    verdict
}
