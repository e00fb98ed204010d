//! Keys: sets of up to 32 or 64 things, a bit for each.

use std::{
    fmt::Debug,
    ops::{Add, BitAnd, BitOr, Not, Shl, Shr},
};

/// The most keys that a kernel writes past those that it keeps: one vector of them.
pub(crate) const SLACK: usize = 16;

/// `u32` or `u64`. The vector kernels rely on there being no other.
pub(crate) trait Key:
    Copy
    + Debug
    + Default
    + Ord
    + Send
    + Sync
    + From<u8>
    + Into<u64>
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + sealed::Sealed
    + 'static
{
    /// The width of the type.
    const BITS: u32;
    /// The key that holds nothing.
    const EMPTY: Self;

    /// The low bits of `bits`, as many as fit.
    fn truncate(bits: u64) -> Self;

    /// Whether the two keys have no bit in common.
    #[inline(always)]
    fn avoids(self, other: Self) -> bool {
        self & other == Self::EMPTY
    }
}

impl Key for u32 {
    const BITS: u32 = u32::BITS;
    const EMPTY: Self = 0;

    #[inline(always)]
    fn truncate(bits: u64) -> Self {
        bits as u32
    }
}

impl Key for u64 {
    const BITS: u32 = u64::BITS;
    const EMPTY: Self = 0;

    #[inline(always)]
    fn truncate(bits: u64) -> Self {
        bits
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for u32 {}
    impl Sealed for u64 {}
}
