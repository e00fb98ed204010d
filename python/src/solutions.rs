//! A lazy iterator over a search that runs a little ahead, on another thread.

use std::{
    collections::VecDeque,
    mem, process,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use chessqueens::{Cell, Control, Error, Problem, Shape};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    board::Board,
    job::{Job, TICK, broke_down, exception},
};

/// The search waits once solutions with about this many queens in all are ready.
const QUEENS_AHEAD: u64 = 1 << 13;

/// Takes a solution, and says whether to go on.
pub type Sink<'a> = &'a mut dyn FnMut(Vec<Cell>) -> bool;

type Search = Box<dyn FnOnce(&Control, Sink) -> Result<(), Error> + Send>;

/// A solution, the end, or why there are no more. The last two are final.
type Message = Result<Option<Vec<Cell>>, Error>;

#[pyclass(module = "chessqueens", frozen)]
pub struct Solutions {
    job: Job,
    shape: Arc<Shape>,
    ahead: usize,
    /// Only ever tried, so that no thread waits for it with the GIL, or deaf to signals.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Until it starts.
    search: Option<Search>,
    feed: Option<Feed>,
    ready: VecDeque<Message>,
}

struct Feed {
    receiver: Option<Receiver<Message>>,
    /// The process that has the search's thread. A child of `fork` does not.
    process: u32,
}

impl Drop for Feed {
    fn drop(&mut self) {
        // That thread may have held the channel's lock at the fork.
        if self.process != process::id() {
            mem::forget(self.receiver.take());
        }
    }
}

impl Solutions {
    pub fn new(
        problem: &Problem,
        job: Job,
        search: impl FnOnce(&Control, Sink) -> Result<(), Error> + Send + 'static,
    ) -> Self {
        Self {
            job,
            shape: problem.shape().clone().into(),
            ahead: (QUEENS_AHEAD / problem.queens().max(1)) as usize,
            state: State { search: Some(Box::new(search)), ..State::default() }.into(),
        }
    }

    /// The next message, if it is ready. A final one stays, so an error never passes for the end.
    fn take(&self) -> Option<Message> {
        let stop = self.job.control.check();
        let Ok(mut state) = self.state.try_lock() else { return stop.err().map(Err) };
        match (state.ready.front(), stop) {
            (Some(last @ (Ok(None) | Err(_))), _) => Some(last.clone()),
            (_, Err(error)) => Some(Err(error)),
            _ => state.ready.pop_front(),
        }
    }

    /// Waits a tick at most for more messages.
    fn refill(&self) -> PyResult<()> {
        let Ok(mut state) = self.state.try_lock() else {
            thread::sleep(Duration::from_micros(100));
            return Ok(());
        };
        let State { search, feed, ready } = &mut *state;
        if let Some(search) = search.take() {
            *feed = Some(self.start(search)?);
        }
        let Some(Feed { receiver: Some(receiver), process }) = feed else {
            return Err(broke_down());
        };
        if !ready.is_empty() {
            return Ok(());
        }
        if *process != process::id() {
            return Err(PyRuntimeError::new_err("this search was begun in another process"));
        }
        match receiver.recv_timeout(TICK) {
            Ok(message) => ready.push_back(message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(broke_down()),
        }
        ready.extend(receiver.try_iter().take(self.ahead));
        Ok(())
    }

    fn start(&self, search: Search) -> PyResult<Feed> {
        let (sender, receiver) = mpsc::sync_channel(self.ahead);
        self.job.spawn(move |control| {
            let ended = search(control, &mut |solution| sender.send(Ok(Some(solution))).is_ok());
            // Nobody listens if the iterator is gone.
            let _ = sender.send(ended.map(|()| None));
        })?;
        Ok(Feed { receiver: Some(receiver), process: process::id() })
    }

    fn next_message(&self, py: Python) -> PyResult<Message> {
        loop {
            if let Some(message) = self.take() {
                return Ok(message);
            }
            py.detach(|| self.refill())?;
            self.job.attend(py)?;
        }
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    pub fn __next__(&self, py: Python) -> PyResult<Option<Board>> {
        let message = self.next_message(py).inspect_err(|_| self.job.control.cancel())?;
        Ok(message.map_err(exception)?.map(|cells| Board::new(&self.shape, cells)))
    }
}
