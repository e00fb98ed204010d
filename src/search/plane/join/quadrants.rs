//! The placements of queens on one quadrant, by the columns and rows that they fill.
//!
//! Lines are numbered from the centre, so the top left's placements serve all four quadrants. They
//! come from a table, or from a search where the table would not fit.

use std::{convert::Infallible, sync::OnceLock};

use super::{
    arms::{Arms, Lines},
    diagonals::{LONG_DIAGONAL, queen},
};
use crate::{
    kernel::{Simd, keys::Key},
    search::runtime::{Halt, Pulse},
};

/// Which placements are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// All of them.
    Plain,
    /// Those that leave the long diagonal to a queen in the centre.
    Centred,
    /// Those with one more queen: a column has its queen in the middle row, and a row that is
    /// further out has its queen in the middle column.
    Corner,
}

/// The placements that fill one set of columns, in a bucket for each set of rows.
pub(super) struct Strip<K> {
    pub keys: Vec<K>,
    /// Where each bucket starts, in the order of [`Arms::as_large_as`], and where the last ends.
    pub starts: Vec<u32>,
}

impl<K> Strip<K> {
    fn bucket(&self, place: usize) -> &[K] {
        &self.keys[self.starts[place] as usize..self.starts[place + 1] as usize]
    }
}

pub(super) struct Quadrants<K> {
    pub arms: Arms,
    pub simd: Simd,
    /// The key of a queen, by column and row.
    queens: Vec<Vec<K>>,
    /// For each set of columns and each kind. A strip is made by the first thread that needs it.
    strips: Vec<[OnceLock<Strip<K>>; 3]>,
}

impl<K: Key> Quadrants<K> {
    pub fn new(n: u32, simd: Simd, uses_table: bool) -> Self {
        let arms = Arms::new(n / 2);
        let is_cell = |row: u32, column: u32| row.min(column) > 0 || n % 2 == 1 && row != column;
        let key = |row, column| if is_cell(row, column) { queen(n, row, column) } else { 0 };
        let queens = (0..=n / 2)
            .map(|column| (0..=n / 2).map(|row| K::truncate(key(row, column))).collect())
            .collect();
        let strips = arms.sets().filter(|_| uses_table).map(|_| Default::default()).collect();
        Self { arms, simd, queens, strips }
    }

    /// Whether [`strip`](Self::strip) may be called.
    pub fn has_table(&self) -> bool {
        !self.strips.is_empty()
    }

    /// Visits each way to take queens off a placement that fills these lines, so that a smaller
    /// one remains: their key, and the kind, columns and rows of what remains.
    #[inline(always)]
    fn try_each_step<E>(
        &self,
        (kind, columns, rows): Bucket,
        mut visit: impl FnMut(K, Bucket) -> Result<(), E>,
    ) -> Result<(), E> {
        let queen = |row: u32, column: u32| self.queens[column as usize][row as usize];
        let rest = |kind, row, column| (kind, columns.without(column), rows.without(row));
        if kind == Kind::Corner {
            for column in columns.distances() {
                for row in rows.distances().filter(|&row| row > column) {
                    visit(queen(0, column) | queen(row, 0), rest(Kind::Plain, row, column))?;
                }
            }
        } else if let Some(column) = columns.distances().next() {
            for row in rows.distances() {
                let key = queen(row, column);
                if kind == Kind::Plain || key.avoids(K::truncate(LONG_DIAGONAL)) {
                    visit(key, rest(kind, row, column))?;
                }
            }
        }
        Ok(())
    }

    /// Visits the placements of a bucket that avoid `taken`, ORed with it. It stores nothing.
    pub fn search(
        &self,
        bucket: Bucket,
        taken: K,
        pulse: &mut Pulse,
        visit: &mut impl FnMut(K) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if is_empty_placement(bucket) {
            return visit(taken);
        }
        pulse.step()?;
        self.try_each_step(bucket, |key, rest| match key.avoids(taken) {
            true => self.search(rest, taken | key, pulse, visit),
            false => Ok(()),
        })
    }

    /// The stored placements that fill `columns`.
    #[inline(always)]
    pub fn strip(&self, kind: Kind, columns: Lines) -> &Strip<K> {
        self.strips[columns.index()][kind as usize].get_or_init(|| self.make_strip(kind, columns))
    }

    /// Each bucket is made of buckets with one column fewer.
    fn make_strip(&self, kind: Kind, columns: Lines) -> Strip<K> {
        let (mut keys, mut starts) = (Vec::new(), vec![0]);
        self.simd.run(
            #[inline(always)]
            |simd| {
                for &rows in self.arms.as_large_as(columns) {
                    if is_empty_placement((kind, columns, rows)) {
                        keys.push(K::EMPTY);
                    }
                    let Ok(()) = self.try_each_step::<Infallible>(
                        (kind, columns, rows),
                        #[inline(always)]
                        |key, (kind, columns, rows)| {
                            let smaller = self.strip(kind, columns).bucket(self.arms.place(rows));
                            simd.unite(&[key], smaller, &mut keys);
                            Ok(())
                        },
                    );
                    starts.push(keys.len() as u32);
                }
            },
        );
        // A copy of the exact size leaves no gaps in the heap, as shrinking would.
        Strip { keys: keys.to_vec(), starts }
    }
}

/// The placements of a kind that fill these columns and these rows.
pub(super) type Bucket = (Kind, Lines, Lines);

fn is_empty_placement((kind, columns, _): Bucket) -> bool {
    kind != Kind::Corner && columns == Lines::NONE
}
