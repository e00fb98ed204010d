//! Tests a layer against hundreds of others at once, each of which is a bit: a *lane*.

use std::{array, ops::BitAnd};

use super::{
    Frame, Level,
    frame::{Sight, heights_in},
    trie::{Alive, Cells},
};
use crate::search::bits::ones;

const WORDS: usize = 4;

/// A set of lanes. The compiler turns the loops over its words into vector instructions.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes([u64; WORDS]);

impl Lanes {
    pub const COUNT: usize = 64 * WORDS;
    const NONE: Self = Self([0; WORDS]);

    fn first(count: usize) -> Self {
        let word = |word: usize| u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32);
        Self(array::from_fn(|place| !word(place)))
    }

    /// Calls `visit` with each lane, from the lowest.
    #[inline]
    pub fn try_for_each<E>(self, mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        // Most words are empty, and which ones is hard to predict.
        let words = (0..WORDS).fold(0, |words, word| words | u64::from(self.0[word] != 0) << word);
        for word in ones(words).map(|word| word as usize) {
            ones(self.0[word]).try_for_each(|bit| visit(64 * word + bit as usize))?;
        }
        Ok(())
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Alive for Lanes {
    #[inline]
    fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }
}

/// Longer than a line can be, so that the lines do not all fall on the same sets of the cache.
type Line = [Lanes; Frame::MAX_HEIGHT + 8];

/// For each cell of a layer, the lanes whose own layer does not attack it.
pub(super) struct Sieve {
    spared: Vec<Line>,
    /// For each cell, the lanes without a queen on it; and the heights where some lane has one.
    vacant: Vec<(Line, u64)>,
    height: usize,
    all_heights: u64,
}

impl Sieve {
    pub fn new(layer: &Frame) -> Self {
        let line = [Lanes::NONE; _];
        Self {
            spared: vec![line; layer.lines()],
            vacant: vec![(line, 0); layer.lines()],
            height: layer.height(),
            all_heights: layer.all_heights(),
        }
    }

    /// Gives a lane to each of `batch`, which attack along `sights`, and returns those lanes.
    pub fn load(&mut self, level: &Level, batch: &[u32], sights: &[Sight]) -> Lanes {
        let all = Lanes::first(batch.len());
        for (spared, (vacant, held)) in self.spared.iter_mut().zip(&mut self.vacant) {
            spared[..self.height].fill(all);
            vacant[..self.height].fill(all);
            *held = 0;
        }
        for (lane, &index) in batch.iter().enumerate() {
            for ((vacant, held), &height) in self.vacant.iter_mut().zip(level.get(index)) {
                vacant[usize::from(height) % Frame::MAX_HEIGHT].0[lane / 64] ^= 1 << (lane % 64);
                *held |= 1 << height;
            }
        }
        for sight in sights {
            let (spared, (vacant, held)) = (&mut self.spared[sight.to], &self.vacant[sight.from]);
            for height in heights_in(*held) {
                for attacked in heights_in(sight.attacked(height) & self.all_heights) {
                    let spared = &mut spared[usize::from(attacked)];
                    *spared = *spared & vacant[usize::from(height)];
                }
            }
        }
        all
    }
}

impl Cells for Sieve {
    type Line = Line;
    type Alive = Lanes;

    fn lines(&self) -> &[Line] {
        &self.spared
    }

    #[inline]
    fn at(line: &Line, height: u8) -> Lanes {
        line[usize::from(height) % Frame::MAX_HEIGHT]
    }
}
