//! The conditions that pick a table's solutions, each evaluated a few words at a time.

use super::layout::Slab;
use crate::kernel::{bits::Bits, block::Words};

/// What a [`Completions`](super::Completions) asks of a solution. Only this crate implements it.
pub trait Filter: Select {}

impl<F: Select> Filter for F {}

/// `None` is the empty set, in this slab and in every other.
pub trait Select: Copy {
    /// Those of a slab's solutions that pass.
    fn solutions<const N: usize, W: Words<N>>(self, sets: Slab<N, W>) -> Option<W>;

    /// Those of a slab's blocks in which one may pass.
    fn blocks(self, index: Slab<1, Bits<1>>) -> Option<Bits<1>>;
}

/// A queen on each of these cells.
impl Select for &[usize] {
    #[inline(always)]
    fn solutions<const N: usize, W: Words<N>>(self, sets: Slab<N, W>) -> Option<W> {
        let Some((&first, rest)) = self.split_first() else { return Some(sets.full()) };
        let mut common = sets.get(first)?;
        for &cell in rest {
            common = common & sets.get(cell)?;
        }
        Some(common)
    }

    #[inline(always)]
    fn blocks(self, index: Slab<1, Bits<1>>) -> Option<Bits<1>> {
        self.solutions(index)
    }
}

/// A filter, and a queen on one more cell.
#[derive(Clone, Copy)]
pub(super) struct WithQueen<F>(pub F, pub usize);

impl<F: Select> Select for WithQueen<F> {
    #[inline(always)]
    fn solutions<const N: usize, W: Words<N>>(self, sets: Slab<N, W>) -> Option<W> {
        Some(sets.get(self.1)? & self.0.solutions(sets)?)
    }

    #[inline(always)]
    fn blocks(self, index: Slab<1, Bits<1>>) -> Option<Bits<1>> {
        Some(index.get(self.1)? & self.0.blocks(index)?)
    }
}

/// A filter, and no queen on any of these cells.
#[derive(Clone, Copy)]
pub(super) struct WithBlocked<'c, F>(pub F, pub &'c [usize]);

impl<F: Select> Select for WithBlocked<'_, F> {
    #[inline(always)]
    fn solutions<const N: usize, W: Words<N>>(self, sets: Slab<N, W>) -> Option<W> {
        let using = self.1.iter().filter_map(|&cell| sets.get(cell));
        Some(using.fold(self.0.solutions(sets)?, W::without))
    }

    #[inline(always)]
    fn blocks(self, index: Slab<1, Bits<1>>) -> Option<Bits<1>> {
        self.0.blocks(index)
    }
}
