//! Long work, without the GIL.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the work gets a
//! thread of its own, which never touches Python, while the caller waits and asks. Work that is
//! given up on is cancelled, and not waited for.

use std::{
    ffi::CString,
    mem,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use chessqueens::{Control, Error};
use pyo3::{
    create_exception,
    exceptions::{PyRuntimeError, PyTimeoutError, PyUserWarning},
    prelude::*,
};

use crate::arguments::{Optional, duration, natural, value_error};

/// How long the caller waits between looks for a signal.
pub const TICK: Duration = Duration::from_millis(20);

/// For how many ticks past its deadline work may still hand in what it has.
const TICKS_OF_GRACE: u32 = 5;

/// As much as the library gives its own threads: searches recurse once for each queen.
const STACK_BYTES: usize = 16 << 20;

create_exception!(
    chessqueens,
    QueensWarning,
    PyUserWarning,
    "A remark beside an answer, such as what was skipped or assumed in reading a text."
);

pub fn warn(py: Python, remarks: impl IntoIterator<Item = String>) -> PyResult<()> {
    remarks.into_iter().try_for_each(|remark| {
        PyErr::warn(py, &py.get_type::<QueensWarning>(), &CString::new(remark)?, 1)
    })
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::TimedOut => PyTimeoutError::new_err(error.to_string()),
        Error::Cancelled => PyRuntimeError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

/// For each `step` of a loop that needs the GIL: lets signals in, and now and then other threads.
pub fn breathe(py: Python, step: usize) -> PyResult<()> {
    const STEPS: usize = 1 << 10;
    if step % STEPS == STEPS - 1 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

/// Does `work` that takes no timeout: as a job, unless it is too quick to be worth a thread.
pub fn run_unless<T: Send + 'static>(
    is_quick: bool,
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if is_quick { Ok(work()) } else { Job::plain().run(py, |_| Ok(work())) }
}

/// The work of one call. Dropping it stops that work.
pub struct Job {
    pub control: Control,
    remarks: Arc<Mutex<Vec<String>>>,
}

impl Job {
    /// A job on all cores, with no timeout.
    pub fn plain() -> Self {
        let job = Self { control: Control::new(), remarks: Arc::default() };
        let remarker = job.remarker();
        job.with(Some(remarker), Control::on_remark)
    }

    /// Takes a remark on any thread, for the caller to warn of.
    pub fn remarker(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let remarks = Arc::clone(&self.remarks);
        move |remark| {
            if let Ok(mut remarks) = remarks.lock() {
                remarks.push(remark.into());
            }
        }
    }

    pub fn new(timeout: Optional, threads: Optional, memory: Optional) -> PyResult<Self> {
        let timeout = timeout.map(duration).transpose()?.flatten();
        let threads = threads.map(|it| natural(it, "the number of threads")).transpose()?;
        let memory = memory.map(|it| natural(it, "the memory budget")).transpose()?;
        if threads == Some(0) {
            return Err(value_error("the number of threads must be at least 1, or None for all"));
        }
        Ok(Self::plain()
            .with(timeout, Control::with_timeout)
            .with(threads, Control::with_threads)
            .with(memory, Control::with_memory))
    }

    pub fn with_limit(self, limit: Optional) -> PyResult<Self> {
        Ok(self.with(limit.map(|it| natural(it, "the limit")).transpose()?, Control::with_limit))
    }

    pub fn with<T>(mut self, setting: Option<T>, set: fn(Control, T) -> Control) -> Self {
        self.control = setting.into_iter().fold(self.control.clone(), set);
        self
    }

    /// Does `work` on another thread, and waits for it.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::sync_channel(1);
        self.spawn(move |control| drop(sender.send(work(control))))?;
        self.wait(py, &mut receiver)?.map_err(exception)
    }

    pub fn spawn(&self, work: impl FnOnce(&Control) + Send + 'static) -> PyResult<()> {
        let control = self.control.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&control))?;
        Ok(())
    }

    /// The work's next message, unless a signal or the deadline comes first.
    pub fn wait<T: Send>(&self, py: Python, receiver: &mut Receiver<T>) -> PyResult<T> {
        let mut late_ticks = 0;
        loop {
            let receiver = &mut *receiver;
            let received = py.detach(move || receiver.recv_timeout(TICK));
            self.attend(py)?;
            match (received, self.control.check()) {
                (Ok(message), _) => return Ok(message),
                (Err(RecvTimeoutError::Disconnected), _) => return Err(broke_down()),
                (_, Err(error)) if late_ticks == TICKS_OF_GRACE => return Err(exception(error)),
                (_, stop) => late_ticks += u32::from(stop.is_err()),
            }
        }
    }

    /// Runs the handlers of any signals, and passes on the work's remarks.
    pub fn attend(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let remarks = self.remarks.lock().map(|mut remarks| mem::take(&mut *remarks));
        warn(py, remarks.unwrap_or_default())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// For a thread that ended without a word, which only a bug can cause.
pub fn broke_down() -> PyErr {
    PyRuntimeError::new_err("the search broke down before there was an answer")
}
