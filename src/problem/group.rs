//! The rotations and reflections of a box.

use super::{Cell, Point, Problem, Shape};
use crate::Error;

/// A rotation or reflection: axis `a` of the image is axis `source[a]`, reversed if bit `a` of
/// `reversed` is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    source: [u8; Shape::MAX_DIMENSIONS],
    reversed: u16,
}

impl Motion {
    const IDENTITY: Self = Self { source: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], reversed: 0 };

    /// Where this takes `cell`.
    pub fn apply(&self, shape: &Shape, cell: Cell) -> Cell {
        self.apply_to_point(shape, &shape.point(cell))
    }

    #[inline]
    fn apply_to_point(&self, shape: &Shape, point: &Point) -> Cell {
        let axes = shape.sides().iter().zip(self.source).enumerate();
        Cell(axes.fold(0, |index, (axis, (&side, source))| {
            let at = point[usize::from(source)];
            let at = if self.reversed >> axis & 1 == 1 { side - 1 - at } else { at };
            index * side as u64 + at as u64
        }))
    }
}

/// A group of motions of one box.
pub(crate) struct Group {
    shape: Shape,
    motions: Vec<Motion>,
}

impl Group {
    /// Enough for a hypercube in seven dimensions, which has 645,120.
    pub const MAX_SIZE: usize = 1_000_000;

    /// All the symmetries of `shape`, or a refusal if there are more than [`Self::MAX_SIZE`].
    pub fn of_shape(shape: &Shape) -> Result<Self, Error> {
        let sides = shape.sides();
        // Nothing moves along a side of length 1.
        let axes = || (0..sides.len()).filter(|&axis| sides[axis] > 1);
        let equal_up_to =
            |axis: usize| (0..=axis).rev().filter(move |&other| sides[other] == sides[axis]);
        let size: u64 = axes().map(|axis| 2 * equal_up_to(axis).count() as u64).product();
        Error::check_limit("the number of the board's symmetries", size, Self::MAX_SIZE)?;

        let mut motions = vec![Motion::IDENTITY];
        for axis in axes() {
            let variants = |motion: Motion| {
                equal_up_to(axis).flat_map(move |other| {
                    let mut source = motion.source;
                    source.swap(axis, other);
                    [0, 1 << axis].map(|bit| Motion { source, reversed: motion.reversed | bit })
                })
            };
            motions = motions.into_iter().flat_map(variants).collect();
        }
        Ok(Self { shape: shape.clone(), motions })
    }

    /// The symmetries of the board that keep the given queens and the blocked cells in place.
    pub fn of_problem(problem: &Problem) -> Result<Self, Error> {
        let mut group = Self::of_shape(problem.shape())?;
        let shape = problem.shape();
        let keeps = |motion: &Motion, cells: &[Cell]| {
            cells.iter().all(|&cell| cells.binary_search(&motion.apply(shape, cell)).is_ok())
        };
        group
            .motions
            .retain(|motion| keeps(motion, problem.given()) && keeps(motion, problem.blocked()));
        Ok(group)
    }

    /// The motions, the identity first.
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// The first image of `placement` in reading order, which stands for its class.
    pub fn representative(&self, placement: &[Cell]) -> Vec<Cell> {
        let mut first = placement.to_vec();
        let mut image = Vec::new();
        for motion in &self.motions {
            image.clear();
            image.extend(placement.iter().map(|&cell| motion.apply(&self.shape, cell)));
            image.sort_unstable();
            if image < first {
                first.clone_from(&image);
            }
        }
        first
    }

    /// Whether `placement`, which is in reading order, is its own representative.
    pub fn is_representative(&self, placement: &[Cell]) -> bool {
        let points: Vec<Point> = placement.iter().map(|&cell| self.shape.point(cell)).collect();
        self.motions[1..].iter().all(|motion| {
            let image = points.iter().map(|point| motion.apply_to_point(&self.shape, point));
            // The first cells nearly always decide, without a sort.
            match image.clone().min().cmp(&placement.first().copied()) {
                std::cmp::Ordering::Equal => {
                    let mut image: Vec<Cell> = image.collect();
                    image.sort_unstable();
                    image[..] >= *placement
                }
                order => order.is_gt(),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_box_has_its_known_number_of_different_symmetries() {
        for (sides, size) in [
            (&[1, 1][..], 1),
            (&[1, 4], 2),
            (&[3, 4], 4),
            (&[4, 4], 8),
            (&[3, 2, 3], 16),
            (&[2; 4], 384),
        ] {
            let shape = Shape::new(sides).unwrap();
            let group = Group::of_shape(&shape).unwrap();
            let images = |motion: &Motion| {
                shape.cells().map(|cell| motion.apply(&shape, cell)).collect::<Vec<_>>()
            };
            assert_eq!(group.motions().len(), size);
            assert_eq!(group.motions().iter().map(images).collect::<BTreeSet<_>>().len(), size);
            assert_eq!(group.motions()[0], Motion::IDENTITY);
        }
        assert!(matches!(Group::of_shape(&Shape::new(&[2; 8]).unwrap()), Err(Error::PastLimit(_))));
    }
}
