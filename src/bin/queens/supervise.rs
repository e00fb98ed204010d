//! What goes on beside a search: signals, the deadline, the progress bar and timely output.

use std::{
    io::Write,
    process, thread,
    time::{Duration, Instant},
};

use chessqueens::Control;
use indicatif::{HumanDuration, ProgressDrawTarget, ProgressStyle};

use crate::{args::RunArgs, console::Console, failure::Status};

const TICK: Duration = Duration::from_millis(50);
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 1000;

/// How long stopped work may take to wind up.
const GRACE: Duration = Duration::from_secs(3);

/// The control for a command's work, watched over until the program ends.
pub fn control(args: &RunArgs, console: &Console) -> Control {
    let mut control = Control::new()
        .with_threads(args.threads.map_or(0, usize::from))
        .with_memory(args.memory.unwrap_or(Control::DEFAULT_MEMORY));
    if let Some(timeout) = args.timeout {
        control = control.with_timeout(timeout);
    }
    let (remarks, signalled) = (console.clone(), control.clone());
    if let Err(error) = ctrlc::set_handler(move || signalled.cancel()) {
        console.remark(&format!("Ctrl-C will end the program abruptly: {error}"));
    }
    for task in [show_progress, end_if_stuck] {
        let (control, console) = (control.clone(), console.clone());
        // The answer does not depend on these threads, so it can do without them.
        let _ = thread::Builder::new().spawn(move || task(&control, &console));
    }
    control.on_remark(move |text| remarks.remark(text))
}

fn show_progress(control: &Control, mut console: &Console) {
    let (bar, started) = (console.bar.clone(), Instant::now());
    let mut estimate = Estimate::default();
    while !bar.is_finished() {
        thread::sleep(TICK);
        // A solution should not wait in the buffer while the next is searched for.
        if console.flush().is_err() {
            return control.cancel();
        }
        let share = control.progress();
        let left = estimate.time_left(share);
        if started.elapsed() < BAR_DELAY {
            continue;
        }
        if bar.length().is_none() {
            let style =
                ProgressStyle::with_template("[{bar:30}] {percent:>3}%  {elapsed_precise}  {msg}");
            bar.set_style(style.expect("the template is valid").progress_chars("=> "));
            bar.set_length(BAR_STEPS);
            // This draws nothing unless standard error is a terminal.
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position((share * BAR_STEPS as f64) as u64);
        bar.set_message(
            left.map_or(String::new(), |left| format!("about {} left", HumanDuration(left))),
        );
    }
}

/// Measures from the first progress seen, since set-up, or a run that is resumed, would skew the rate.
#[derive(Default)]
struct Estimate {
    origin: Option<(Instant, f64)>,
}

impl Estimate {
    fn time_left(&mut self, share: f64) -> Option<Duration> {
        match self.origin {
            Some((since, first)) if share >= first => {
                let seconds = since.elapsed().as_secs_f64() * (1.0 - share) / (share - first);
                Duration::try_from_secs_f64(seconds).ok()
            }
            _ => {
                self.origin = (share > 0.0).then(|| (Instant::now(), share));
                None
            }
        }
    }
}

/// A read from a silent pipe, or a write to a full one, never sees that the work was stopped.
fn end_if_stuck(control: &Control, console: &Console) {
    let reason = loop {
        match control.check() {
            Ok(()) => thread::sleep(TICK),
            Err(reason) => break reason,
        }
    };
    thread::sleep(GRACE);
    console.remark(&reason.to_string());
    process::exit(Status::Stopped as i32);
}
