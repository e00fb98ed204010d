//! Counts the solutions of an empty N×N board by joining half boards.
//!
//! A placement is known by its *key*, the set of diagonals that it holds. Quadrants with disjoint
//! keys make halves, and a top and a bottom half with disjoint keys make a solution. A unit of work
//! fixes the columns of the top half. The method is Evgeny Kluev's; `docs/counting.md` says why it
//! is right, and how the board's symmetry is used.

mod arms;
mod diagonals;
mod half;
mod memory;
mod quadrants;
#[cfg(test)]
mod tests;
mod units;

use crate::{Problem, search::runtime::Work};
use std::{ops::RangeInclusive, sync::Once};

use arms::Lines;
use diagonals::Quadrant::{BottomLeft, BottomRight, TopLeft, TopRight};
use half::{Batch, Halves, Maker};
use memory::Allowance;
use quadrants::{Kind, Quadrants};
use units::{Unit, Units};

use super::disjoint::Pairs;
use crate::{
    kernel::{Simd, keys::Key},
    search::runtime::{Count, CountWorker, Halt, Watch, shuffled},
};

/// The sides that have quadrants, and whose keys fit in 64 bits.
const SIDES: RangeInclusive<usize> = 2..=33;

/// Whether `problem` is N queens on an empty N×N board.
pub(crate) fn takes(problem: &Problem) -> bool {
    let Problem { shape, queens: _, given, blocked, is_torus, is_unique: _ } = problem;
    let is_square = shape.plane().is_some_and(|(rows, n)| rows == n && SIDES.contains(&n));
    is_square && problem.is_full() && given.is_empty() && blocked.is_empty() && !is_torus
}

/// The work that counts all solutions of the `n`×`n` board, for `n` in [`SIDES`].
pub(crate) fn count(n: usize, watch: &Watch) -> Box<dyn Count> {
    fn boxed<K: Key>(n: u32, watch: &Watch) -> Box<dyn Count> {
        let key_bytes = size_of::<K>() as u64;
        let allowance = Allowance::new(n, key_bytes, watch.memory(), watch.threads() as u64);
        if !allowance.uses_table {
            watch.remark(NO_TABLE);
        }
        Box::new(Join::<K>::new(n, Simd::best(), allowance))
    }
    assert!(SIDES.contains(&n));
    // A key has four bits for each line of a quadrant.
    if n / 2 <= 8 { boxed::<u32>(n as u32, watch) } else { boxed::<u64>(n as u32, watch) }
}

struct Join<K> {
    quadrants: Quadrants<K>,
    units: Units,
    /// The most keys in a batch of halves.
    batch: usize,
    overflow_remark: Once,
}

impl<K: Key> Join<K> {
    fn new(n: u32, simd: Simd, allowance: Allowance) -> Self {
        let quadrants = Quadrants::new(n, simd, allowance.uses_table);
        let units = Units::new(n, &quadrants.arms);
        Self { quadrants, units, batch: allowance.batch, overflow_remark: Once::new() }
    }

    fn unit(&self, number: u64) -> Unit {
        self.units.get(shuffled(number, self.units.len()), &self.quadrants.arms)
    }

    /// The halves of a unit that symmetry leaves: the top ones, and the bottom ones.
    fn halves(&self, unit: Unit) -> (Vec<Halves<'_>>, Halves<'_>) {
        let arms = &self.quadrants.arms;
        let is_ranked = unit.kind != Kind::Corner;
        let halves = |sides: [(_, Kind, Lines); 2], slice| Halves {
            sides,
            rows: if is_ranked { arms.up_to(sides[0].2) } else { arms.as_large_as(sides[0].2) },
            slice: (slice, self.units.slices),
            tie: is_ranked.then(|| arms.rank(unit.left)),
        };
        let top = |left, right| {
            halves([(TopLeft, left, unit.left), (TopRight, right, unit.right)], unit.slices[0])
        };
        let bottom = |kind| {
            let [left, right] = [unit.left, unit.right].map(|set| arms.complement(set));
            halves([(BottomLeft, kind, left), (BottomRight, kind, right)], unit.slices[1])
        };
        let (plain, corner) = (Kind::Plain, Kind::Corner);
        match unit.kind {
            Kind::Corner if unit.left == unit.right => (vec![top(corner, plain)], bottom(plain)),
            Kind::Corner => (vec![top(corner, plain), top(plain, corner)], bottom(plain)),
            kind => (vec![top(kind, kind)], bottom(kind)),
        }
    }

    /// How many solutions a pair of halves stands for, if neither half ties with the left arm.
    fn images(&self, unit: Unit) -> u128 {
        let arms = &self.quadrants.arms;
        let right_ties = unit.kind != Kind::Corner && arms.rank(unit.right) == arms.rank(unit.left);
        if right_ties { 4 } else { 8 }
    }
}

/// The solutions that the disjoint pairs stand for: `images` each, or half that with a tie.
fn join<K: Key>(
    pairs: &mut Pairs<K>,
    top: &mut Batch<K>,
    bottom: &mut Batch<K>,
    images: u128,
    watch: &Watch,
) -> Result<u128, Halt> {
    let (top_untied, top_tied) = top.keys.split_at_mut(top.untied);
    let (bottom_untied, bottom_tied) = bottom.keys.split_at_mut(bottom.untied);
    let untied = pairs.count(top_untied, bottom_untied, watch)?;
    let mut tied = pairs.count(top_untied, bottom_tied, watch)?;
    // This mixes the bottom's two parts, so it comes last.
    tied += pairs.count(top_tied, &mut bottom.keys, watch)?;
    Ok(images * untied + images / 2 * tied)
}

impl<K: Key> Work for Join<K> {
    fn units(&self) -> u64 {
        self.units.len()
    }
}

impl<K: Key> Count for Join<K> {
    /// A fit to measured times. Ranking leaves a unit only a share of the row sets, in each half.
    fn weight(&self, number: u64) -> f64 {
        let (unit, arms) = (self.unit(number), &self.quadrants.arms);
        let share = (arms.place(unit.left) + 1) as f64 / arms.as_large_as(unit.left).len() as f64;
        if unit.kind == Kind::Corner { 4.0 } else { share * share.sqrt() }
    }

    fn worker(&self) -> CountWorker<'_> {
        let [mut tops, mut bottoms] = [(); 2].map(|()| Maker::new(&self.quadrants, self.batch));
        let mut pairs = Pairs::new(self.quadrants.simd);
        Box::new(move |number, watch| {
            let unit = self.unit(number);
            let (top_halves, bottom_halves) = self.halves(unit);
            let mut count = 0;
            tops.make(&top_halves, watch, &mut |top| {
                bottoms.make(&[bottom_halves], watch, &mut |bottom| {
                    if top.has_overflowed || bottom.has_overflowed {
                        self.overflow_remark.call_once(|| watch.remark(OVERFLOW));
                    }
                    count += join(&mut pairs, top, bottom, self.images(unit), watch)?;
                    Ok(())
                })
            })?;
            Ok(count)
        })
    }
}

const NO_TABLE: &str = "to fit the memory budget, quadrants are searched as needed, not tabled";

const OVERFLOW: &str = "some lists of half boards are past the memory budget, so they are joined \
                        in pieces; more memory for each thread would be faster";
