//! The instruction sets, and the choice among them at run time.
//!
//! The algorithms are written once, over [`InstructionSet`]. Only the two kernels that pack chosen
//! keys to the left of a vector have a portable twin, since not every processor can do that.

#[cfg(target_arch = "x86_64")]
mod packing;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod ymm;

use portable::Portable;

use super::{
    Key,
    leaf::Leaf,
    row::{Lanes, Row},
};
use crate::search::bits::ones;

/// A value of such a type proves that the processor has the instruction set.
pub(super) trait InstructionSet: Copy {
    type Row: Row;

    fn name(self) -> &'static str;

    /// Runs `code` compiled for this set.
    ///
    /// That reaches only what is inlined, so mark the closure and its callees `#[inline(always)]`.
    fn run<T>(self, code: impl FnOnce() -> T) -> T;

    fn row(self, lanes: Lanes) -> Self::Row;

    /// Whether [`squeeze`](Self::squeeze) is one quick instruction.
    fn can_squeeze(self) -> bool {
        false
    }

    /// The bits of `key` that `live` has, moved together at the low end.
    fn squeeze(self, key: u64, live: u64) -> u64 {
        ones(live).zip(0..).map(|(from, to)| (key >> from & 1) << to).sum()
    }
}

/// The environment variable that names an instruction set, to compare their speeds.
const CHOICE: &str = "QUEENS_SIMD";

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Vectors {
    /// Whatever the compiler may assume of the target: SSE2 on x86-64, NEON on aarch64.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

/// Evaluates `$vector` with `$set` bound to a proof of the instruction set, or else `$portable`.
macro_rules! dispatch {
    ($vectors:expr, |$set:ident| $any:expr) => {
        dispatch!(
            $vectors,
            {
                let $set = Portable;
                $any
            },
            |$set| $any
        )
    };
    ($vectors:expr, $portable:expr, |$set:ident| $vector:expr) => {
        match $vectors {
            Vectors::Portable => $portable,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2($set) => $vector,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512($set) => $vector,
        }
    };
}

impl Vectors {
    /// Every instruction set that this processor has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
        ];
        detected.into_iter().flatten()
    }

    /// The set that `QUEENS_SIMD` names if this processor has it, and otherwise the widest.
    pub fn best() -> Self {
        let wanted = std::env::var(CHOICE).unwrap_or_default();
        let named = Self::available().find(|set| wanted.eq_ignore_ascii_case(set.name()));
        named.or(Self::available().last()).unwrap_or(Self::Portable)
    }

    fn name(self) -> &'static str {
        dispatch!(self, |set| set.name())
    }

    /// As [`InstructionSet::run`].
    ///
    /// The closure is given `self` as a constant, so that kernels called on that are inlined too.
    #[inline(always)]
    pub fn run<T>(self, code: impl FnOnce(Self) -> T) -> T {
        dispatch!(self, |set| set.run(
            #[inline(always)]
            || code(set.into())
        ))
    }

    pub(super) fn can_squeeze(self) -> bool {
        dispatch!(self, |set| set.can_squeeze())
    }

    #[inline(always)]
    pub(super) fn squeeze(self, key: u64, live: u64) -> u64 {
        dispatch!(self, |set| set.squeeze(key, live))
    }

    /// As [`Leaf::count`].
    pub(super) fn count_leaf<K: Key>(
        self,
        leaf: &mut Leaf,
        keys: &[K],
        queries: &[K],
        live: u64,
    ) -> u64 {
        dispatch!(self, |set| leaf.count(set, keys, queries, live))
    }

    /// Moves the keys that avoid `mask` to the front, and says how many they are.
    pub(super) fn partition<K: Key>(self, keys: &mut [K], mask: K, spill: &mut Vec<K>) -> usize {
        dispatch!(self, portable::partition(keys, mask, spill), |set| {
            set.run(
                #[inline(always)]
                || packing::partition(set, keys, mask, spill),
            )
        })
    }

    /// Appends the union of each disjoint pair of a key of `outer` and a key of `inner`.
    ///
    /// `unions` grows unless it has room for every pair and [`SLACK`] keys more.
    #[inline(always)]
    pub fn unite<K: Key>(self, outer: &[K], inner: &[K], unions: &mut Vec<K>) {
        dispatch!(self, portable::unite(outer, inner, unions), |set| {
            set.run(
                #[inline(always)]
                || packing::unite(set, outer, inner, unions),
            )
        });
    }
}

/// The most keys that a kernel writes past those that it keeps: one vector of them.
pub(crate) const SLACK: usize = 16;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::pairs::tests::random_keys;

    fn kernels_match_their_twins<K: Key>(vectors: Vectors) {
        let mut random = fastrand::Rng::with_seed(1);
        let sorted = |keys: &[K]| {
            let mut keys = keys.to_vec();
            keys.sort();
            keys
        };
        for len in 0..70 {
            let keys = random_keys::<K>(&mut random, len, u64::MAX, 3);
            let others = random_keys::<K>(&mut random, len % 11, u64::MAX, 3);

            let (mut ours, mut twins) = (others.clone(), others.clone());
            vectors.unite(&others, &keys, &mut ours);
            Vectors::Portable.unite(&others, &keys, &mut twins);
            assert_eq!(sorted(&ours), sorted(&twins));

            for mask in others.into_iter().chain([K::EMPTY, !K::EMPTY]) {
                let (mut ours, mut twins) = (keys.clone(), keys.clone());
                let cut = vectors.partition(&mut ours, mask, &mut Vec::new());
                assert_eq!(cut, Vectors::Portable.partition(&mut twins, mask, &mut Vec::new()));
                assert_eq!(sorted(&ours[..cut]), sorted(&twins[..cut]));
                assert_eq!(sorted(&ours[cut..]), sorted(&twins[cut..]));
            }

            let (key, live) = (random.u64(..), random.u64(..));
            assert_eq!(vectors.squeeze(key, live), Vectors::Portable.squeeze(key, live));
        }
    }

    #[test]
    fn every_instruction_set_matches_the_portable_kernels() {
        for vectors in Vectors::available() {
            kernels_match_their_twins::<u32>(vectors);
            kernels_match_their_twins::<u64>(vectors);
        }
    }
}
