//! The packing of keys with AVX2 and with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{key::Key, packing::Packing, row::Lanes};
use crate::kernel::simd::{Avx2, Avx512};

/// For each choice among eight lanes, the numbers of the chosen lanes and then of the others.
static CHOSEN_FIRST: [Lanes; 256] = {
    let mut table = [Lanes::NONE; 256];
    let mut choice = 0_usize;
    while choice < 256 {
        let (mut lane, mut next) = (0, [choice.count_ones() as usize, 0]);
        while lane < 8 {
            table[choice].0[next[choice >> lane & 1]] = lane;
            next[choice >> lane & 1] += 1;
            lane += 1;
        }
        choice += 1;
    }
    table
};

/// A choice has a bit for each 32-bit lane, so two for a 64-bit key.
impl Packing for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn load<K: Key>(self, keys: &[K]) -> (__m256i, u32) {
        let lanes = (size_of_val(keys) / 4).min(8) as i32;
        // SAFETY: `self` proves AVX2, and the mask keeps the load within `keys`.
        let vector = unsafe {
            let numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let within = _mm256_cmpgt_epi32(_mm256_set1_epi32(lanes), numbers);
            _mm256_maskload_epi32(keys.as_ptr().cast(), within)
        };
        (vector, (1 << lanes) - 1)
    }

    #[inline(always)]
    fn splat<K: Key>(self, key: K) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            match K::BITS {
                32 => _mm256_set1_epi32(key.into() as i32),
                _ => _mm256_set1_epi64x(key.into() as i64),
            }
        }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn disjoint<K: Key>(self, a: __m256i, b: __m256i, among: u32) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let common = _mm256_and_si256(a, b);
            let none = match K::BITS {
                32 => _mm256_cmpeq_epi32(common, _mm256_setzero_si256()),
                _ => _mm256_cmpeq_epi64(common, _mm256_setzero_si256()),
            };
            _mm256_movemask_ps(_mm256_castsi256_ps(none)) as u32 & among
        }
    }

    #[inline(always)]
    fn pack<K: Key>(self, keys: __m256i, chosen: u32) -> __m256i {
        let lanes = &CHOSEN_FIRST[chosen as usize % 256];
        // SAFETY: `self` proves AVX2, and `Lanes` has a vector's size and alignment.
        unsafe { _mm256_permutevar8x32_epi32(keys, _mm256_load_si256(lanes.0.as_ptr().cast())) }
    }

    /// One permutation serves both ends.
    #[inline(always)]
    fn pack_others<K: Key>(self, keys: __m256i, chosen: u32) -> __m256i {
        self.pack::<K>(keys, chosen)
    }

    #[inline(always)]
    fn count<K: Key>(chosen: u32) -> usize {
        (chosen.count_ones() / (K::BITS / 32)) as usize
    }
}

/// A choice has a bit for each key.
impl Packing for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn load<K: Key>(self, keys: &[K]) -> (__m512i, u32) {
        let within = (1 << keys.len().min(Self::width::<K>())) - 1;
        // SAFETY: `self` proves AVX-512, and the mask keeps the load within `keys`.
        let vector = unsafe {
            match K::BITS {
                32 => _mm512_maskz_loadu_epi32(within as u16, keys.as_ptr().cast()),
                _ => _mm512_maskz_loadu_epi64(within as u8, keys.as_ptr().cast()),
            }
        };
        (vector, within)
    }

    #[inline(always)]
    fn splat<K: Key>(self, key: K) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            match K::BITS {
                32 => _mm512_set1_epi32(key.into() as i32),
                _ => _mm512_set1_epi64(key.into() as i64),
            }
        }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn disjoint<K: Key>(self, a: __m512i, b: __m512i, among: u32) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            match K::BITS {
                32 => _mm512_mask_testn_epi32_mask(among as u16, a, b).into(),
                _ => _mm512_mask_testn_epi64_mask(among as u8, a, b).into(),
            }
        }
    }

    #[inline(always)]
    fn pack<K: Key>(self, keys: __m512i, chosen: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            match K::BITS {
                32 => _mm512_mask_compress_epi32(keys, chosen as u16, keys),
                _ => _mm512_mask_compress_epi64(keys, chosen as u8, keys),
            }
        }
    }

    #[inline(always)]
    fn pack_others<K: Key>(self, keys: __m512i, chosen: u32) -> __m512i {
        let others = self.pack::<K>(keys, !chosen);
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let reversed = match K::BITS {
                32 => _mm512_set_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                _ => _mm512_set_epi32(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14),
            };
            _mm512_permutexvar_epi32(reversed, others)
        }
    }

    #[inline(always)]
    fn count<K: Key>(chosen: u32) -> usize {
        chosen.count_ones() as usize
    }
}
