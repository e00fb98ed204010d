//! The lines along which queens attack, in a box or on a torus.

use std::collections::HashMap;

use super::{Cell, Point, Shape};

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

    /// The cell that names the line through `point`: all cells of a line give the same one.
    fn line(self, point: &Point, direction: &Direction) -> Cell {
        if self.is_torus {
            self.lowest_on_loop(point, direction)
        } else {
            self.first_on_line(point, direction)
        }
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

    /// Lowers one coordinate after another, each by moves that leave the earlier ones alone.
    fn lowest_on_loop(self, point: &Point, direction: &Direction) -> Cell {
        let (mut travelled, mut period) = (0i64, 1i64);
        let mut index = 0;
        for ((&side, &at), &step) in self.shape.sides().iter().zip(point).zip(direction) {
            let (side, step) = (side as i64, i64::from(step));
            let mut at = (at as i64 + step * travelled).rem_euclid(side);
            if step != 0 {
                let (divisor, inverse) = gcd_with_factor(period % side, side);
                let repeats = side / divisor;
                travelled += period * (-step * (at / divisor) * inverse).rem_euclid(repeats);
                period *= repeats;
                at %= divisor;
            }
            index = index * side + at;
        }
        Cell(index as u64)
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

    /// Whether a line joins two different points without wrapping around.
    fn are_aligned(self, first: &Point, second: &Point) -> bool {
        let axes = first.iter().zip(second).take(self.shape.dimensions());
        let mut distances =
            axes.map(|(from, to)| from.abs_diff(*to)).filter(|&distance| distance != 0);
        let distance = distances.next();
        distances.all(|other| Some(other) == distance)
    }

    /// Two of `queens`, which are all different, that attack each other; in time linear in their
    /// number.
    pub fn attacking_pair(self, queens: &[Cell]) -> Option<(Cell, Cell)> {
        /// Comparing this many pairs takes about as long as filing one queen under one line.
        const PAIRS_PER_FILING: usize = 8;
        let directions = 3usize.pow(self.shape.dimensions() as u32) / 2;
        if !self.is_torus && queens.len() / 2 <= PAIRS_PER_FILING * directions {
            let points: Vec<Point> = queens.iter().map(|&queen| self.shape.point(queen)).collect();
            let mut pairs =
                (0..points.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let found =
                pairs.find(|&(earlier, later)| self.are_aligned(&points[earlier], &points[later]));
            return found.map(|(earlier, later)| (queens[earlier], queens[later]));
        }
        let mut holders = HashMap::with_capacity(queens.len());
        self.directions().find_map(|direction| {
            holders.clear();
            let mut earlier_on_line =
                |queen| holders.insert(self.line(&self.shape.point(queen), &direction), queen);
            queens.iter().find_map(|&queen| Some((earlier_on_line(queen)?, queen)))
        })
    }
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
                        assert_eq!(
                            lines.attacking_pair(&[queen, other]).is_some(),
                            expected.contains(&other)
                        );
                    }
                }
            }
        }
    }
}
