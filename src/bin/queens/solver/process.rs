//! One run of a command, with all that it starts. Dropping it ends them.
//!
//! Each pipe has a thread of its own, so a command cannot block this program, whether it never
//! reads, floods standard error, or hands a pipe to a child.

use std::{
    ffi::OsString,
    io::{self, BufWriter, Read, Write},
    process::{ExitStatus, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use chessqueens::Control;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::orphans;
use crate::{failure::Failure, supervise};

const TICK: Duration = Duration::from_millis(10);
const CHUNK_BYTES: usize = 1 << 14;
const CHUNKS_AHEAD: usize = 8;
const KEPT_ERROR_BYTES: usize = 1 << 12;

/// How long the pipes may stay open after the command's end: until orphans are looked for, and
/// until those that cannot be found are given up on.
const LINGER: Duration = Duration::from_millis(100);
const LONG_LINGER: Duration = Duration::from_secs(1);

pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// Disconnected once standard output and standard error are both closed.
    chunks: Receiver<Vec<u8>>,
    last_errors: Arc<Mutex<Vec<u8>>>,
    exit: Option<(ExitStatus, Instant)>,
    control: Control,
}

pub enum Event {
    Output(Vec<u8>),
    /// It has ended, and there is no more output.
    Exit(ExitStatus),
    Timeout,
}

impl Process {
    /// Starts `command`, whose standard input is what `feed` writes.
    pub fn start(
        command: &[OsString],
        feed: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
        control: &Control,
    ) -> Result<Self, Failure> {
        let refusal = |error| {
            Failure::Refused(format!("cannot start {}: {error}", command[0].to_string_lossy()))
        };
        let mut wrapped = CommandWrap::with_new(&command[0], |program| {
            // Python would hold back its answers, and lose them if it is killed.
            program.args(&command[1..]).env("PYTHONUNBUFFERED", "1");
            program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        let mut child = orphans::spawn(&mut wrapped).map_err(refusal)?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            unreachable!("all are piped")
        };

        let ((sender, chunks), last_errors) = (sync_channel(CHUNKS_AHEAD), Arc::default());
        let (kept, holds_channel_open) = (Arc::clone(&last_errors), sender.clone());
        let process = Self { child, chunks, last_errors, exit: None, control: control.clone() };
        // A command need not read its input, so a failure to write it is none.
        detach(move || drop(feed(&mut BufWriter::new(input)))).map_err(refusal)?;
        detach(move || pump(output, |chunk| sender.send(chunk.to_vec()).is_ok()))
            .map_err(refusal)?;
        detach(move || {
            pump(errors, |chunk| {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(chunk);
                let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
                kept.drain(..excess);
                true
            });
            drop(holds_channel_open);
        })
        .map_err(refusal)?;
        Ok(process)
    }

    /// Waits for what happens next, until `time` has passed `since` then.
    pub fn next(&mut self, since: Instant, time: Duration) -> Result<Event, Failure> {
        let (mut nap, mut is_silent) = (Duration::from_micros(20), false);
        loop {
            supervise::check(&self.control)?;
            let is_late = since.elapsed() >= time;
            if is_late || is_silent {
                self.poll()?;
            }
            match self.exit {
                None if is_late => return Ok(Event::Timeout),
                Some((status, ended))
                    if ended.elapsed() > LONG_LINGER && (is_silent || is_late) =>
                {
                    return Ok(Event::Exit(status));
                }
                Some((_, ended)) if ended.elapsed() > LINGER => orphans::end_all(),
                _ => {}
            }
            match self.chunks.recv_timeout(TICK) {
                Ok(chunk) => return Ok(Event::Output(chunk)),
                Err(RecvTimeoutError::Timeout) => is_silent = true,
                Err(RecvTimeoutError::Disconnected) => {
                    if let Some(status) = self.poll()? {
                        return Ok(Event::Exit(status));
                    }
                    thread::sleep(nap);
                    nap = TICK.min(2 * nap);
                }
            }
        }
    }

    /// The end of what it has written to standard error.
    pub fn last_errors(&self) -> Vec<u8> {
        self.last_errors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The command's status, if it has ended. What it left running is then ended too.
    fn poll(&mut self) -> Result<Option<ExitStatus>, Failure> {
        if self.exit.is_none() {
            let status = self.child.inner_mut().try_wait();
            let refusal = |error| Failure::Refused(format!("cannot wait for the solver: {error}"));
            if let Some(status) = status.map_err(refusal)? {
                self.end_group();
                self.exit = Some((status, Instant::now()));
            }
        }
        Ok(self.exit.map(|(status, _)| status))
    }

    fn end_group(&mut self) {
        // This fails if nobody is left.
        let _ = self.child.kill();
        orphans::release(self.child.id());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.exit.is_none() {
            self.end_group();
        }
    }
}

fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Hands on what comes from `pipe`, until that is closed or `take` wants no more.
fn pump(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut chunk = [0; CHUNK_BYTES];
    loop {
        match pipe.read(&mut chunk) {
            Ok(length) if length > 0 && take(&chunk[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
