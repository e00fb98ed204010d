//! All the full solutions of one board, and how they are found and kept within the budget.

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Frame, estimate::estimate, flat, stacker::Stacker};
use crate::{
    Error,
    search::{
        run::{lock, on_threads},
        watch::{Halt, Watch},
    },
};

/// The full solutions of a frame, each as its heights, in lexicographic order.
#[derive(Clone)]
pub(crate) struct Level {
    lines: usize,
    heights: Vec<u8>,
}

impl Level {
    /// The level whose solutions are `heights`, end to end and already in order.
    pub fn new(frame: &Frame, heights: Vec<u8>) -> Self {
        Self { lines: frame.lines(), heights }
    }

    /// Finds the solutions of `frame`: from those of its layer, unless it is flat.
    pub fn build(
        frame: &Frame,
        below: Option<&Self>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<Self, Halt> {
        let heights = match below {
            _ if frame.is_barren() => Vec::new(),
            None => flat::solutions(frame, budget, watch)?,
            Some(below) if below.count() == 0 => Vec::new(),
            Some(below) => sorted(stacks(frame, below, budget, watch)?, frame.lines(), watch)?,
        };
        let level = Self::new(frame, heights);
        budget.spend(frame, level.count() as u64)?;
        Ok(level)
    }

    pub fn count(&self) -> usize {
        self.heights.len() / self.lines
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u8] {
        &self.heights[index as usize * self.lines..][..self.lines]
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, u8> {
        self.heights.chunks_exact(self.lines)
    }

    /// The index of `solution`, which is one of this level's.
    pub fn index_of(&self, solution: &[u8]) -> u32 {
        let (mut low, mut high) = (0, self.count() as u32);
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if self.get(middle) <= solution { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

/// The memory that the levels of a tower have taken, of what they may.
#[derive(Clone)]
pub(crate) struct Budget {
    spent: u64,
    total: u64,
}

impl Budget {
    pub fn new(watch: &Watch) -> Self {
        Self { spent: 0, total: watch.memory() }
    }

    /// Takes the memory for `count` solutions of `frame`.
    pub fn spend(&mut self, frame: &Frame, count: u64) -> Result<(), Error> {
        self.take(frame, count as f64, &count.to_string())
    }

    /// Takes the memory for the solutions that `frame` is estimated to have, and returns whether
    /// it seems to have any.
    pub fn spend_on_estimate(&mut self, frame: &Frame, watch: &Watch) -> Result<bool, Halt> {
        let count = estimate(frame, watch)?.round();
        self.take(frame, count, &format!("estimated {}", rounded(count)))?;
        Ok(count > 0.0)
    }

    fn take(&mut self, frame: &Frame, count: f64, in_words: &str) -> Result<(), Error> {
        // Heights are held twice while they are put in order, and a solution's share of the trie
        // and of the list of first layers is under 8 bytes.
        let bytes = self.spent as f64 + count * (2.0 * frame.lines() as f64 + 8.0);
        let what = format!("the {in_words} solutions of {}", frame.shape);
        if bytes > self.total as f64 {
            let (bytes, total) = (rounded(bytes), self.total);
            return Err(Error::PastLimit(format!(
                "holding {what} would take {bytes} bytes, past the memory budget of {total}"
            )));
        }
        Error::check_limit("the number of solutions to hold", count as u64, u32::MAX)?;
        self.spent = bytes as u64;
        Ok(())
    }
}

fn rounded(number: f64) -> String {
    if number < 1e15 { format!("{number:.0}") } else { format!("{number:.1e}") }
}

/// Takes a solution's heights.
pub(super) type Keep<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Halt>;

/// What `find` finds in each of `parts`, end to end, on all threads and within the budget.
pub(super) fn gather(
    frame: &Frame,
    parts: u64,
    budget: &Budget,
    watch: &Watch,
    find: impl Fn(u64, &Watch, Keep) -> Result<(), Halt> + Sync,
) -> Result<Vec<u8>, Halt> {
    /// Solutions are charged so many at a time, to keep threads off the shared total.
    const CHARGED_TOGETHER: u64 = 1 << 10;
    let (started, total) = (AtomicU64::new(0), AtomicU64::new(0));
    let charge = |count: u64| {
        let total = total.fetch_add(count, Relaxed) + count;
        budget.clone().take(frame, total as f64, &format!("{total} or more"))
    };
    let found = Mutex::new(vec![Vec::new(); parts as usize]);
    on_threads(watch, parts, |watch| {
        while let Some(part) = Some(started.fetch_add(1, Relaxed)).filter(|&part| part < parts) {
            watch.set_progress(part as f64 / parts as f64);
            let (mut heights, mut count) = (Vec::new(), 0);
            find(part, watch, &mut |solution| {
                heights.extend_from_slice(solution);
                count += 1;
                if count % CHARGED_TOGETHER == 0 {
                    charge(CHARGED_TOGETHER)?;
                }
                Ok(())
            })?;
            charge(count % CHARGED_TOGETHER)?;
            heights.shrink_to_fit();
            lock(&found)[part as usize] = heights;
        }
        Ok(())
    })?;
    let mut all = Vec::with_capacity(total.into_inner() as usize * frame.lines());
    for heights in lock(&found).drain(..) {
        watch.check()?;
        all.extend(heights);
    }
    Ok(all)
}

/// Every stack of the solutions `below`, in no useful order.
fn stacks(frame: &Frame, below: &Level, budget: &Budget, watch: &Watch) -> Result<Vec<u8>, Halt> {
    const MOST_PARTS: u64 = 1 << 10;
    let open = vec![frame.all_heights(); frame.lines()];
    let stacker = Stacker::new(frame, below, open, watch)?;
    let parts = stacker.units().min(MOST_PARTS);
    gather(frame, parts, budget, watch, |part, watch, keep| {
        let mut scratch = stacker.scratch();
        let mut units = (part..stacker.units()).step_by(parts as usize);
        units.try_for_each(|unit| stacker.list(below, unit, &mut scratch, watch, keep))
    })
}

/// A radix sort, which unlike the standard ones can be stopped.
fn sorted(mut heights: Vec<u8>, lines: usize, watch: &Watch) -> Result<Vec<u8>, Halt> {
    let mut pulse = watch.pulse(1 << 14);
    let mut moved = vec![0; heights.len()];
    for line in (0..lines).rev() {
        let mut starts = [0; Frame::MAX_HEIGHT + 1];
        for solution in heights.chunks_exact(lines) {
            starts[usize::from(solution[line]) + 1] += lines;
        }
        for height in 1..starts.len() {
            starts[height] += starts[height - 1];
        }
        for solution in heights.chunks_exact(lines) {
            pulse.step()?;
            let start = &mut starts[usize::from(solution[line])];
            moved[*start..][..lines].copy_from_slice(solution);
            *start += lines;
        }
        std::mem::swap(&mut heights, &mut moved);
    }
    Ok(heights)
}
