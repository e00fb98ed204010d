//! Sets of 384 bits, to intersect and to count, with no choice to make at run time.
//!
//! Bits x86-64 has no instruction that counts bits, and the compiler keeps such a set in vectors
//! only now and then. There it is spelled out in SSE2; everywhere else it is six words.

use core::ops::{BitAnd, BitOr};

use super::bits::Bits;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(target_feature = "popcnt"))))]
pub(crate) type Block = Bits<6>;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(target_feature = "popcnt")))]
pub(crate) use sse2::Block;

/// A set of `64 * N` bits, held in registers.
pub trait Words<const N: usize>: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn new(words: [u64; N]) -> Self;

    fn words(self) -> [u64; N];

    fn without(self, other: Self) -> Self;

    fn is_empty(self) -> bool;

    fn count(self) -> usize;
}

/// The form that any processor can use.
impl<const N: usize> Words<N> for Bits<N> {
    #[inline(always)]
    fn new(words: [u64; N]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; N] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Bits::without(self, other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        Bits::is_empty(self)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.iter().fold(0, |sum, word| sum.wrapping_add(word.count_ones() as usize))
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(target_feature = "popcnt")))]
#[allow(unsafe_code)]
mod sse2 {
    use core::{
        arch::x86_64::*,
        mem::transmute,
        ops::{BitAnd, BitOr},
    };

    #[derive(Clone, Copy)]
    pub struct Block([__m128i; 3]);

    impl BitAnd for Block {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, Self([x, y, z]): Self) -> Self {
            let Self([a, b, c]) = self;
            // SAFETY: this module is compiled only for targets with SSE2.
            unsafe { Self([_mm_and_si128(a, x), _mm_and_si128(b, y), _mm_and_si128(c, z)]) }
        }
    }

    impl BitOr for Block {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, Self([x, y, z]): Self) -> Self {
            let Self([a, b, c]) = self;
            // SAFETY: this module is compiled only for targets with SSE2.
            unsafe { Self([_mm_or_si128(a, x), _mm_or_si128(b, y), _mm_or_si128(c, z)]) }
        }
    }

    impl super::Words<6> for Block {
        #[inline(always)]
        fn new(words: [u64; 6]) -> Self {
            // SAFETY: both types are 48 bytes, of which any pattern is valid.
            Self(unsafe { transmute::<[u64; 6], [__m128i; 3]>(words) })
        }

        #[inline(always)]
        fn words(self) -> [u64; 6] {
            // SAFETY: as in `new`.
            unsafe { transmute::<[__m128i; 3], [u64; 6]>(self.0) }
        }

        #[inline(always)]
        fn without(self, Self([x, y, z]): Self) -> Self {
            let Self([a, b, c]) = self;
            // SAFETY: this module is compiled only for targets with SSE2.
            unsafe {
                Self([_mm_andnot_si128(x, a), _mm_andnot_si128(y, b), _mm_andnot_si128(z, c)])
            }
        }

        #[inline(always)]
        fn is_empty(self) -> bool {
            let Self([a, b, c]) = self;
            // SAFETY: this module is compiled only for targets with SSE2.
            unsafe {
                let any = _mm_or_si128(_mm_or_si128(a, b), c);
                _mm_movemask_epi8(_mm_cmpeq_epi8(any, _mm_setzero_si128())) == 0xffff
            }
        }

        #[inline(always)]
        fn count(self) -> usize {
            // SAFETY: this module is compiled only for targets with SSE2.
            unsafe { count(self.0) }
        }
    }

    /// Adds neighbouring fields of doubling width. Two bits can count to three, so the third vector
    /// is shared out among the other two at the first step (Lauradoux's tree merging).
    #[inline]
    #[target_feature(enable = "sse2")]
    fn count([a, b, c]: [__m128i; 3]) -> usize {
        let low = |fields, mask| _mm_and_si128(fields, _mm_set1_epi8(mask));
        let pairs = |bits, more| {
            _mm_add_epi8(_mm_sub_epi8(bits, low(_mm_srli_epi16(bits, 1), 0x55)), low(more, 0x55))
        };
        let nibbles = |pairs| _mm_add_epi8(low(pairs, 0x33), low(_mm_srli_epi16(pairs, 2), 0x33));
        let sums = _mm_add_epi8(nibbles(pairs(a, c)), nibbles(pairs(b, _mm_srli_epi16(c, 1))));
        let bytes = _mm_add_epi8(low(sums, 0x0f), low(_mm_srli_epi16(sums, 4), 0x0f));
        let halves = _mm_sad_epu8(bytes, _mm_setzero_si128());
        _mm_cvtsi128_si64(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves))) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_equals_six_plain_words() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = || std::array::from_fn(|_| [0, u64::MAX, random.u64(..)][random.usize(..3)]);
        assert_eq!(Block::new([u64::MAX; 6]).count(), 384);
        for _ in 0..1000 {
            let (a, b) = (draw(), draw());
            assert_eq!((Block::new(a) | Block::new(b)).words(), (Bits(a) | Bits(b)).0);
            assert_eq!((Block::new(a) & Block::new(b)).is_empty(), (Bits(a) & Bits(b)).is_empty());
            assert_eq!(Block::new(a).count(), Bits(a).count());
            assert_eq!((Block::new(a) & Block::new(b)).words(), (Bits(a) & Bits(b)).0);
            assert_eq!(Block::new(a).without(Block::new(b)).words(), Bits(a).without(Bits(b)).0);
        }
    }
}
