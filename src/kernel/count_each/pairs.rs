//! The kernel for shuffles of 64 bytes: a lookup for each pair of ranks.
//!
//! Two neighbouring ranks have 100 states, but solutions contain at most 59 of them. Those get the
//! keys from 1 up, and all others share the key 0.

use super::vector::{ROUNDS, Vector, in_blocks, rank_key, rank_keys};
use crate::Board;

/// Shuffles across all of a vector.
pub(super) trait WideVector: Vector<64> {
    /// Each index is below 64.
    fn look_up_64(self, table: &[u8; 64], indices: Self::Bytes) -> Self::Bytes;

    /// Each index is below 128.
    fn look_up_128(self, table: &[u8; 128], indices: Self::Bytes) -> Self::Bytes;
}

/// Where [`rank_keys`] puts each of 64 boards.
pub(super) const LANE_OF_BOARD: [u8; 64] = {
    let (mut lanes, mut board) = ([0; 64], 0);
    while board < 64 {
        lanes[board as usize] = 16 * (board / 2 % 4) + 2 * (board / 8) + board % 2;
        board += 1;
    }
    lanes
};

/// A pair's state has two decimal digits, one from the key of each rank.
const UNITS: [u8; 16] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9];
const TENS: [u8; 16] = [0, 0, 0, 0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 90, 90, 90];

#[repr(align(64))]
pub(super) struct Table {
    /// By pair and state.
    keys: [[u8; 128]; 4],
    /// By round, pair and key: which of the round's eight solutions contain that pair.
    rounds: [[[u8; 64]; 4]; ROUNDS],
}

impl Table {
    pub const fn new(masks: &[u64]) -> Self {
        /// A solution contains a pair that has none, either or both of its queens there.
        const PARTS: [u16; 4] = [0, 0x00ff, 0xff00, 0xffff];
        let mut table = Self { keys: [[0; 128]; 4], rounds: [[[0; 64]; 4]; ROUNDS] };
        let (mut last_keys, mut step) = ([0; 4], 0);
        while step < 16 * masks.len() {
            let (solution, pair, part) = (step / 16, step / 4 % 4, PARTS[step % 4]);
            let [lower, upper] = ((masks[solution] >> (16 * pair)) as u16 & part).to_le_bytes();
            let state = UNITS[rank_key(lower)] + TENS[rank_key(upper)];
            let key = &mut table.keys[pair][state as usize];
            if *key == 0 {
                last_keys[pair] += 1;
                *key = last_keys[pair];
            }
            table.rounds[solution / 8][pair][*key as usize] |= 1 << (solution % 8);
            step += 1;
        }
        table
    }

    #[inline]
    pub fn count_each(&self, set: impl WideVector, boards: &[Board], counts: &mut [u8]) -> bool {
        in_blocks(
            set,
            boards,
            counts,
            #[inline(always)]
            |boards| {
                let ranks = rank_keys(set, boards);
                let mut keys = [set.zero(); 4];
                for pair in 0..4 {
                    let units = set.look_up(&UNITS, ranks[2 * pair]);
                    let tens = set.look_up(&TENS, ranks[2 * pair + 1]);
                    keys[pair] = set.look_up_128(&self.keys[pair], set.add(units, tens));
                }
                let mut counts = set.zero();
                for round in &self.rounds {
                    let mut found = set.look_up_64(&round[0], keys[0]);
                    for pair in 1..4 {
                        found = set.and(found, set.look_up_64(&round[pair], keys[pair]));
                    }
                    counts = set.add(counts, set.ones(found));
                }
                counts
            },
        )
    }
}
