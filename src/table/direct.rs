//! The fastest layout: a rank's byte is the index. Legal positions touch only 72 of its entries.

use super::set::Set;
use crate::{Board, Square};

/// The byte comes first so that the hot entries of the eight ranks lie side by side, and do not
/// compete for one set of the cache.
#[repr(align(64))]
pub(super) struct ByRankByte([[[u64; 2]; 8]; 256]);

pub(super) static BY_RANK_BYTE: ByRankByte =
    ByRankByte(include!(concat!(env!("OUT_DIR"), "/by_rank_byte.rs")));

/// The solutions that contain `board`.
#[inline]
pub(super) const fn containing(board: Board) -> Set {
    let bytes = board.bits().to_le_bytes();
    let mut set = Set(BY_RANK_BYTE.0[bytes[0] as usize][0]);
    let mut rank = 1;
    while rank < 8 {
        set = set.and(Set(BY_RANK_BYTE.0[bytes[rank] as usize][rank]));
        rank += 1;
    }
    set
}

/// The solutions with a queen on `square`.
#[inline]
pub(super) const fn using(square: Square) -> Set {
    Set(BY_RANK_BYTE.0[1 << square.file()][square.rank() as usize])
}
