//! An engine's view of the `Control`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Control;
use crate::Error;

/// Why work ends before it is complete.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Whoever asked has all that they need.
    Enough,
    /// There will be no answer. Boxed, so that a hot `Result<(), Halt>` stays small.
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Enough => Self::Cancelled,
            Halt::Failed(error) => *error,
        }
    }
}

/// Tells work when to stop and what it may use, and takes its progress and remarks.
pub(crate) struct Watch<'a> {
    control: &'a Control,
    outer: Option<&'a Watch<'a>>,
    has_enough: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, outer: None, has_enough: AtomicBool::new(false) }
    }

    /// A watch for part of the work, which can be ended without ending the rest.
    pub fn inner(&self) -> Watch<'_> {
        Watch { outer: Some(self), ..Watch::new(self.control) }
    }

    /// Makes every later `check` of this watch, and of those inside it, give `Halt::Enough`.
    pub fn end(&self) {
        self.has_enough.store(true, Relaxed);
    }

    /// Whether to go on. It may read the clock: call it every millisecond or so.
    pub fn check(&self) -> Result<(), Halt> {
        match self.outer {
            Some(outer) => outer.check()?,
            None => self.control.check()?,
        }
        if self.has_enough.load(Relaxed) { Err(Halt::Enough) } else { Ok(()) }
    }

    /// For loops whose steps are too short to `check` each.
    pub fn pulse(&self, steps_between_checks: u32) -> Pulse<'_> {
        Pulse { watch: self, period: steps_between_checks.max(1), left: 1 }
    }

    /// The number of threads to use, at least 1.
    pub fn threads(&self) -> usize {
        match self.control.threads {
            _ if cfg!(not(feature = "rayon")) => 1,
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(Control::MAX_THREADS),
        }
    }

    /// The budget for tables, in bytes, for all threads together.
    pub fn memory(&self) -> u64 {
        self.control.memory
    }

    /// Refuses a table of `bytes` that is past the budget; `what` names it.
    pub fn check_memory(&self, what: &str, bytes: u64) -> Result<(), Error> {
        if bytes > self.memory() {
            let budget = self.memory();
            let cause =
                format!("{what} would take {bytes} bytes, past the memory budget of {budget}");
            return Err(Error::PastLimit(cause));
        }
        Ok(())
    }

    pub fn remark(&self, text: &str) {
        if let Some(hook) = &self.control.on_remark {
            hook(text);
        }
    }

    /// Reports the share of the work that is done, from 0 to 1.
    pub fn set_progress(&self, share: f64) {
        self.control.set_progress(share);
    }
}

/// Checks a `Watch` on the first step, and then once in so many.
pub(crate) struct Pulse<'a> {
    watch: &'a Watch<'a>,
    period: u32,
    left: u32,
}

impl Pulse<'_> {
    #[inline]
    pub fn step(&mut self) -> Result<(), Halt> {
        self.left -= 1;
        if self.left == 0 {
            self.left = self.period;
            return self.watch.check();
        }
        Ok(())
    }
}
