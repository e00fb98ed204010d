//! Standard output, standard error and the progress bar, kept out of each other's way.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use indicatif::ProgressBar;

use crate::failure::{Failure, Status};

/// A shared handle. Writing to `&Console` goes to buffered standard output.
#[derive(Clone)]
pub struct Console {
    out: Arc<Mutex<BufWriter<Screen>>>,
    pub bar: ProgressBar,
    started: Instant,
}

/// Standard output, with the bar lifted while a terminal is written to.
struct Screen(Option<ProgressBar>);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write(bytes);
        self.0.as_ref().map_or_else(write, |bar| bar.suspend(write))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}

impl Console {
    pub fn new() -> Self {
        let bar = ProgressBar::hidden();
        let screen = Screen(io::stdout().is_terminal().then(|| bar.clone()));
        let out = Arc::new(Mutex::new(BufWriter::with_capacity(1 << 16, screen)));
        Self { out, bar, started: Instant::now() }
    }

    fn out(&self) -> MutexGuard<'_, BufWriter<Screen>> {
        self.out.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_colour(&self) -> bool {
        let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        io::stdout().is_terminal()
            && !is_declined
            && env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    /// The characters that fit on a line of standard output.
    pub fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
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
        let failure = match (outcome, flushed) {
            (Ok(()), Ok(())) => return Status::Answered,
            // Output that fails in the background cancels the search, and is the real cause.
            (Ok(()) | Err(Failure::Stopped(_)), Err(error)) => Failure::Output(error),
            (Err(failure), _) => failure,
        };
        let (status, message) = match failure {
            Failure::Negative(reason) => (Status::Negative, reason),
            Failure::Refused(cause) => (Status::Refused, Some(cause)),
            Failure::Usage(text) => {
                self.print_error(&text);
                (Status::Refused, None)
            }
            Failure::Stopped(cause) => (Status::Stopped, Some(cause)),
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                (Status::Answered, None)
            }
            Failure::Output(error) => {
                (Status::Refused, Some(format!("cannot write the output: {error}")))
            }
        };
        if let Some(message) = message {
            self.remark(&message);
        }
        status
    }
}

/// As in "1 solution" and "2 solutions".
pub fn counted(number: u128, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
