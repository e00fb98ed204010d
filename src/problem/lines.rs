//! The lines along which queens attack, in a box or on a torus.

use std::collections::HashSet;

use super::{Cell, Point, Shape};
use crate::kernel::bits::BitSet;

/// A step of -1, 0 or 1 along each axis, padded with zeros.
pub(crate) type Direction = [i8; Shape::MAX_DIMENSIONS];

/// The lines of a board.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    pub shape: &'a Shape,
    pub is_torus: bool,
}

impl<'a> Lines<'a> {
    /// One of each pair of opposite directions, with no step along a side of length 1.
    pub fn directions(self) -> impl Iterator<Item = Direction> + 'a {
        let sides = self.shape.sides();
        let count = 3u32.pow(sides.iter().filter(|&&side| side > 1).count() as u32);
        // In balanced ternary, the numbers above the middle one are the opposites of those below.
        (count / 2 + 1..count).map(move |mut digits| {
            let mut direction = Direction::default();
            for (step, _) in direction.iter_mut().zip(sides).filter(|&(_, &side)| side > 1).rev() {
                *step = (digits % 3) as i8 - 1;
                digits /= 3;
            }
            direction
        })
    }

    /// How many numbers the box's lines in `direction` take, and the number of the one through a
    /// point. Each other coordinate keeps its sum with, or its difference from, one that moves.
    fn number_in_box(self, direction: &Direction) -> (u64, impl Fn(&Point) -> u64) {
        let sides = self.shape.sides();
        let moving = (0..sides.len()).filter(|&axis| direction[axis] != 0);
        let pivot = moving.min_by_key(|&axis| sides[axis]).unwrap_or(0);
        let (mut weights, mut origin, mut count) = ([0; Shape::MAX_DIMENSIONS], 0, 1);
        for axis in (0..sides.len()).filter(|&axis| axis != pivot) {
            let (slope, slack) =
                (i64::from(direction[axis] * direction[pivot]), sides[pivot] as i64 - 1);
            weights[axis] = count;
            weights[pivot] -= slope * count;
            origin += slope.max(0) * slack * count;
            count *= sides[axis] as i64 + slope.abs() * slack;
        }
        (count as u64, move |point: &Point| {
            let terms = point.iter().zip(&weights).take(sides.len());
            terms.fold(origin, |sum, (&at, weight)| sum + at as i64 * weight) as u64
        })
    }

    fn first_on_line(self, point: &Point, direction: &Direction) -> Cell {
        let axes = || self.shape.sides().iter().zip(point).zip(direction);
        let room_behind = axes().map(|((&side, &at), step)| match step {
            1 => at,
            -1 => side - 1 - at,
            _ => usize::MAX,
        });
        let back = room_behind.fold(Shape::MAX_SIDE, usize::min) as i64;
        Cell(axes().fold(0, |index, ((&side, &at), &step)| {
            index * side as u64 + (at as i64 - back * i64::from(step)) as u64
        }))
    }

    /// The number of the torus's line through `point`, and how many lines run in `direction`. It
    /// lowers one coordinate after another, each by moves that leave the earlier ones alone.
    fn number_on_torus(self, point: &Point, direction: &Direction) -> (u64, u64) {
        let (mut travelled, mut period) = (0i64, 1i64);
        let (mut number, mut count) = (0, 1);
        for ((&side, &at), &step) in self.shape.sides().iter().zip(point).zip(direction) {
            let (side, step) = (side as i64, i64::from(step));
            let mut at = (at as i64 + step * travelled).rem_euclid(side);
            let mut values = side;
            if step != 0 {
                let (divisor, inverse) = gcd_with_factor(period % side, side);
                let repeats = side / divisor;
                travelled += period * (-step * (at / divisor) * inverse).rem_euclid(repeats);
                period *= repeats;
                (at, values) = (at % divisor, divisor);
            }
            (number, count) = (number * values + at, count * values);
        }
        (number as u64, count as u64)
    }

    /// The cells on the line through `cell`, itself left out.
    pub fn others_on_line(
        self,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = Cell> + 'a {
        let start = self.shape.point(cell);
        let first = if self.is_torus {
            start
        } else {
            self.shape.point(self.first_on_line(&start, &direction))
        };
        let step = move |point: &Point| self.step(point, &direction).filter(|next| *next != first);
        let line =
            std::iter::successors(Some(first), step).map(move |point| self.shape.cell_at(&point));
        line.filter(move |&other| other != cell)
    }

    /// Every cell that a queen on `cell` attacks. On a torus, one may come more than once.
    pub fn attacked(self, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
        self.directions().flat_map(move |direction| self.others_on_line(cell, direction))
    }

    fn step(self, point: &Point, direction: &Direction) -> Option<Point> {
        let mut next = *point;
        for ((at, &side), &step) in next.iter_mut().zip(self.shape.sides()).zip(direction) {
            *at = at.wrapping_add_signed(step.into());
            if *at >= side {
                *at = self.is_torus.then_some(if step > 0 { 0 } else { side - 1 })?;
            }
        }
        Some(next)
    }

    /// Whether a line joins two points, or they are the same.
    #[inline]
    pub fn joins(self, first: &Point, second: &Point) -> bool {
        let is_on_loop = |direction| {
            self.number_on_torus(first, &direction) == self.number_on_torus(second, &direction)
        };
        self.are_aligned(first, second) || (self.is_torus && self.directions().any(is_on_loop))
    }

    /// Whether a line joins two points without wrapping around.
    fn are_aligned(self, first: &Point, second: &Point) -> bool {
        let axes = first.iter().zip(second).take(self.shape.dimensions());
        let mut distances =
            axes.map(|(from, to)| from.abs_diff(*to)).filter(|&distance| distance != 0);
        let distance = distances.next();
        distances.all(|other| Some(other) == distance)
    }

    /// Two of `queens`, which are all different, that attack each other; in time linear in their
    /// number. `step` is called often, and can stop the work.
    pub fn attacking_pair<E>(
        self,
        queens: &[Cell],
        step: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Option<(Cell, Cell)>, E> {
        /// Up to this many pairs for each queen and direction are compared outright.
        const PAIRS_PER_FILING: usize = 8;
        let directions = 3usize.pow(self.shape.dimensions() as u32) / 2;
        if !self.is_torus && queens.len() / 2 <= PAIRS_PER_FILING * directions {
            let points: Vec<Point> = queens.iter().map(|&queen| self.shape.point(queen)).collect();
            for (later, point) in points.iter().enumerate() {
                for (earlier, other) in points[..later].iter().enumerate() {
                    step()?;
                    if self.are_aligned(other, point) {
                        return Ok(Some((queens[earlier], queens[later])));
                    }
                }
            }
            return Ok(None);
        }
        for direction in self.directions() {
            let point = |queen| self.shape.point(queen);
            let pair = if self.is_torus {
                let number = |point: &Point| self.number_on_torus(point, &direction);
                sharing(queens, number(&Point::default()).1, |queen| number(&point(queen)).0, step)?
            } else {
                let (lines, number) = self.number_in_box(&direction);
                sharing(queens, lines, |queen| number(&point(queen)), step)?
            };
            if pair.is_some() {
                return Ok(pair);
            }
        }
        Ok(None)
    }
}

/// The first two `queens` that share one of so many `lines`.
fn sharing<E>(
    queens: &[Cell],
    lines: u64,
    line_of: impl Fn(Cell) -> u64,
    step: &mut impl FnMut() -> Result<(), E>,
) -> Result<Option<(Cell, Cell)>, E> {
    // A bit for each line, unless that takes more room than the queens do.
    let is_dense = lines.div_ceil(64) <= queens.len() as u64;
    let mut bits = vec![0u64; if is_dense { lines.div_ceil(64) as usize } else { 0 }];
    let mut taken = HashSet::with_capacity(if is_dense { 0 } else { queens.len() });
    for &queen in queens {
        step()?;
        let line = line_of(queen);
        let is_shared = if is_dense { bits.has(line as usize) } else { !taken.insert(line) };
        if is_shared {
            let earlier = queens.iter().find(|&&earlier| line_of(earlier) == line);
            return Ok(earlier.map(|&earlier| (earlier, queen)));
        }
        if is_dense {
            bits.add(line as usize);
        }
    }
    Ok(None)
}

/// The greatest common divisor, and a factor that takes `value` to it modulo `modulus`.
fn gcd_with_factor(value: i64, modulus: i64) -> (i64, i64) {
    let (mut larger, mut smaller) = ((modulus, 0), (value, 1));
    while smaller.0 != 0 {
        let times = larger.0 / smaller.0;
        (larger, smaller) = (smaller, (larger.0 - times * smaller.0, larger.1 - times * smaller.1));
    }
    larger
}

/// The greatest common divisor: the number of diagonals, each way, of a flat torus.
pub(crate) fn gcd(first: usize, second: usize) -> usize {
    gcd_with_factor(first as i64, second as i64).0 as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::general;

    #[test]
    fn attacks_match_a_walk_in_every_direction() {
        for sides in [
            &[1, 1][..],
            &[1, 5],
            &[5, 5],
            &[4, 6],
            &[9, 6],
            &[3, 5],
            &[2, 4, 6],
            &[3, 1, 4],
            &[2, 3, 2, 4],
        ] {
            for is_torus in [false, true] {
                let shape = &Shape::new(sides).unwrap();
                let lines = Lines { shape, is_torus };
                for queen in shape.cells() {
                    let expected = general::attacked(shape, is_torus, queen);
                    assert_eq!(lines.attacked(queen).collect::<BTreeSet<_>>(), expected);
                    for other in shape.cells().filter(|&other| other != queen) {
                        let pair = lines.attacking_pair(&[queen, other], &mut || Ok::<_, ()>(()));
                        assert_eq!(pair, Ok(expected.contains(&other).then_some((queen, other))));
                        // A box is numbered only for many queens.
                        let share_a_line = lines.directions().any(|direction| {
                            let (count, number) = lines.number_in_box(&direction);
                            let [one, two] = [queen, other].map(|cell| number(&shape.point(cell)));
                            assert!(one < count);
                            one == two
                        });
                        assert!(is_torus || share_a_line == expected.contains(&other));
                    }
                }
            }
        }
    }
}
