/// SplitMix64, after Steele, Lea and Flood. It is spelled out here because splits and seeds depend
/// on its exact sequence, which a crate may change from one version to the next.
pub(crate) struct Random(pub u64);

impl Random {
    /// Spreads every bit of `bits` over the whole word, one to one.
    #[inline]
    pub fn mix(bits: u64) -> u64 {
        let mixed = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Self::mix(self.0)
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Moves one of the items from `place` on to `place`, and returns it.
    #[inline]
    pub fn deal<T: Copy>(&mut self, items: &mut [T], place: usize) -> T {
        items.swap(place, place + self.below(items.len() - place));
        items[place]
    }

    pub fn shuffle<T: Copy>(&mut self, items: &mut [T]) {
        (0..items.len()).for_each(|place| _ = self.deal(items, place));
    }
}
