//! AVX-512 in safe code, so that every processor can test the kernel that needs it.

use core::array::from_fn;

use super::{
    pairs::{LANE_OF_BOARD, WideVector},
    vector::Vector,
};
use crate::{Board, kernel::simd::InstructionSet};

#[derive(Clone, Copy)]
pub(super) struct Twin;

type Zmm = [u8; 64];

impl InstructionSet for Twin {
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }
}

impl Vector<64> for Twin {
    type Bytes = Zmm;

    fn load(self, boards: &[Board; 64]) -> [Zmm; 8] {
        from_fn(|vector| from_fn(|at| boards[8 * vector + at / 8].bits().to_le_bytes()[at % 8]))
    }

    fn store(self, bytes: Zmm) -> [u8; 64] {
        self.look_up_64(&bytes, LANE_OF_BOARD)
    }

    fn zero(self) -> Zmm {
        [0; 64]
    }

    fn and(self, a: Zmm, b: Zmm) -> Zmm {
        from_fn(|at| a[at] & b[at])
    }

    fn or(self, a: Zmm, b: Zmm) -> Zmm {
        from_fn(|at| a[at] | b[at])
    }

    fn add(self, a: Zmm, b: Zmm) -> Zmm {
        from_fn(|at| a[at] + b[at])
    }

    fn nibbles(self, bytes: Zmm) -> [Zmm; 2] {
        [bytes.map(|byte| byte % 16), bytes.map(|byte| byte / 16)]
    }

    /// `vpunpcklbw` and `vpunpckhbw`.
    fn zip(self, a: Zmm, b: Zmm) -> [Zmm; 2] {
        [0, 8].map(|half| from_fn(|at| [&a, &b][at % 2][at / 16 * 16 + half + at % 16 / 2]))
    }

    /// `vpshufb`. Here and below, an index past the table panics.
    fn look_up(self, table: &[u8; 16], indices: Zmm) -> Zmm {
        indices.map(|index| table[usize::from(index)])
    }

    /// `vpopcntb`.
    fn ones(self, bytes: Zmm) -> Zmm {
        bytes.map(|byte| byte.count_ones() as u8)
    }
}

impl WideVector for Twin {
    /// `vpermb`.
    fn look_up_64(self, table: &[u8; 64], indices: Zmm) -> Zmm {
        indices.map(|index| table[usize::from(index)])
    }

    /// `vpermi2b`.
    fn look_up_128(self, table: &[u8; 128], indices: Zmm) -> Zmm {
        indices.map(|index| table[usize::from(index)])
    }
}
