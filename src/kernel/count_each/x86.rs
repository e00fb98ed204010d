//! The operations in AVX2 and in AVX-512.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use super::{
    pairs::{LANE_OF_BOARD, WideVector},
    vector::Vector,
};
use crate::{
    Board,
    kernel::simd::{Avx2, Avx512},
};

impl Vector<32> for Avx2 {
    type Bytes = __m256i;

    #[inline(always)]
    fn load(self, boards: &[Board; 32]) -> [__m256i; 8] {
        // SAFETY: both types are plain bytes, and equally many.
        unsafe { transmute(*boards) }
    }

    #[inline(always)]
    fn store(self, bytes: __m256i) -> [u8; 32] {
        // SAFETY: `self` proves AVX2, and any 32 bytes are an array.
        unsafe {
            let (even, odd) = (_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
            transmute([_mm_unpacklo_epi16(even, odd), _mm_unpackhi_epi16(even, odd)])
        }
    }

    #[inline(always)]
    fn zero(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi8(a, b) }
    }

    #[inline(always)]
    fn nibbles(self, bytes: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_set1_epi8(15);
            [self.and(bytes, low), self.and(_mm256_srli_epi16::<4>(bytes), low)]
        }
    }

    #[inline(always)]
    fn zip(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(xmm(table)), indices) }
    }
}

impl Vector<64> for Avx512 {
    type Bytes = __m512i;

    #[inline(always)]
    fn load(self, boards: &[Board; 64]) -> [__m512i; 8] {
        // SAFETY: both types are plain bytes, and equally many.
        unsafe { transmute(*boards) }
    }

    #[inline(always)]
    fn store(self, bytes: __m512i) -> [u8; 64] {
        // SAFETY: `self` proves VBMI, and any 64 bytes are an array.
        unsafe { transmute(_mm512_permutexvar_epi8(zmm(&LANE_OF_BOARD), bytes)) }
    }

    #[inline(always)]
    fn zero(self) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn nibbles(self, bytes: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let low = _mm512_set1_epi8(15);
            [self.and(bytes, low), self.and(_mm512_srli_epi16::<4>(bytes), low)]
        }
    }

    #[inline(always)]
    fn zip(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(xmm(table)), indices) }
    }

    #[inline(always)]
    fn ones(self, bytes: __m512i) -> __m512i {
        // SAFETY: `self` proves BITALG.
        unsafe { _mm512_popcnt_epi8(bytes) }
    }
}

impl WideVector for Avx512 {
    #[inline(always)]
    fn look_up_64(self, table: &[u8; 64], indices: __m512i) -> __m512i {
        // SAFETY: `self` proves VBMI.
        unsafe { _mm512_permutexvar_epi8(indices, zmm(table)) }
    }

    #[inline(always)]
    fn look_up_128(self, table: &[u8; 128], indices: __m512i) -> __m512i {
        // SAFETY: `self` proves VBMI, and any 128 bytes are two vectors.
        unsafe {
            let [low, high] = transmute::<[u8; 128], [__m512i; 2]>(*table);
            _mm512_permutex2var_epi8(low, indices, high)
        }
    }
}

#[inline(always)]
fn xmm(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: both types are plain bytes, and equally many.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
fn zmm(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: both types are plain bytes, and equally many.
    unsafe { transmute(*bytes) }
}
