//! The layout for bare metal: a rank's 256 bytes fall into ten states, and each has one set.

use super::set::Set;
use crate::Square;

/// What stands on a rank: one queen on this file, none, or more than one.
#[derive(Clone, Copy)]
pub(super) enum State {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    Empty,
    Crowded,
}

pub(super) static STATES: [State; 256] = include!(concat!(env!("OUT_DIR"), "/rank_states.rs"));

pub(super) static BY_RANK_STATE: [[[u32; 3]; 10]; 8] =
    include!(concat!(env!("OUT_DIR"), "/by_rank_state.rs"));

/// The solutions that contain the queens of `byte` on `rank`.
#[inline(always)]
pub(super) const fn containing(rank: usize, byte: u8) -> Set {
    widen(BY_RANK_STATE[rank][STATES[byte as usize] as usize])
}

/// The solutions with a queen on `square`.
#[inline]
pub(super) const fn using(square: Square) -> Set {
    widen(BY_RANK_STATE[square.rank() as usize][square.file() as usize])
}

#[inline]
const fn widen([low, middle, high]: [u32; 3]) -> Set {
    Set([(middle as u64) << 32 | low as u64, high as u64])
}
