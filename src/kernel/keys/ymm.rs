//! A row in one 256-bit register. Its safe twin is in `portable`.

#![allow(unsafe_code)]

use std::{
    arch::x86_64::*,
    mem::transmute,
    ops::{BitAnd, BitOr, BitXor},
};

use super::row::{Lanes, Row, Rows};
use crate::kernel::simd::{Avx2, Avx512, InstructionSet};

/// The instruction sets that include AVX2.
pub(super) trait HasAvx2: InstructionSet {
    /// The number of ones in each 64 bits.
    fn count_ones(self, bits: __m256i) -> __m256i;
}

impl HasAvx2 for Avx2 {
    /// Looks up each nibble, as Wojciech Muła does.
    #[inline(always)]
    fn count_ones(self, bits: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (ones, nibble) = (_mm256_broadcastsi128_si256(ones), _mm256_set1_epi8(0xf));
            let low = _mm256_and_si256(bits, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble);
            let bytes =
                _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high));
            _mm256_sad_epu8(bytes, _mm256_setzero_si256())
        }
    }
}

impl HasAvx2 for Avx512 {
    #[inline(always)]
    fn count_ones(self, bits: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX-512 with VL and VPOPCNTDQ.
        unsafe { _mm256_popcnt_epi64(bits) }
    }
}

/// The register, and the proof that the processor has it.
#[derive(Clone, Copy)]
pub(super) struct Ymm<S>(__m256i, S);

impl<S: HasAvx2> Rows for S {
    type Row = Ymm<S>;

    #[inline(always)]
    fn row(self, lanes: Lanes) -> Ymm<S> {
        // SAFETY: any 256 bits are a value of either type.
        Ymm(unsafe { transmute::<Lanes, __m256i>(lanes) }, self)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl<S: HasAvx2> $operator for Ymm<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self.1` proves AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) }, self.1)
            }
        }
    )+};
}

operators!(
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256
);

impl<S: HasAvx2> Row for Ymm<S> {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        // SAFETY: any 256 bits are a value of either type.
        unsafe { transmute::<__m256i, Lanes>(self.0) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `self.1` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self.1` proves AVX2.
        Self(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) }, self.1)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self.1` proves AVX2.
        Self(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) }, self.1)
    }

    #[inline(always)]
    fn add_ones(self, row: Self) -> Self {
        // SAFETY: `self.1` proves AVX2.
        Self(unsafe { _mm256_add_epi32(self.0, self.1.count_ones(row.0)) }, self.1)
    }
}
