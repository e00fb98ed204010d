//! The two loops over a narrow position's lines. They are plain Rust, compiled once more for each
//! wider instruction set, so the portable form is the safe twin of the others.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr};

use super::position::Weights;

/// A line's open cells, a bit each.
pub(super) trait Word:
    Copy + Sync + Send + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self>
{
    fn low_bits(bits: u64) -> Self;
    fn ones(self) -> u32;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn low_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn ones(self) -> u32 {
                self.count_ones()
            }
        }
    )*};
}
words!(u32, u64);

/// The rows, then the columns.
pub(super) type Families<W, const N: usize> = [[W; N]; 2];

/// What one pass over a family finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Survey {
    /// The lowest urgency, above the 6 bits of its line's number.
    pub best: u32,
    /// The lines of the other family that have an open cell.
    pub crossing: u64,
}

#[inline(always)]
fn strike<W: Word, const N: usize>(lines: &mut Families<W, N>, spared: [&[W; N]; 2]) {
    for family in 0..2 {
        lines[family] = std::array::from_fn(|line| lines[family][line] & spared[family][line]);
    }
}

#[inline(always)]
fn survey<W: Word, const N: usize>(lines: &[W; N], factors: &[u32; N]) -> Survey {
    let (mut best, mut crossing) = (u32::MAX, W::low_bits(0));
    for line in 0..N {
        best = best.min(Weights::urgency(lines[line].ones(), factors[line]) << 6 | line as u32);
        crossing = crossing | lines[line];
    }
    Survey { best, crossing: crossing.into() }
}

#[inline(always)]
fn survey_both<W: Word, const N: usize>(
    lines: &Families<W, N>,
    factors: &Families<u32, N>,
) -> [Survey; 2] {
    [survey(&lines[0], &factors[0]), survey(&lines[1], &factors[1])]
}

/// The loops, for an instruction set that this processor has.
#[derive(Clone, Copy)]
pub(super) struct Kernel<W, const N: usize> {
    strike: unsafe fn(&mut Families<W, N>, [&[W; N]; 2]),
    survey: unsafe fn(&Families<W, N>, &Families<u32, N>) -> [Survey; 2],
}

#[cfg(target_arch = "x86_64")]
macro_rules! kernel_if_detected {
    ($($feature:tt),*) => {{
        $(#[target_feature(enable = $feature)])*
        fn wide_strike<W: Word, const N: usize>(lines: &mut Families<W, N>, spared: [&[W; N]; 2]) {
            strike(lines, spared);
        }
        $(#[target_feature(enable = $feature)])*
        fn wide_survey<W: Word, const N: usize>(lines: &Families<W, N>, factors: &Families<u32, N>) -> [Survey; 2] {
            survey_both(lines, factors)
        }
        ($(is_x86_feature_detected!($feature))&&*).then_some(Self { strike: wide_strike, survey: wide_survey })
    }};
}

impl<W: Word, const N: usize> Kernel<W, N> {
    const PORTABLE: Self = Self { strike, survey: survey_both };

    /// The kernels that need more than the baseline and can run here, the fastest first.
    fn detected() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let kernels =
            [kernel_if_detected!("avx512vl", "avx512vpopcntdq"), kernel_if_detected!("avx2")];
        #[cfg(not(target_arch = "x86_64"))]
        let kernels = [None];
        kernels.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::detected().next().unwrap_or(Self::PORTABLE)
    }

    /// Keeps only the `spared` cells of each line.
    #[inline]
    pub fn strike(&self, lines: &mut Families<W, N>, spared: [&[W; N]; 2]) {
        // SAFETY: the function needs only its target features, and `detected` found them.
        unsafe { (self.strike)(lines, spared) }
    }

    #[inline]
    pub fn survey(&self, lines: &Families<W, N>, factors: &Families<u32, N>) -> [Survey; 2] {
        // SAFETY: the function needs only its target features, and `detected` found them.
        unsafe { (self.survey)(lines, factors) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare<W: Word + PartialEq + std::fmt::Debug, const N: usize>() {
        let mut random = fastrand::Rng::with_seed(7);
        for kernel in Kernel::<W, N>::detected().flat_map(|kernel| [kernel; 200]) {
            let mut words = || {
                [[(); N]; 2]
                    .map(|lines| lines.map(|()| W::low_bits(random.u64(..) >> random.u32(..64))))
            };
            let (mut lines, spared) = (words(), words());
            let factors = [[(); N]; 2].map(|lines| lines.map(|()| random.u32(1..1 << 14)));
            let mut twin = lines;
            kernel.strike(&mut lines, spared.each_ref());
            strike(&mut twin, spared.each_ref());
            assert_eq!(lines, twin);
            assert_eq!(kernel.survey(&lines, &factors), survey_both(&lines, &factors));
        }
    }

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        compare::<u32, 16>();
        compare::<u32, 32>();
        compare::<u64, 48>();
        compare::<u64, 64>();
    }
}
