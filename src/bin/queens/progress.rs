//! The progress bar, or lines of progress in a log, and timely output.

use std::{
    io::Write,
    thread,
    time::{Duration, Instant},
};

use chessqueens::Control;
use indicatif::{HumanDuration, ProgressDrawTarget, ProgressStyle};

use crate::console::Console;

const SECOND: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(50);
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 1000;

/// The most that is shown, since any more would be rounded to 100%.
const ALMOST_ALL: f64 = 0.999;

/// The shortest and the longest time between lines of progress, where no bar can be drawn.
const LOG_DELAY: Duration = Duration::from_secs(10);
const LOG_PERIOD: Duration = Duration::from_secs(600);

/// Runs until the program concludes.
pub fn keep_flushing(control: &Control, console: &Console) {
    while tick(control, console) {}
}

/// Waits a little, and tells whether the program goes on.
fn tick(control: &Control, mut console: &Console) -> bool {
    thread::sleep(TICK);
    // A solution should not wait in the buffer while the next is searched for.
    console.flush().inspect_err(|_| control.cancel()).is_ok() && !console.bar.is_finished()
}

/// As [`keep_flushing`], and shows the progress.
pub fn show(control: &Control, console: &Console) {
    let (bar, started) = (console.bar.clone(), Instant::now());
    let (mut estimate, mut log) = (Estimate::default(), LogSchedule::default());
    while tick(control, console) {
        let (share, elapsed) = (control.progress(), started.elapsed());
        let left = estimate.time_left(share, elapsed);
        if elapsed < BAR_DELAY {
            continue;
        }
        if bar.length().is_none() {
            let style = ProgressStyle::with_template("[{bar:30}] {elapsed_precise}  {wide_msg}");
            bar.set_style(style.expect("the template is valid").progress_chars("=> "));
            bar.set_length(BAR_STEPS);
            // This draws nothing unless standard error is a terminal.
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !bar.is_hidden() {
            bar.set_position((share.min(ALMOST_ALL) * BAR_STEPS as f64) as u64);
            bar.set_message(describe(share, left));
        } else if share > 0.0 && log.is_due(elapsed) {
            console.remark(&describe(share, left));
        }
    }
}

/// As in "12.5% done, about 3 hours left". The start of a vast count gets the digits it needs.
fn describe(share: f64, left: Option<Duration>) -> String {
    let percent = 100.0 * share.min(ALMOST_ALL);
    let decimals = if share > 0.0 { (1.0 - percent.log10().floor()).clamp(1.0, 12.0) } else { 0.0 };
    let done = format!("{percent:.0$}% done", decimals as usize);
    match left {
        Some(left) => format!("{done}, about {} left", HumanDuration(left.max(SECOND))),
        None => done,
    }
}

/// When to write progress to a log: never in a short run, and ever more rarely in a long one.
#[derive(Default)]
struct LogSchedule {
    last: Duration,
}

impl LogSchedule {
    fn is_due(&mut self, elapsed: Duration) -> bool {
        let is_due = elapsed >= self.last + self.last.clamp(LOG_DELAY, LOG_PERIOD);
        if is_due {
            self.last = elapsed;
        }
        is_due
    }
}

/// Measures from the first progress seen, since set-up, or a run that is resumed, would skew the rate.
#[derive(Default)]
struct Estimate {
    /// When that was, and the share then.
    origin: Option<(Duration, f64)>,
}

impl Estimate {
    fn time_left(&mut self, share: f64, now: Duration) -> Option<Duration> {
        match self.origin {
            Some((since, first)) if share >= first => {
                let seconds = (now - since).as_secs_f64() * (1.0 - share) / (share - first);
                Duration::try_from_secs_f64(seconds).ok()
            }
            _ => {
                self.origin = (share > 0.0).then_some((now, share));
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_leaves_out_set_up_and_earlier_runs() {
        let (mut estimate, seconds) = (Estimate::default(), Duration::from_secs);
        assert_eq!(estimate.time_left(0.0, seconds(1)), None);
        assert_eq!(estimate.time_left(0.5, seconds(30)), None);
        assert_eq!(estimate.time_left(0.5, seconds(31)), None);
        assert_eq!(estimate.time_left(0.625, seconds(40)), Some(seconds(30)));
    }

    #[test]
    fn a_log_gets_ever_fewer_lines() {
        let mut log = LogSchedule::default();
        let due: Vec<u64> = (0..2000).filter(|&at| log.is_due(Duration::from_secs(at))).collect();
        assert_eq!(due, [10, 20, 40, 80, 160, 320, 640, 1240, 1840]);
    }

    #[test]
    fn any_progress_shows_and_none_is_rounded_to_all() {
        let left = Some(Duration::from_secs(3 * 3600));
        assert_eq!(describe(0.125, left), "12.5% done, about 3 hours left");
        assert_eq!(describe(0.000_004_2, None), "0.00042% done");
        assert_eq!(describe(0.0, None), "0% done");
        assert_eq!([0.9995, 1.0].map(|share| describe(share, None)), ["99.9% done"; 2]);
        assert!(describe(f64::MIN_POSITIVE, Some(Duration::MAX)).ends_with(" years left"));
    }
}
