//! Stops the work at a signal or the deadline, and ends the program if the work does not notice.

use std::{
    ffi::c_int,
    fs, process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use chessqueens::{Control, Error};
use signal_hook::consts as signals;

use crate::{
    args::{RunArgs, StopArgs},
    console::Console,
    failure::Status,
    progress,
};

const TICK: Duration = Duration::from_millis(10);

/// How long stopped work may go on; and how long, if it is [`WindingUp`].
const GRACE: Duration = Duration::from_millis(80);
const LONG_GRACE: Duration = Duration::from_secs(3);

#[cfg(not(windows))]
const HANG_UP: c_int = signals::SIGHUP;
#[cfg(windows)]
const HANG_UP: c_int = signals::SIGBREAK;

static IS_SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WINDING_UP: AtomicUsize = AtomicUsize::new(0);

/// The control for a command's search, watched over until the program ends.
pub fn control(args: &RunArgs, console: &Console) -> Control {
    control_with(progress::show, args, console)
}

/// The control for a series of searches, where the progress of one would say nothing of the whole.
pub fn control_for_series(args: &RunArgs, console: &Console) -> Control {
    control_with(progress::keep_flushing, args, console)
}

fn control_with(task: fn(&Control, &Console), args: &RunArgs, console: &Console) -> Control {
    let remarks = console.clone();
    let control = watch(&args.stop, console)
        .with_threads(args.threads.map_or(0, usize::from))
        .with_memory(args.memory());
    spawn(task, &control, console);
    control.on_remark(move |text| remarks.remark(text))
}

/// From now on, a signal or the deadline ends the program, whatever it is doing.
pub fn watch(args: &StopArgs, console: &Console) -> Control {
    let control = args.timeout.into_iter().fold(Control::new(), Control::with_timeout);
    if spawn(end_when_stopped, &control, console) {
        for signal in [signals::SIGINT, signals::SIGTERM, HANG_UP] {
            if !is_ignored(signal) {
                // A signal that cannot be caught still ends the program.
                let _ = signal_hook::flag::register(signal, IS_SIGNALLED.clone());
            }
        }
    }
    control
}

/// As `Control::check`, but it also sees a signal that came within the last tick.
pub fn check(control: &Control) -> Result<(), Error> {
    if IS_SIGNALLED.load(Relaxed) {
        control.cancel();
    }
    control.check()
}

/// While one is held, stopped work is given time to save, clean up or print what it has.
pub struct WindingUp(());

impl WindingUp {
    pub fn begin() -> Self {
        WINDING_UP.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for WindingUp {
    fn drop(&mut self) {
        WINDING_UP.fetch_sub(1, Relaxed);
    }
}

/// Whether the thread started. The answer does not depend on it.
fn spawn(task: fn(&Control, &Console), control: &Control, console: &Console) -> bool {
    let (control, console) = (control.clone(), console.clone());
    thread::Builder::new().spawn(move || task(&control, &console)).is_ok()
}

/// Whether the program was started with `signal` ignored, as by `nohup`. Only Linux tells safe
/// code; on another Unix a hang-up is left as it was inherited.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => cfg!(unix) && signal == HANG_UP,
    }
}

/// A long parse, a read from a silent pipe or a write to a full one never sees the stop.
fn end_when_stopped(control: &Control, console: &Console) {
    let reason = loop {
        match check(control) {
            Ok(()) => thread::sleep(TICK),
            Err(reason) => break reason,
        }
    };
    let (stopped, mut last_needed) = (Instant::now(), Instant::now());
    while last_needed.elapsed() < GRACE && stopped.elapsed() < LONG_GRACE {
        thread::sleep(TICK);
        if console.is_stalled_for(GRACE) {
            break;
        }
        if WINDING_UP.load(Relaxed) > 0 {
            last_needed = Instant::now();
        }
    }
    if let Some(status) = console.settle(Status::Stopped) {
        // The command has ended, and says why itself, unless standard error is stalled.
        thread::sleep(GRACE);
        process::exit(status as i32);
    }
    // On a thread of its own, since standard error may be the full pipe.
    let console = console.clone();
    let teller = thread::Builder::new().spawn(move || console.break_off(&reason.to_string()));
    for _ in 0..3 {
        if teller.as_ref().is_ok_and(|teller| !teller.is_finished()) {
            thread::sleep(TICK);
        }
    }
    process::exit(Status::Stopped as i32);
}
