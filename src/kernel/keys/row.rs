//! Rows of 256 bits, one for each key of a leaf, and what is done with many rows at once.

use std::{
    array,
    ops::{BitAnd, BitOr, BitXor},
};

use crate::kernel::{bits::Bits, simd::InstructionSet};

const LANES: usize = 8;

/// A row in memory. Key `i` of the leaf is bit `i / LANES` of lane `i % LANES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [u32; LANES]);

impl Lanes {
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

    /// The keys that the row has.
    #[inline(always)]
    pub fn keys(&self) -> impl Iterator<Item = usize> {
        let word =
            |word: usize| u64::from(self.0[2 * word]) | u64::from(self.0[2 * word + 1]) << 32;
        Bits::<4>(array::from_fn(word)).iter().map(|bit| bit % 32 * LANES + bit / 32)
    }
}

/// An instruction set, as what holds a row.
pub(super) trait Rows: InstructionSet {
    type Row: Row;

    fn row(self, lanes: Lanes) -> Self::Row;
}

/// A row in the registers of some instruction set.
pub(super) trait Row:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn lanes(self) -> Lanes;

    fn is_empty(self) -> bool;

    /// Shifts each lane.
    fn shift_left(self, bits: u32) -> Self;

    fn shift_right(self, bits: u32) -> Self;

    /// Adds the number of ones in `row` to the lanes, shared out in any way.
    fn add_ones(self, row: Self) -> Self;

    /// Adds two rows to this one, bit by bit, and gives the carries.
    #[inline(always)]
    fn add_with_carry(&mut self, a: Self, b: Self) -> Self {
        let carries = a & b | (a ^ b) & *self;
        *self = *self ^ (a ^ b);
        carries
    }
}

/// Transposes the 32×32 matrix of bits in each lane, by swapping ever smaller blocks. Eight rows
/// at a time stay in registers.
#[inline(always)]
pub(super) fn transpose(set: impl Rows, rows: &mut [Lanes; 32]) {
    for first in 0..4 {
        let mut far = array::from_fn(|row| set.row(rows[first + 4 * row]));
        swap_blocks::<_, 16, 4>(set, &mut far, 0x0000_ffff);
        swap_blocks::<_, 8, 2>(set, &mut far, 0x00ff_00ff);
        swap_blocks::<_, 4, 1>(set, &mut far, 0x0f0f_0f0f);
        (0..8).for_each(|row| rows[first + 4 * row] = far[row].lanes());
    }
    for rows in rows.as_chunks_mut::<8>().0 {
        let mut near = array::from_fn(|row| set.row(rows[row]));
        swap_blocks::<_, 2, 2>(set, &mut near, 0x3333_3333);
        swap_blocks::<_, 1, 1>(set, &mut near, 0x5555_5555);
        (0..8).for_each(|row| rows[row] = near[row].lanes());
    }
}

/// In each square of four blocks of this `SIDE`, swaps the two that are off the diagonal. Their
/// rows lie so far `APART`.
#[inline(always)]
fn swap_blocks<S: Rows, const SIDE: u32, const APART: usize>(
    set: S,
    rows: &mut [S::Row; 8],
    low: u32,
) {
    let low = set.row(Lanes([low; LANES]));
    for pair in 0..4 {
        let upper = pair / APART * 2 * APART + pair % APART;
        let (above, below) = (rows[upper], rows[upper + APART]);
        let change = (above.shift_right(SIDE) ^ below) & low;
        (rows[upper], rows[upper + APART]) = (above ^ change.shift_left(SIDE), below ^ change);
    }
}

/// The number of ones in `find(query)`, summed over at most 2²³ queries.
///
/// Counting a row's ones costs more than adding it bit by bit, so eight rows at a time go through
/// carry-save adders (Harley and Seal's method) and only the carries out of those are counted.
#[inline(always)]
pub(super) fn count_ones<S: Rows, Q: Copy>(
    set: S,
    queries: &[Q],
    find: impl Fn(Q) -> S::Row,
) -> u64 {
    let [mut ones, mut twos, mut fours, mut sums] = [set.row(Lanes::NONE); 4];
    let (rounds, rest) = queries.as_chunks();
    for &[a, b, c, d, e, f, g, h] in rounds {
        let first = ones.add_with_carry(find(a), find(b));
        let first = twos.add_with_carry(first, ones.add_with_carry(find(c), find(d)));
        let second = ones.add_with_carry(find(e), find(f));
        let second = twos.add_with_carry(second, ones.add_with_carry(find(g), find(h)));
        sums = sums.add_ones(fours.add_with_carry(first, second));
    }
    for digit in [fours, twos, ones] {
        sums = sums.shift_left(1).add_ones(digit);
    }
    for &query in rest {
        sums = sums.add_ones(find(query));
    }
    sums.lanes().0.into_iter().map(u64::from).sum()
}
