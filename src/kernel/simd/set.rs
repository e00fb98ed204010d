//! What every instruction set offers, and the sets that need no detection.

use crate::kernel::bits::ones;

/// A value of such a type proves that the processor has the instruction set.
pub(crate) trait InstructionSet: Copy {
    /// Runs `code` compiled for this set.
    ///
    /// That reaches only what is inlined, so mark the closure and its callees `#[inline(always)]`.
    fn run<T>(self, code: impl FnOnce() -> T) -> T;

    /// Whether [`squeeze`](Self::squeeze) is one quick instruction.
    fn can_squeeze(self) -> bool {
        false
    }

    /// The bits of `word` that `live` has, moved together at the low end.
    fn squeeze(self, word: u64, live: u64) -> u64 {
        ones(live).zip(0..).map(|(from, to)| (word >> from & 1) << to).sum()
    }
}

/// Whatever the compiler may assume of the target: SSE2 on x86-64, NEON on aarch64.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl InstructionSet for Portable {
    /// Loops that are merged with their neighbours vectorise badly.
    #[inline(never)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }
}

/// NEON, for kernels that name its instructions. The type exists only where the target has it.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl InstructionSet for Neon {
    #[inline(always)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }
}
