/// SplitMix64, after Steele, Lea and Flood. It is spelled out here because splits and seeds depend
/// on its exact sequence, which a crate may change from one version to the next.
pub(crate) struct Random(pub u64);

impl Random {
    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }
}
