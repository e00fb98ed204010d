//! A bit for each key of a leaf.
//!
//! Every operation is a loop over the lanes, which the compiler turns into one instruction with
//! AVX2, or two with SSE2 or NEON.

use std::ops::{BitAnd, BitOr, BitXor};

const LANES: usize = 8;

/// Key `i` of the leaf is bit `i / LANES` of lane `i % LANES`.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Row([u32; LANES]);

impl Row {
    pub const BITS: usize = 32 * LANES;
    pub const NONE: Self = Self([0; LANES]);

    /// The first `count` keys.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        let mut row = Self::NONE;
        for (lane, bits) in row.0.iter_mut().enumerate() {
            *bits = ((1_u64 << ((count + LANES - 1 - lane) / LANES)) - 1) as u32;
        }
        row
    }

    /// Sets row `b` to the words that have bit `b`.
    #[inline(always)]
    pub fn transpose(words: &[u32; Self::BITS], rows: &mut [Self; 32]) {
        for (row, lanes) in rows.iter_mut().zip(words.as_chunks().0) {
            *row = Self(*lanes);
        }
        // Each lane is a 32×32 matrix of bits.
        Self::swap_blocks::<16>(rows, 0x0000_ffff);
        Self::swap_blocks::<8>(rows, 0x00ff_00ff);
        Self::swap_blocks::<4>(rows, 0x0f0f_0f0f);
        Self::swap_blocks::<2>(rows, 0x3333_3333);
        Self::swap_blocks::<1>(rows, 0x5555_5555);
    }

    /// In each square of four blocks of this side, swaps the two that are off the diagonal.
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(rows: &mut [Self; 32], low_blocks: u32) {
        for square in rows.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = square.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = upper.zip(*lower, |upper, lower| (upper >> SIDE ^ lower) & low_blocks);
                *upper = upper.zip(change, |upper, change| upper ^ change << SIDE);
                *lower = *lower ^ change;
            }
        }
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Adds two rows to this one, bit by bit, and gives the carries.
    #[inline(always)]
    fn add_with_carry(&mut self, a: Self, b: Self) -> Self {
        let carries = a & b | (a ^ b) & *self;
        *self = *self ^ (a ^ b);
        carries
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),+) => {$(
        impl $operator for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$method)
            }
        }
    )+};
}

lane_by_lane!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

/// The number of ones in `find(query)`, summed over at most 2²⁶ queries.
///
/// Counting a row's ones costs more than adding it bit by bit, so eight rows at a time go through
/// carry-save adders (Harley and Seal's method) and only the carries out of those are counted.
#[inline(always)]
pub(super) fn count_ones<Q: Copy>(queries: &[Q], find: impl Fn(Q) -> Row) -> u64 {
    let add_ones = |sums: Row, row: Row| sums.zip(row, |sum, lane| sum + lane.count_ones());
    let [mut ones, mut twos, mut fours, mut sums] = [Row::NONE; 4];
    let (rounds, rest) = queries.as_chunks();
    for &[a, b, c, d, e, f, g, h] in rounds {
        let first = ones.add_with_carry(find(a), find(b));
        let first = twos.add_with_carry(first, ones.add_with_carry(find(c), find(d)));
        let second = ones.add_with_carry(find(e), find(f));
        let second = twos.add_with_carry(second, ones.add_with_carry(find(g), find(h)));
        sums = add_ones(sums, fours.add_with_carry(first, second));
    }
    for digit in [fours, twos, ones] {
        sums = add_ones(sums.zip(sums, |sum, _| 2 * sum), digit);
    }
    for &query in rest {
        sums = add_ones(sums, find(query));
    }
    sums.0.into_iter().map(u64::from).sum()
}
