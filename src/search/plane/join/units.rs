//! The units of work, which depend on the side of the board alone.

use super::{
    arms::{Arms, Lines},
    quadrants::Kind,
};

/// The largest side at which all the halves with the same columns are joined within seconds.
const LARGEST_UNSLICED: u32 = 24;

/// The solutions whose top half uses these columns, and whose halves lie in these slices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// `Plain` on an even board. On an odd one, how the middle lines have their queens.
    pub kind: Kind,
    pub left: Lines,
    pub right: Lines,
    /// Which of the [`Units::slices`] of the top half's row sets, and which of the bottom's.
    pub slices: [usize; 2],
}

/// Numbers the units without listing them: there are 10¹⁷ on the largest board.
pub(super) struct Units {
    /// Each kind and left arm that has units, after so many earlier pairs of arms.
    lefts: Vec<(u64, Kind, Lines)>,
    pairs: u64,
    /// A half takes one in so many of its row sets.
    pub slices: usize,
}

impl Units {
    pub fn new(n: u32, arms: &Arms) -> Self {
        let kinds: &[_] = if n % 2 == 1 { &[Kind::Centred, Kind::Corner] } else { &[Kind::Plain] };
        let (mut lefts, mut pairs) = (Vec::new(), 0);
        for &kind in kinds {
            for left in arms.sets() {
                let rights = rights(kind, left, arms).len() as u64;
                if rights > 0 {
                    lefts.push((pairs, kind, left));
                    pairs += rights;
                }
            }
        }
        // The halves grow about threefold with each step of the side.
        Self { lefts, pairs, slices: 3_usize.pow(n.saturating_sub(LARGEST_UNSLICED)) }
    }

    pub fn len(&self) -> u64 {
        self.pairs * (self.slices as u64).pow(2)
    }

    pub fn get(&self, number: u64, arms: &Arms) -> Unit {
        let (pair, slices) = (number % self.pairs, (number / self.pairs) as usize);
        let after = self.lefts.partition_point(|&(earlier, ..)| earlier <= pair);
        let (earlier, kind, left) = self.lefts[after - 1];
        let right = rights(kind, left, arms)[(pair - earlier) as usize];
        Unit { kind, left, right, slices: [slices / self.slices, slices % self.slices] }
    }
}

/// The right arms that symmetry leaves for a left arm.
fn rights(kind: Kind, left: Lines, arms: &Arms) -> &[Lines] {
    let complement = arms.complement(left);
    let all = arms.as_large_as(complement);
    match kind {
        // The unit stands for its mirror image too, so it needs each pair in one order.
        Kind::Corner if left.len() == complement.len() => &all[..=arms.place(left)],
        Kind::Corner if left.len() > complement.len() => all,
        Kind::Plain | Kind::Centred if left < complement => arms.up_to(complement),
        _ => &[],
    }
}
