//! The kernel for shuffles of 16 bytes: a lookup for each rank.

use super::vector::{ROUNDS, Vector, in_blocks, rank_key, rank_keys};
use crate::Board;

/// By round, rank and key: which of the round's eight solutions contain that rank.
#[repr(align(16))]
pub(super) struct Table([[[u8; 16]; 8]; ROUNDS]);

impl Table {
    pub const fn new(masks: &[u64]) -> Self {
        let mut rounds = [[[0; 16]; 8]; ROUNDS];
        let mut step = 0;
        while step < 8 * masks.len() {
            let (solution, rank) = (step / 8, step % 8);
            let by_key = &mut rounds[solution / 8][rank];
            by_key[rank_key(0)] |= 1 << (solution % 8);
            by_key[rank_key(masks[solution].to_le_bytes()[rank])] |= 1 << (solution % 8);
            step += 1;
        }
        Self(rounds)
    }

    #[inline]
    pub fn count_each<const LANES: usize>(
        &self,
        set: impl Vector<LANES>,
        boards: &[Board],
        counts: &mut [u8],
    ) -> bool {
        in_blocks(
            set,
            boards,
            counts,
            #[inline(always)]
            |boards| {
                let keys = rank_keys(set, boards);
                let mut counts = set.zero();
                for round in &self.0 {
                    let mut found = set.look_up(&round[0], keys[0]);
                    for rank in 1..8 {
                        found = set.and(found, set.look_up(&round[rank], keys[rank]));
                    }
                    counts = set.add(counts, set.ones(found));
                }
                counts
            },
        )
    }
}
