//! The fastest layout: a rank's byte is the index. Legal positions touch only 72 of its entries.

use super::set::Set;
use crate::Square;

/// The byte comes first so that the hot entries of the eight ranks lie side by side, and do not
/// compete for one set of the cache.
#[repr(align(64))]
pub(super) struct ByRankByte([[[u64; 2]; 8]; 256]);

pub(super) static BY_RANK_BYTE: ByRankByte =
    ByRankByte(include!(concat!(env!("OUT_DIR"), "/by_rank_byte.rs")));

/// The solutions that contain the queens of `byte` on `rank`.
#[inline(always)]
pub(super) const fn containing(rank: usize, byte: u8) -> Set {
    Set(BY_RANK_BYTE.0[byte as usize][rank])
}

/// The solutions with a queen on `square`.
#[inline]
pub(super) const fn using(square: Square) -> Set {
    containing(square.rank() as usize, 1 << square.file())
}
