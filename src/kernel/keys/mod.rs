//! Lists of *keys*, which are sets of up to 64 things: their disjoint pairs, and their unions.
//!
//! The algorithms are written once, over the instruction sets. Only the two that pack chosen keys
//! to the left of a vector have a portable twin, since not every processor can do that.

mod key;
mod leaf;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod packing;
mod portable;
mod row;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod ymm;

pub(crate) use key::{Key, SLACK};
pub(crate) use leaf::{CAPACITY, Leaf, MOST_LISTED_BITS, MOST_QUERIES, VisitPair};

use super::simd::{InstructionSet, Portable, Simd};

/// Evaluates `$vector` with `$set` bound to a proof of the instruction set, or else `$portable`.
macro_rules! dispatch {
    ($simd:expr, |$set:ident| $any:expr) => {
        dispatch!(
            $simd,
            {
                let $set = Portable;
                $any
            },
            |$set| $any
        )
    };
    ($simd:expr, $portable:expr, |$set:ident| $vector:expr) => {
        match $simd {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Simd::Avx2($set) => $vector,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Simd::Avx512($set) => $vector,
            _ => $portable,
        }
    };
}

impl Simd {
    pub fn can_squeeze(self) -> bool {
        dispatch!(self, |set| set.can_squeeze())
    }

    #[inline(always)]
    pub fn squeeze(self, key: u64, live: u64) -> u64 {
        dispatch!(self, |set| set.squeeze(key, live))
    }

    /// As [`Leaf::count`].
    pub fn count_leaf<K: Key>(self, leaf: &mut Leaf, keys: &[K], queries: &[K], live: u64) -> u64 {
        dispatch!(self, |set| leaf.count(set, keys, queries, live))
    }

    /// As [`Leaf::list`].
    pub fn list_leaf<K: Key>(
        self,
        leaf: &mut Leaf,
        keys: &[K],
        queries: &[K],
        live: u64,
        visit: VisitPair<K>,
    ) {
        dispatch!(self, |set| leaf.list(set, keys, queries, live, visit));
    }

    /// Moves the keys that avoid `mask` to the front, and says how many they are.
    #[allow(unused_variables, clippy::ptr_arg, reason = "only vector code spills")]
    pub fn partition<K: Key>(self, keys: &mut [K], mask: K, spill: &mut Vec<K>) -> usize {
        dispatch!(self, portable::partition(keys, mask), |set| {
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

/// Keys that hold each bit of `within` with a chance of one in 2 to the power of `rarity`.
#[cfg(test)]
pub(crate) fn random_keys<K: Key>(
    random: &mut fastrand::Rng,
    len: usize,
    within: u64,
    rarity: u32,
) -> Vec<K> {
    let mut key = || (0..rarity).fold(within, |key, _| key & random.u64(..));
    (0..len).map(|_| K::truncate(key())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kernels_match_their_twins<K: Key>(simd: Simd) {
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
            simd.unite(&others, &keys, &mut ours);
            Simd::Portable.unite(&others, &keys, &mut twins);
            assert_eq!(sorted(&ours), sorted(&twins));

            for mask in others.into_iter().chain([K::EMPTY, !K::EMPTY]) {
                let (mut ours, mut twins) = (keys.clone(), keys.clone());
                let cut = simd.partition(&mut ours, mask, &mut Vec::new());
                assert_eq!(cut, Simd::Portable.partition(&mut twins, mask, &mut Vec::new()));
                assert_eq!(sorted(&ours[..cut]), sorted(&twins[..cut]));
                assert_eq!(sorted(&ours[cut..]), sorted(&twins[cut..]));
            }

            let (key, live) = (random.u64(..), random.u64(..));
            assert_eq!(simd.squeeze(key, live), Simd::Portable.squeeze(key, live));
        }
    }

    #[test]
    fn every_instruction_set_matches_the_portable_kernels() {
        for simd in Simd::available() {
            kernels_match_their_twins::<u32>(simd);
            kernels_match_their_twins::<u64>(simd);
        }
    }
}
