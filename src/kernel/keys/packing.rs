//! The left-packing kernels, over any instruction set that can test and pack a vector of keys.

#![allow(unsafe_code)]

use super::key::{Key, SLACK};

/// A vector of keys. A value of the implementing type proves that the processor has it.
///
/// A `u32` argument or result is a choice of keys, in the implementation's own form.
pub(super) trait Packing: Copy {
    type Vector: Copy;

    /// How many keys fill a vector; never more than [`SLACK`].
    fn width<K: Key>() -> usize {
        size_of::<Self::Vector>() / size_of::<K>()
    }

    /// The first keys of `keys`, as many as fit, and the choice of just those.
    fn load<K: Key>(self, keys: &[K]) -> (Self::Vector, u32);

    fn splat<K: Key>(self, key: K) -> Self::Vector;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Those of the keys `among` in which `a` and `b` have no common bit.
    fn disjoint<K: Key>(self, a: Self::Vector, b: Self::Vector, among: u32) -> u32;

    /// A vector that starts with the `chosen` keys.
    fn pack<K: Key>(self, keys: Self::Vector, chosen: u32) -> Self::Vector;

    /// A vector that ends with the keys that are not `chosen`.
    fn pack_others<K: Key>(self, keys: Self::Vector, chosen: u32) -> Self::Vector;

    /// How many keys are `chosen`.
    fn count<K: Key>(chosen: u32) -> usize;
}

#[inline(always)]
pub(super) fn partition<P: Packing, K: Key>(
    set: P,
    keys: &mut [K],
    mask: K,
    spill: &mut Vec<K>,
) -> usize {
    let (width, masks, len) = (P::width::<K>(), set.splat(mask), keys.len());
    if spill.len() < len {
        *spill = Vec::new();
        spill.resize(len, K::EMPTY);
    }
    // The keys that avoid the mask grow from the start of `keys`, the others from the end of `spill`.
    let spill = &mut spill[..len];
    let (mut read, mut kept) = (0, 0);
    while let Some(next) = keys.get(read..read + width) {
        let (vector, all) = set.load(next);
        let avoiding = set.disjoint::<K>(vector, masks, all);
        // SAFETY: `kept <= read` and `read + width <= len`, so both vectors lie within their lists.
        unsafe {
            let front = keys.as_mut_ptr().add(kept);
            front.cast::<P::Vector>().write_unaligned(set.pack::<K>(vector, avoiding));
            let back = spill.as_mut_ptr().add(len - (read - kept) - width);
            back.cast::<P::Vector>().write_unaligned(set.pack_others::<K>(vector, avoiding));
        }
        kept += P::count::<K>(avoiding);
        read += width;
    }
    for read in read..len {
        let key = keys[read];
        keys[kept] = key;
        spill[len - (read - kept) - 1] = key;
        kept += usize::from(key.avoids(mask));
    }
    keys[kept..].copy_from_slice(&spill[kept..]);
    kept
}

#[inline(always)]
pub(super) fn unite<P: Packing, K: Key>(set: P, outer: &[K], inner: &[K], unions: &mut Vec<K>) {
    unions.reserve(outer.len().saturating_mul(inner.len()).saturating_add(SLACK));
    let (start, mut kept) = (unions.as_mut_ptr(), unions.len());
    for seconds in inner.chunks(P::width::<K>()) {
        let (seconds, all) = set.load(seconds);
        for &first in outer {
            let first = set.splat(first);
            let disjoint = set.disjoint::<K>(first, seconds, all);
            let packed = set.or(first, set.pack::<K>(seconds, disjoint));
            // SAFETY: room was reserved for every pair and a vector more.
            unsafe { start.add(kept).cast::<P::Vector>().write_unaligned(packed) };
            kept += P::count::<K>(disjoint);
        }
    }
    // SAFETY: every key from the old length to the new was written.
    unsafe { unions.set_len(kept) };
}
