//! Safe code for any processor, and the twin that tests hold the other instruction sets to.
//!
//! An operation on rows is a loop over the lanes, which the compiler turns into two instructions
//! of SSE2 or NEON. The two kernels write every key and step past only those that they keep, since
//! a branch on the test would be mispredicted about every other time.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{
    key::Key,
    row::{Lanes, Row, Rows},
};
use crate::kernel::simd::Portable;

impl Rows for Portable {
    type Row = Lanes;

    #[inline(always)]
    fn row(self, lanes: Lanes) -> Lanes {
        lanes
    }
}

#[inline(always)]
fn zip(mut a: Lanes, b: Lanes, combine: impl Fn(u32, u32) -> u32) -> Lanes {
    for lane in 0..a.0.len() {
        a.0[lane] = combine(a.0[lane], b.0[lane]);
    }
    a
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),+) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                zip(self, other, u32::$method)
            }
        }
    )+};
}

lane_by_lane!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Row for Lanes {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u32::bitor) == 0
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        zip(self, self, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        zip(self, self, |lane, _| lane >> bits)
    }

    #[inline(always)]
    fn add_ones(self, row: Self) -> Self {
        zip(self, row, |sum, lane| sum + lane.count_ones())
    }
}

pub(super) fn partition<K: Key>(keys: &mut [K], mask: K) -> usize {
    let mut kept = 0;
    for next in 0..keys.len() {
        let key = keys[next];
        keys.swap(kept, next);
        kept += usize::from(key.avoids(mask));
    }
    kept
}

pub(super) fn unite<K: Key>(outer: &[K], inner: &[K], unions: &mut Vec<K>) {
    let mut kept = unions.len();
    unions.resize(kept + outer.len() * inner.len(), K::EMPTY);
    let slots = unions.as_mut_slice();
    for &first in outer {
        for &second in inner {
            slots[kept] = first | second;
            kept += usize::from(first.avoids(second));
        }
    }
    unions.truncate(kept);
}
