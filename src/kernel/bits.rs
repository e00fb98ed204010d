//! Sets of small numbers: in one word, in a fixed number of words, or in a slice of them.

use core::{
    array,
    ops::{BitAnd, BitOr},
};

/// The positions of the ones in `bits`, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Words as a set: number `n` is bit `n % 64` of word `n / 64`.
pub(crate) trait BitSet: AsRef<[u64]> + AsMut<[u64]> {
    #[inline]
    fn has(&self, number: impl Into<usize>) -> bool {
        let number = number.into();
        self.as_ref()[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    fn add(&mut self, number: impl Into<usize>) {
        let number = number.into();
        self.as_mut()[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    fn discard(&mut self, number: impl Into<usize>) {
        let number = number.into();
        self.as_mut()[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    fn subtract(&mut self, other: &[u64]) {
        self.as_mut().iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
    }

    #[inline]
    fn size(&self) -> usize {
        self.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn lowest(&self) -> Option<usize> {
        let place = self.as_ref().iter().position(|&word| word != 0)?;
        Some(place * 64 + self.as_ref()[place].trailing_zeros() as usize)
    }

    #[inline]
    fn highest(&self) -> Option<usize> {
        let place = self.as_ref().iter().rposition(|&word| word != 0)?;
        Some(place * 64 + self.as_ref()[place].ilog2() as usize)
    }

    #[inline]
    fn pop_highest(&mut self) -> Option<usize> {
        self.highest().inspect(|&number| self.discard(number))
    }
}

impl<T: AsRef<[u64]> + AsMut<[u64]> + ?Sized> BitSet for T {}

/// A set that is passed by value. The compiler turns the loops over its words into vector code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const CAPACITY: usize = 64 * WORDS;

    /// The numbers below `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(array::from_fn(|place| !u64::MAX.unbounded_shl(end.saturating_sub(64 * place) as u32)))
    }

    #[inline]
    pub fn with(self, number: usize) -> Self {
        self | Self(array::from_fn(|place| u64::from(place == number / 64) << (number % 64)))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] & !other.0[place]))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    /// The numbers, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        // Most words are empty, and which ones is hard to predict.
        let words = (0..WORDS).fold(0, |words, word| words | u64::from(self.0[word] != 0) << word);
        ones(words).flat_map(move |word| {
            ones(self.0[word as usize % WORDS]).map(move |bit| (64 * word + bit) as usize)
        })
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] & other.0[place]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] | other.0[place]))
    }
}
