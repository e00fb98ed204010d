//! What the benchmarks share: the yardstick, and timing side by side with it.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    env,
    path::PathBuf,
    process::Command,
    sync::OnceLock,
    time::{Duration, Instant},
};

/// The arguments after `cargo bench --bench NAME --`.
pub fn arguments() -> Vec<String> {
    env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// Whether the command line selects the case `name`: it names no case, or a part of this name.
pub fn is_selected(name: &str) -> bool {
    let filters = arguments();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

/// Whether the command line names the case `name`, which is too slow to run unasked.
pub fn is_requested(name: &str) -> bool {
    !arguments().is_empty() && is_selected(name)
}

/// What `work` returns, and how long it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The middle one of `times`.
pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// The median, over `rounds` pairs run back to back, of how many times as long `one` takes as
/// `other`. The machine's speed drifts, but seldom within a pair.
pub fn median_ratio(rounds: usize, mut one: impl FnMut(), mut other: impl FnMut()) -> f64 {
    let ratio = |_| timed(&mut one).1.div_duration_f64(timed(&mut other).1);
    let mut ratios: Vec<f64> = (0..rounds).map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[rounds / 2]
}

/// The time of the textbook counter on an `n`×`n` board. `yardstick(15)` is the unit Y15.
///
/// It is `benches/yardstick.c`, or the C file that `YARDSTICK` names, tuned for this processor.
pub fn yardstick(n: usize) -> Duration {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| {
        let ours = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardstick.c");
        let source = env::var_os("YARDSTICK").unwrap_or(ours.into());
        let program = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("yardstick");
        let compiled = Command::new("cc")
            .args(["-O3", "-march=native", "-o"])
            .arg(&program)
            .arg(source)
            .status();
        assert!(compiled.expect("the yardstick needs a C compiler, cc").success());
        program
    });
    let (output, time) = timed(|| Command::new(program).arg(n.to_string()).output().unwrap());
    assert!(output.status.success(), "the yardstick failed");
    time
}

/// The medians of `work` and of the yardstick at `n`, run in turns for `rounds` rounds.
pub fn beside_yardstick(n: usize, rounds: usize, mut work: impl FnMut()) -> (Duration, Duration) {
    let (ours, theirs) = (0..rounds).map(|_| (timed(&mut work).1, yardstick(n))).unzip();
    (median(ours), median(theirs))
}

/// Prints the median time of `work` in seconds and in Y15, if the case `name` is selected.
pub fn report_in_y15(name: &str, rounds: usize, work: impl FnMut()) {
    if is_selected(name) {
        let (time, y15) = beside_yardstick(15, rounds, work);
        println!(
            "{name:<32} {:>9.4} s {:>9.4} Y15",
            time.as_secs_f64(),
            time.div_duration_f64(y15)
        );
    }
}
