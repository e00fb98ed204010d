//! What a kernel asks of an instruction set, and the steps that the kernels share.

use crate::{Board, kernel::simd::InstructionSet};

/// The bytes that hold a bit for each solution.
pub(super) const ROUNDS: usize = 12;

/// Operations on `LANES` bytes, which lie in groups of 16.
pub(super) trait Vector<const LANES: usize>: InstructionSet {
    type Bytes: Copy;

    /// The boards as they lie in memory, each from its lowest rank up.
    fn load(self, boards: &[Board; LANES]) -> [Self::Bytes; 8];

    /// The bytes in the order of the boards: undoes the order of [`rank_keys`].
    fn store(self, bytes: Self::Bytes) -> [u8; LANES];

    fn zero(self) -> Self::Bytes;
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;

    /// The low four bits of each byte, and the high four.
    fn nibbles(self, bytes: Self::Bytes) -> [Self::Bytes; 2];

    /// Takes bytes from `a` and `b` in turns: from each group's first half, and from its second.
    fn zip(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2];

    /// Each index is below 16.
    fn look_up(self, table: &[u8; 16], indices: Self::Bytes) -> Self::Bytes;

    /// The number of ones in each byte.
    #[inline(always)]
    fn ones(self, bytes: Self::Bytes) -> Self::Bytes {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let [low, high] = self.nibbles(bytes);
        self.add(self.look_up(&ONES, low), self.look_up(&ONES, high))
    }
}

/// A rank's key is the OR of its halves' keys: 0 for no queen, 4 to 7 for one on the left, 8 to 11
/// for one on the right, and so 12 or more for a crowd.
const LEFT_KEYS: [u8; 16] = [0, 4, 5, 12, 6, 12, 12, 12, 7, 12, 12, 12, 12, 12, 12, 12];
const RIGHT_KEYS: [u8; 16] = [0, 8, 9, 12, 10, 12, 12, 12, 11, 12, 12, 12, 12, 12, 12, 12];

pub(super) const fn rank_key(byte: u8) -> usize {
    (LEFT_KEYS[byte as usize % 16] | RIGHT_KEYS[byte as usize / 16]) as usize
}

/// For each rank, every board's [`rank_key`]. The boards are dealt to the groups two at a time.
#[inline(always)]
pub(super) fn rank_keys<const LANES: usize, V: Vector<LANES>>(
    set: V,
    boards: &[Board; LANES],
) -> [V::Bytes; 8] {
    // Seven bits say where a byte is: three for its vector, one for its board within the group,
    // and three for its rank. A riffle rotates them by one, so after four the rank is the vector.
    let mut ranks = riffle(set, riffle(set, riffle(set, riffle(set, set.load(boards)))));
    for rank in &mut ranks {
        let [left, right] = set.nibbles(*rank);
        *rank = set.or(set.look_up(&LEFT_KEYS, left), set.look_up(&RIGHT_KEYS, right));
    }
    ranks
}

#[inline(always)]
fn riffle<const LANES: usize, V: Vector<LANES>>(set: V, from: [V::Bytes; 8]) -> [V::Bytes; 8] {
    let [a, b] = set.zip(from[0], from[4]);
    let [c, d] = set.zip(from[1], from[5]);
    let [e, f] = set.zip(from[2], from[6]);
    let [g, h] = set.zip(from[3], from[7]);
    [a, b, c, d, e, f, g, h]
}

/// Runs `count` on each block of boards. The last block overlaps the one before, if it must.
/// Returns whether there was a whole block.
#[inline(always)]
pub(super) fn in_blocks<const LANES: usize, V: Vector<LANES>>(
    set: V,
    boards: &[Board],
    counts: &mut [u8],
    count: impl Fn(&[Board; LANES]) -> V::Bytes,
) -> bool {
    let len = boards.len().min(counts.len());
    let Some(last) = len.checked_sub(LANES) else { return false };
    set.run(
        #[inline(always)]
        || {
            for start in (0..len).step_by(LANES).map(|start| start.min(last)) {
                let boards = boards.get(start..).and_then(<[_]>::first_chunk);
                let counts = counts.get_mut(start..).and_then(<[_]>::first_chunk_mut);
                // Always true; written out so that no panic is linked in.
                if let (Some(boards), Some(counts)) = (boards, counts) {
                    *counts = set.store(count(boards));
                }
            }
        },
    );
    true
}
