//! Standard output, standard error and the progress bar, kept out of each other's way.

use std::{
    env, fmt,
    io::{self, BufWriter, IsTerminal, Write},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use chessqueens::{Base, Problem, render::Renderer};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::failure::{Failure, Status};

/// A shared handle. Writing to `&Console` goes to buffered standard output.
#[derive(Clone)]
pub struct Console {
    out: Arc<Mutex<BufWriter<Screen>>>,
    pub bar: ProgressBar,
    started: Instant,
    writing_since: Arc<Mutex<Option<Instant>>>,
    status: Arc<OnceLock<Status>>,
}

/// Standard output, with the bar lifted while a terminal is written to.
struct Screen {
    bar: Option<ProgressBar>,
    writing_since: Arc<Mutex<Option<Instant>>>,
}

impl Screen {
    fn timed<T>(&self, write: impl FnOnce() -> T) -> T {
        *lock(&self.writing_since) = Some(Instant::now());
        let written = write();
        *lock(&self.writing_since) = None;
        written
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || self.timed(|| io::stdout().write(bytes));
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.timed(|| io::stdout().flush())
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.out).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.out).flush()
    }

    /// With one lock for all the pieces.
    fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        lock(&self.out).write_fmt(text)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    pub fn new() -> Self {
        let (bar, writing_since) = (ProgressBar::hidden(), Arc::default());
        let screen = Screen {
            bar: io::stdout().is_terminal().then(|| bar.clone()),
            writing_since: Arc::clone(&writing_since),
        };
        let out = Arc::new(Mutex::new(BufWriter::with_capacity(1 << 16, screen)));
        Self { out, bar, started: Instant::now(), writing_since, status: Arc::default() }
    }

    /// A renderer whose text suits standard output.
    pub fn renderer<'a>(&self, problem: &'a Problem, base: Base) -> Renderer<'a> {
        let has_colour = io::stdout().is_terminal()
            && !anstyle_query::no_color()
            && env::var_os("TERM").is_none_or(|term| term != "dumb")
            // A Windows console shows escape codes as text until it is told otherwise.
            && (anstyle_query::windows::enable_ansi_colors() != Some(false)
                || anstyle_query::term_supports_ansi_color());
        let size = terminal_size::terminal_size_of(io::stdout());
        let width = size.map_or(80, |(width, _)| width.0.into());
        Renderer::new(problem).with_base(base).with_colour(has_colour).with_line_width(width)
    }

    /// Prints `value` on a line.
    pub fn print_json(&self, value: &impl Serialize) -> io::Result<()> {
        let out = &mut *lock(&self.out);
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    }

    /// Whether one write to standard output has been waiting for this long.
    pub fn is_stalled_for(&self, time: Duration) -> bool {
        lock(&self.writing_since).is_some_and(|since| since.elapsed() >= time)
    }

    /// Tells the user something, on standard error.
    pub fn remark(&self, text: &str) {
        self.print_error(&format!("queens: {}\n", text.replace('\n', "\\n")));
    }

    /// On a terminal, closes the answer with `text` and the time taken.
    pub fn summarise(mut self: &Self, text: &str) -> io::Result<()> {
        if io::stdout().is_terminal() && io::stderr().is_terminal() {
            self.flush()?;
            self.print_error(&format!("{text} in {:.2?}\n", self.started.elapsed()));
        }
        Ok(())
    }

    /// Messages quote file names and arguments, whose control characters must not reach a terminal.
    fn print_error(&self, text: &str) {
        let escaped = |c: char| {
            if c.is_control() && c != '\n' { c.escape_debug().to_string() } else { c.into() }
        };
        let text: String = text.chars().map(escaped).collect();
        // If standard error is closed there is nobody to tell.
        let _ = self.bar.suspend(|| io::stderr().write_all(text.as_bytes()));
    }

    /// Flushes the output, reports a failure, and gives the exit status.
    pub fn conclude(mut self: &Self, outcome: Result<(), Failure>) -> Status {
        let flushed = self.flush();
        self.bar.finish_and_clear();
        let outcome = match (outcome, flushed) {
            // Output that fails in the background cancels the search, and is the real cause.
            (Ok(()) | Err(Failure::Stopped(_)), Err(error)) => Err(Failure::Output(error)),
            (outcome, _) => outcome,
        };
        let (status, message) = match outcome {
            Ok(()) => (Status::Answered, None),
            Err(Failure::Negative(reason)) => (Status::Negative, reason),
            Err(Failure::Refused(cause)) => (Status::Refused, Some(cause)),
            Err(Failure::Usage(text)) => {
                self.print_error(&text);
                (Status::Refused, None)
            }
            Err(Failure::Stopped(cause)) => (Status::Stopped, Some(cause)),
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                (Status::Answered, None)
            }
            Err(Failure::Output(error)) => {
                (Status::Refused, Some(format!("cannot write the output: {error}")))
            }
        };
        if let Some(earlier) = self.settle(status) {
            // The other thread is giving its reason, and then ends the program.
            thread::sleep(Duration::from_secs(1));
            return earlier;
        }
        if let Some(message) = message {
            self.remark(&message);
        }
        status
    }

    /// Fixes the exit status, unless another thread has: then that one stands, and is returned.
    pub fn settle(&self, status: Status) -> Option<Status> {
        self.status.set(status).err().and(self.status.get().copied())
    }

    /// Gives the reason why the program ends in the midst of its work.
    pub fn break_off(mut self: &Self, reason: &str) {
        self.bar.finish_and_clear();
        self.remark(reason);
        // The exit status already says that the output is incomplete.
        let _ = self.flush();
    }
}

/// As in "1 solution" and "2 solutions".
pub fn counted(number: u128, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
