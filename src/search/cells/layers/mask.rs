use std::{array, ops::BitOr};

/// Some cells of one layer. No row straddles two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mask<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Mask<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn with(self, bit: usize) -> Self {
        self | Self(array::from_fn(|place| u64::from(place == bit / 64) << (bit % 64)))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] & !other.0[place]))
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.without(other).0.iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let place = self.0.iter().position(|&word| word != 0)?;
        Some(place * 64 + self.0[place].trailing_zeros() as usize)
    }

    #[inline]
    pub fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            self.first().inspect(|&bit| self.0[bit / 64] &= self.0[bit / 64] - 1)
        })
    }
}

impl<const WORDS: usize> BitOr for Mask<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] | other.0[place]))
    }
}
