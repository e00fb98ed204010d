//! Adds up the units of a count.

use std::sync::Mutex;

use super::{lock, on_threads};
use crate::{
    Error,
    search::{
        watch::{Halt, Watch},
        work::{Count, shuffled},
    },
};

/// The whole count.
pub(crate) fn count(work: &dyn Count, watch: &Watch) -> Result<u128, Halt> {
    /// Enough units to estimate the weight of all within a percent or two.
    const SAMPLE: u64 = 1 << 16;
    let units = work.units();
    let sampled = units.min(SAMPLE);
    let sample: f64 = (0..sampled).map(|unit| work.weight(shuffled(unit, units))).sum();
    let all_weight = sample * units as f64 / sampled as f64;

    let (mut sum, mut weight) = (0, 0.0);
    count_units(work, 0..units, watch, |unit, count| {
        sum = add(sum, count)?;
        weight += work.weight(unit);
        watch.set_progress(weight / all_weight);
        Ok(())
    })?;
    Ok(sum / work.divisor())
}

/// Starts `units` in order, and hands each one's count to `on_done` as it finishes.
pub(crate) fn count_units(
    work: &dyn Count,
    units: impl Iterator<Item = u64> + Send,
    watch: &Watch,
    on_done: impl FnMut(u64, u128) -> Result<(), Halt> + Send,
) -> Result<(), Halt> {
    let (units, on_done) = (Mutex::new(units), Mutex::new(on_done));
    let next = || lock(&units).next();
    on_threads(watch, work.units(), |watch| {
        let mut count = work.worker();
        while let Some(unit) = next() {
            watch.check()?;
            let count = count(unit, watch)?;
            lock(&on_done)(unit, count)?;
        }
        Ok(())
    })
}

/// Counts never wrap.
pub(crate) fn add(sum: u128, count: u128) -> Result<u128, Error> {
    sum.checked_add(count)
        .ok_or_else(|| Error::PastLimit("the count is past the limit of 2^128 - 1".into()))
}
