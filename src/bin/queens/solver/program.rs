//! How a solver is run, and one run for one position.

use std::{
    ffi::OsString,
    io::Write,
    sync::{Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

use chessqueens::{Cell, Control};

use super::{
    input::Input,
    orphans,
    output::Output,
    process::{Event, Process},
    reply::{Reply, Trouble},
};
use crate::{failure::Failure, supervise::WindingUp};

/// More output than this is held for one run at a time, so that memory does not grow with threads.
const LARGE_BYTES: usize = 1 << 18;

/// Dropping it ends the last processes that the solver left behind.
pub struct Program {
    pub command: Vec<OsString>,
    pub input: Input,
    pub output: Output,
    /// The time for one position.
    pub timeout: Duration,
    pub control: Control,
    pub _winding_up: WindingUp,
}

impl Program {
    /// Starts the program, sends it one position, and reads all that it prints.
    pub fn run(&self, queens: &[Cell]) -> Result<Reply, Failure> {
        let (mut process, mut since) = (self.start_with(queens)?, Instant::now());
        let (mut turn, mut output) = (None, Vec::new());
        let ending = loop {
            match process.next(since, self.timeout)? {
                Event::Output(chunk) => output.extend(chunk),
                Event::Exit(status) => break Ok(status),
                Event::Timeout => break Err(self.timed_out()),
            }
            if output.len() > self.output.most_bytes {
                break Err(self.flooded());
            }
            if output.len() > LARGE_BYTES && turn.is_none() {
                let asked = Instant::now();
                turn = Some(self.take_turn()?);
                since += asked.elapsed();
            }
        };
        let errors = process.last_errors();
        drop(process);
        let mut reply = match ending {
            Ok(status) => self.output.read_run(&output, status, &errors),
            Err(ref trouble) => Reply::new(Err(trouble.clone()), &output),
        };
        (reply.status, reply.last_errors) = (ending.ok(), errors);
        Ok(reply)
    }

    pub(super) fn start_with(&self, queens: &[Cell]) -> Result<Process, Failure> {
        let text = self.input.text(queens)?;
        let feed = move |sink: &mut dyn Write| sink.write_all(text.as_bytes());
        Process::start(&self.command, feed, &self.control)
    }

    pub(super) fn timed_out(&self) -> (Trouble, String) {
        (Trouble::Timeout, format!("it timed out after {} s", self.timeout.as_secs_f64()))
    }

    pub(super) fn flooded(&self) -> (Trouble, String) {
        let most = bytesize::ByteSize(self.output.most_bytes as u64);
        (Trouble::Flood, format!("its output went on past the limit of {most}"))
    }

    /// Waits for the turn to hold a large output, but not past a signal.
    fn take_turn(&self) -> Result<MutexGuard<'static, ()>, Failure> {
        static TURN: Mutex<()> = Mutex::new(());
        loop {
            match TURN.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(_) => self.control.check()?,
            }
            TURN.clear_poison();
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        orphans::end_all();
    }
}
