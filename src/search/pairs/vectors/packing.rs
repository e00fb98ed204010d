//! The left-packing kernels, over any instruction set that can test and pack a vector of keys.

#![allow(unsafe_code)]

use super::SLACK;
use crate::search::pairs::Key;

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

    /// Writes the `chosen` keys in order, then anything, and says how many were chosen.
    ///
    /// # Safety
    ///
    /// `to` must have room for a whole vector.
    unsafe fn pack<K: Key>(self, keys: Self::Vector, chosen: u32, to: *mut K) -> usize;
}

#[inline(always)]
pub(super) fn partition<P: Packing, K: Key>(
    set: P,
    keys: &mut [K],
    mask: K,
    spill: &mut Vec<K>,
) -> usize {
    spill.clear();
    spill.reserve_exact(keys.len() + SLACK);
    let (width, mask) = (P::width::<K>(), set.splat(mask));
    let (mut read, mut kept, mut spilt) = (0, 0, 0);
    let aside = spill.as_mut_ptr();
    while let Some(next) = keys.get(read..read + width) {
        let (vector, all) = set.load(next);
        let avoiding = set.disjoint::<K>(vector, mask, all);
        // SAFETY: neither count exceeds `read`, and both lists have room for a vector from there.
        unsafe {
            kept += set.pack(vector, avoiding, keys.as_mut_ptr().add(kept));
            set.pack(vector, all ^ avoiding, aside.add(spilt));
        }
        read += width;
        spilt = read - kept;
    }

    // No whole vector fits in `keys` now, so the last few that avoid the mask go through `last`.
    let (vector, all) = set.load(&keys[read..]);
    let avoiding = set.disjoint::<K>(vector, mask, all);
    let mut last = [K::EMPTY; SLACK];
    // SAFETY: `last` holds a vector, and so does `spill` past any count of the keys. Every key of
    // `spill` up to its new length was written by `pack`.
    let more = unsafe {
        spilt += set.pack(vector, all ^ avoiding, aside.add(spilt));
        spill.set_len(spilt);
        set.pack(vector, avoiding, last.as_mut_ptr())
    };
    keys[kept..kept + more].copy_from_slice(&last[..more]);
    keys[kept + more..].copy_from_slice(spill);
    kept + more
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
            // SAFETY: room was reserved for every pair and a vector more.
            kept += unsafe { set.pack(set.or(first, seconds), disjoint, start.add(kept)) };
        }
    }
    // SAFETY: `pack` wrote every key from the old length to the new.
    unsafe { unions.set_len(kept) };
}
