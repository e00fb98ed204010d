//! One run of a solver that takes a line and prints a line for each position.
//!
//! Positions are sent ahead of the answers, and the input is closed after the last. So a solver
//! that buffers its output, or reads all its input first, is heard too.

use std::{
    io::Write,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use chessqueens::{Cell, check::Suite};

use super::{
    output::crash,
    process::{Event, Process},
    program::Program,
    reply::{Reply, Trouble},
};
use crate::{failure::Failure, supervise};

/// The lines of a log, which answer nothing.
const COMMENTS: [&[u8]; 4] = [b"#", b"%", b"//", b"c "];

/// How long a solver may take to end by itself, after its last answer.
const FAREWELL: Duration = Duration::from_millis(500);

pub struct Conversation<'a> {
    program: &'a Program,
    process: Process,
    output: Vec<u8>,
    /// Where the part of the output that is not yet answered starts.
    start: usize,
}

impl<'a> Conversation<'a> {
    pub fn about(suite: &Arc<Suite>, program: &'a Program) -> Result<Self, Failure> {
        let (suite, input) = (Arc::clone(suite), program.input.clone());
        let feed = move |sink: &mut dyn Write| {
            let sent = suite.for_each(|queens| {
                input
                    .write(queens, sink)
                    .err()
                    .map_or(ControlFlow::Continue(()), ControlFlow::Break)
            });
            sent.map_err(std::io::Error::other)?.map_or(Ok(()), Err)
        };
        let process = Process::start(&program.command, feed, &program.control)?;
        Ok(Self { program, process, output: Vec::new(), start: 0 })
    }

    /// Has a whole conversation about one position.
    pub fn alone(queens: &[Cell], program: &'a Program) -> Result<Reply, Failure> {
        let process = program.start_with(queens)?;
        let mut conversation = Self { program, process, output: Vec::new(), start: 0 };
        let mut reply = conversation.next_reply()?;
        if !matches!(reply.trouble, Some(Trouble::Timeout | Trouble::Flood)) {
            reply.add_output(&conversation.output[conversation.start..]);
            reply.last_errors = conversation.finish()?;
        }
        reply.is_one_of_many = false;
        Ok(reply)
    }

    /// The reply to the next position.
    pub fn next_reply(&mut self) -> Result<Reply, Failure> {
        let (since, mut searched) = (Instant::now(), self.start);
        let (trouble, status) = loop {
            if let Some(length) = self.output[searched..].iter().position(|&byte| byte == b'\n') {
                searched += length + 1;
                let line = &self.output[std::mem::replace(&mut self.start, searched)..searched];
                if COMMENTS.iter().any(|comment| line.starts_with(comment)) {
                    continue;
                }
                let mut reply = self.program.output.read_line(line);
                reply.is_one_of_many = true;
                return Ok(reply);
            }
            self.output.drain(..std::mem::take(&mut self.start));
            searched = self.output.len();
            if searched > self.program.output.most_bytes {
                break (self.program.flooded(), None);
            }
            match self.process.next(since, self.program.timeout)? {
                Event::Output(chunk) => self.output.extend(chunk),
                Event::Timeout => break (self.program.timed_out(), None),
                Event::Exit(status) if !status.success() => break (crash(status), Some(status)),
                Event::Exit(_) if !self.output.is_empty() => self.output.push(b'\n'),
                Event::Exit(status) => {
                    let reason = "it ended without a line for this position".into();
                    break ((Trouble::Silence, reason), Some(status));
                }
            }
        };
        // A signal also closes the solver's input, which is then no fault of the solver's.
        supervise::check(&self.program.control)?;
        let mut reply = Reply::new(Err(trouble), &self.output);
        self.start = self.output.len();
        (reply.status, reply.last_errors) = (status, self.process.last_errors());
        reply.is_one_of_many = true;
        Ok(reply)
    }

    /// Lets the solver end by itself, and gives its last errors. All is answered, so how it takes
    /// the end of its input is no fault.
    pub fn finish(mut self) -> Result<Vec<u8>, Failure> {
        let since = Instant::now();
        while let Event::Output(_) = self.process.next(since, FAREWELL)? {}
        Ok(self.process.last_errors())
    }
}
