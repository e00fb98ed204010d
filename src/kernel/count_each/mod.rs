//! Counts the completions of many chessboards at once.
//!
//! The lookup is turned sideways: a vector holds one rank of many boards, a byte each, and a
//! shuffle looks all of them up in a table of 16 or 64 bytes. Such a table has a bit for each of
//! eight solutions, so twelve rounds cover the 92.

#![allow(dead_code, reason = "each processor uses a part")]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod pairs;
mod ranks;
#[cfg(test)]
mod twin;
mod vector;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use super::Simd;
use crate::Board;

/// What the kernels look up.
pub(crate) struct Tables {
    ranks: ranks::Table,
    #[cfg(any(test, target_arch = "x86_64"))]
    pairs: pairs::Table,
}

impl Tables {
    /// From the solutions' masks.
    pub const fn new(masks: &[u64]) -> Self {
        Self {
            ranks: ranks::Table::new(masks),
            #[cfg(any(test, target_arch = "x86_64"))]
            pairs: pairs::Table::new(masks),
        }
    }

    /// Counts for as many boards as the shorter slice holds. Does nothing and returns false if
    /// `simd` has no kernel, or those boards would not fill a vector.
    #[inline]
    #[allow(unused_variables, reason = "some targets have no kernel")]
    pub fn count_each(&self, simd: Simd, boards: &[Board], counts: &mut [u8]) -> bool {
        match simd {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Simd::Avx2(set) => self.ranks.count_each(set, boards, counts),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Simd::Avx512(set) => {
                self.pairs.count_each(set, boards, counts)
                    || self.ranks.count_each(set.avx2(), boards, counts)
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Simd::Neon(set) => self.ranks.count_each(set, boards, counts),
            _ => false,
        }
    }

    /// As [`count_each`](Self::count_each), by the safe twin of AVX-512.
    #[cfg(test)]
    pub fn count_each_by_twin(&self, boards: &[Board], counts: &mut [u8]) -> bool {
        self.pairs.count_each(twin::Twin, boards, counts)
    }
}
