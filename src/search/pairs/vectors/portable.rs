//! The safe twins of the kernels in `packing` and `x86`.
//!
//! The loops write every key and step past only those that they keep, since a branch on the test would
//! be mispredicted about every other time.

use crate::search::pairs::{Key, ones};

pub(super) fn partition<K: Key>(keys: &mut [K], mask: K, _spill: &mut Vec<K>) -> usize {
    let mut kept = 0;
    for next in 0..keys.len() {
        let key = keys[next];
        keys.swap(kept, next);
        kept += usize::from(key.avoids(mask));
    }
    kept
}

pub(super) fn unite<K: Key>(outer: &[K], inner: &[K], unions: &mut Vec<K>) {
    let mut kept = unions.len();
    unions.resize(kept + outer.len() * inner.len(), K::EMPTY);
    let slots = unions.as_mut_slice();
    for &first in outer {
        for &second in inner {
            slots[kept] = first | second;
            kept += usize::from(first.avoids(second));
        }
    }
    unions.truncate(kept);
}

pub(super) fn squeeze(key: u64, live: u64) -> u64 {
    ones(live).zip(0..).map(|(from, to)| (key >> from & 1) << to).sum()
}
