use super::Solution;

/// A set of solutions: bit `i` of the low word, then the high one, stands for solution `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set(pub [u64; 2]);

/// The bits of the high word that stand for a solution.
const HIGH: u64 = (1 << (Solution::COUNT - 64)) - 1;

impl Set {
    pub const ALL: Self = Self([u64::MAX, HIGH]);

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline]
    pub const fn minus(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    #[inline]
    pub const fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline]
    const fn bits(self) -> u128 {
        (self.0[1] as u128) << 64 | self.0[0] as u128
    }

    #[inline]
    const fn from_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline]
    pub const fn contains(self, solution: Solution) -> bool {
        self.bits() >> solution.index() & 1 == 1
    }

    #[inline]
    pub const fn pop_first(&mut self) -> Option<Solution> {
        let bits = self.bits();
        if bits == 0 {
            return None;
        }
        *self = Self::from_bits(bits & (bits - 1));
        Some(Solution::at(bits.trailing_zeros() as u8))
    }

    #[inline]
    pub const fn pop_last(&mut self) -> Option<Solution> {
        let Some(last) = self.bits().checked_ilog2() else { return None };
        *self = Self::from_bits(self.bits() ^ 1 << last);
        Some(Solution::at(last as u8))
    }
}
