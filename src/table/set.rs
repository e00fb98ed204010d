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
        let [low, high] = self.0;
        if cfg!(all(target_arch = "x86_64", not(target_feature = "popcnt"))) {
            // With no instruction to count bits, both words share one vector and one final sum.
            let bytes = ones_by_byte(low).wrapping_add(ones_by_byte(high));
            (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
        } else {
            (low.count_ones() + high.count_ones()) as usize
        }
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
        self.bits().unbounded_shr(solution.index() as u32) & 1 == 1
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

/// Replaces each byte of `word` with the number of its bits that are set.
#[inline]
const fn ones_by_byte(word: u64) -> u64 {
    let pairs = word.wrapping_sub(word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    nibbles.wrapping_add(nibbles >> 4) & 0x0f0f_0f0f_0f0f_0f0f
}
