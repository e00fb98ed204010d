//! The filter for the solutions that keep the most of some queens.

use core::array;

use super::{
    filter::Select,
    layout::{Layout, Slab},
};
use crate::kernel::{bits::Bits, block::Words};

/// Exactly `kept` of the `queens`.
#[derive(Clone, Copy)]
pub(crate) struct Nearest<'c> {
    queens: &'c [usize],
    kept: u16,
}

impl<'c> Nearest<'c> {
    pub fn new(table: &Layout, queens: &'c [usize]) -> Self {
        let kept = if table.extent.is_tiny() {
            most_kept(table.word(), queens)
        } else {
            let blocks = (0..table.extent.blocks()).filter_map(|block| table.block(block));
            blocks.map(|sets| most_kept(sets, queens)).fold(0, u16::max)
        };
        Self { queens, kept }
    }
}

fn most_kept<const N: usize>(sets: Slab<N, impl Words<N>>, queens: &[usize]) -> u16 {
    Tally::of_each_word(sets, queens).iter().map(Tally::most).fold(0, u16::max)
}

impl Select for Nearest<'_> {
    fn solutions<const N: usize, W: Words<N>>(self, sets: Slab<N, W>) -> Option<W> {
        let tallies = Tally::of_each_word(sets, self.queens);
        Some(sets.full() & W::new(array::from_fn(|word| tallies[word].equal_to(self.kept))))
    }

    fn blocks(self, index: Slab<1, Bits<1>>) -> Option<Bits<1>> {
        Some(index.full())
    }
}

/// How many queens each of 64 solutions keeps. Word `i` holds bit `i` of all 64 numbers.
///
/// Sixteen bits are enough, since queens stand on at most half of a table's cells.
struct Tally([u64; u16::BITS as usize]);

impl Tally {
    fn of_each_word<const N: usize>(sets: Slab<N, impl Words<N>>, queens: &[usize]) -> [Self; N] {
        let mut tallies = [const { Self([0; _]) }; N];
        let mut rest = queens.iter();
        while let Some(&queen) = rest.next() {
            // A repeated queen counts at its last mention.
            if let Some(using) = sets.get(queen)
                && rest.clone().all(|&later| later != queen)
            {
                tallies
                    .iter_mut()
                    .zip(using.words())
                    .for_each(|(tally, using)| tally.add_one(using));
            }
        }
        tallies
    }

    fn add_one(&mut self, mut carry: u64) {
        for bit in &mut self.0 {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
            if carry == 0 {
                break;
            }
        }
    }

    fn most(&self) -> u16 {
        let (mut most, mut leaders) = (0, u64::MAX);
        for bit in self.0.iter().rev() {
            most <<= 1;
            if leaders & bit != 0 {
                most |= 1;
                leaders &= bit;
            }
        }
        most
    }

    fn equal_to(&self, mut number: u16) -> u64 {
        let mut equal = u64::MAX;
        for &bit in &self.0 {
            equal &= if number & 1 == 1 { bit } else { !bit };
            number >>= 1;
        }
        equal
    }
}
