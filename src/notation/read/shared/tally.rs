//! The solutions found, against the number that the text states.

/// A number of solutions that a text states, as in `Found 92 solutions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The line that states it, from 1.
    pub line: u64,
    /// The number.
    pub count: u128,
}

#[derive(Default)]
pub struct Tally {
    pub found: u128,
    /// The last total, and whether it was the count so far, which a later one may overtake.
    last: Option<(Total, bool)>,
    /// An earlier total that is neither that nor the same as the next.
    contrary: Option<Total>,
}

impl Tally {
    pub fn state(&mut self, line: u64, count: u128) {
        let earlier = self.last.replace((Total { line, count }, count == self.found));
        let earlier = earlier.filter(|&(total, was_so_far)| !was_so_far && total.count != count);
        self.contrary = self.contrary.or(earlier.map(|(total, _)| total));
    }

    pub fn stated(&self) -> Option<Total> {
        self.contrary.filter(|total| total.count != self.found).or(Some(self.last?.0))
    }
}
