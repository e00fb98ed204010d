//! Makes the keys of half boards from those of quadrants, in batches that fit the memory.

use super::{
    arms::Lines,
    diagonals::Quadrant::{
        BottomLeft, BottomRight, TopLeft, TopRight, {self},
    },
    quadrants::{Kind, Quadrants},
};
use crate::{
    kernel::{
        Simd,
        keys::{Key, SLACK},
    },
    search::runtime::{Halt, Watch},
};

/// The steps of a quadrant's search between looks at the watch.
const STEPS_BETWEEN_CHECKS: u32 = 1 << 10;

/// Some placements of half the board.
#[derive(Clone, Copy)]
pub(super) struct Halves<'a> {
    /// The left quadrant and the right: where each is, its kind and its columns.
    pub sides: [(Quadrant, Kind, Lines); 2],
    /// The sets of rows that the left may fill, by rising rank. The right fills the other rows.
    pub rows: &'a [Lines],
    /// Which of those sets to take: the first, and the step to each next.
    pub slice: (usize, usize),
    /// The rank of the left arm, if a half is marked for tying with it.
    pub tie: Option<u32>,
}

/// Takes a batch when it is full, or the last.
pub(super) type Drain<'a, K> = &'a mut dyn FnMut(&mut Batch<K>) -> Result<(), Halt>;

/// Keys of half boards, those that tie with the left arm last.
pub(super) struct Batch<K> {
    pub keys: Vec<K>,
    pub untied: usize,
    /// The most keys that there is memory for.
    limit: usize,
    /// Whether some half did not fit in one batch.
    pub has_overflowed: bool,
}

impl<K: Key> Batch<K> {
    #[inline(always)]
    fn has_room(&self, keys: usize) -> bool {
        self.keys.capacity() - self.keys.len() >= keys.saturating_add(SLACK)
    }

    /// Adds the halves that are made of a placement of each list.
    #[inline(always)]
    fn add(
        &mut self,
        simd: Simd,
        [few, many]: [&[K]; 2],
        is_tied: bool,
        drain: Drain<K>,
    ) -> Result<(), Halt> {
        if !self.has_room(few.len() * many.len()) {
            return self.add_in_pieces(simd, [few, many], is_tied, drain);
        }
        simd.unite(few, many, &mut self.keys);
        if !is_tied {
            self.untied = self.keys.len();
        }
        Ok(())
    }

    #[cold]
    fn add_in_pieces(
        &mut self,
        simd: Simd,
        [few, many]: [&[K]; 2],
        is_tied: bool,
        drain: Drain<K>,
    ) -> Result<(), Halt> {
        for piece in many.chunks(self.limit / 4) {
            for &key in few {
                let len = self.keys.len();
                self.keys.reserve_exact(match self.has_room(piece.len()) {
                    true => 0,
                    false => (2 * (len + piece.len() + SLACK)).min(self.limit) - len,
                });
                if !self.has_room(piece.len()) {
                    self.has_overflowed = true;
                    self.empty_into(drain)?;
                }
                self.add(simd, [&[key], piece], is_tied, drain)?;
            }
        }
        Ok(())
    }

    fn empty_into(&mut self, drain: Drain<K>) -> Result<(), Halt> {
        if !self.keys.is_empty() {
            drain(self)?;
        }
        self.clear();
        Ok(())
    }

    fn clear(&mut self) {
        self.keys.clear();
        self.untied = 0;
    }
}

/// One thread's scratch space for the top halves, or for the bottom ones.
pub(super) struct Maker<'a, K> {
    quadrants: &'a Quadrants<K>,
    /// Placements of the left quadrant and of the right, reflected into place.
    sides: [Vec<K>; 2],
    batch: Batch<K>,
}

impl<'a, K: Key> Maker<'a, K> {
    /// A batch holds up to `limit` keys, which must be at least four times [`SLACK`].
    pub fn new(quadrants: &'a Quadrants<K>, limit: usize) -> Self {
        let batch = Batch { keys: Vec::new(), untied: 0, limit, has_overflowed: false };
        Self { quadrants, sides: Default::default(), batch }
    }

    /// Hands all the halves to `drain`, in as few batches as the memory allows.
    pub fn make(&mut self, all: &[Halves], watch: &Watch, drain: Drain<K>) -> Result<(), Halt> {
        self.batch.clear();
        for halves in all {
            match self.quadrants.has_table() {
                true => self.quadrants.simd.run(
                    #[inline(always)]
                    |simd| self.add_from_table(simd, halves, drain),
                )?,
                false => self.add_by_search(halves, watch, drain)?,
            }
        }
        self.batch.empty_into(drain)
    }

    #[inline(always)]
    fn add_from_table(&mut self, simd: Simd, halves: &Halves, drain: Drain<K>) -> Result<(), Halt> {
        let mut starts: [&[u32]; 2] = [&[]; 2];
        for (side, (quadrant, kind, columns)) in halves.sides.into_iter().enumerate() {
            let strip = self.quadrants.strip(kind, columns);
            reflect_all(quadrant, &strip.keys, &mut self.sides[side]);
            starts[side] = &strip.starts;
        }
        let arms = &self.quadrants.arms;
        let (first, step) = halves.slice;
        for &rows in halves.rows.iter().skip(first).step_by(step) {
            let bucket = |side: usize, rows| {
                let place = arms.place(rows);
                &self.sides[side][starts[side][place] as usize..starts[side][place + 1] as usize]
            };
            let (left, right) = (bucket(0, rows), bucket(1, arms.complement(rows)));
            let buckets = if left.len() < right.len() { [left, right] } else { [right, left] };
            self.batch.add(simd, buckets, halves.tie == Some(arms.rank(rows)), drain)?;
        }
        Ok(())
    }

    /// Stores only the bucket with fewer queens, which is small on any board.
    fn add_by_search(
        &mut self,
        halves: &Halves,
        watch: &Watch,
        drain: Drain<K>,
    ) -> Result<(), Halt> {
        let Self { quadrants, sides: [stored, _], batch, .. } = self;
        let (arms, mut pulse) = (&quadrants.arms, watch.pulse(STEPS_BETWEEN_CHECKS));
        let (first, step) = halves.slice;
        for &rows in halves.rows.iter().skip(first).step_by(step) {
            let is_tied = halves.tie == Some(arms.rank(rows));
            let mut sides = [(halves.sides[0], rows), (halves.sides[1], arms.complement(rows))];
            sides.sort_by_key(|(_, rows)| rows.len());
            let [(small_at, small), (large_at, large)] =
                sides.map(|((quadrant, kind, columns), rows)| (quadrant, (kind, columns, rows)));

            stored.clear();
            quadrants.search(small, K::EMPTY, &mut pulse, &mut |key| {
                stored.push(small_at.reflect(key));
                Ok(())
            })?;
            if !stored.is_empty() {
                quadrants.search(large, K::EMPTY, &mut pulse, &mut |key| {
                    batch.add(quadrants.simd, [&[large_at.reflect(key)], stored], is_tied, drain)
                })?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn reflect_all<K: Key>(quadrant: Quadrant, keys: &[K], reflected: &mut Vec<K>) {
    if reflected.len() < keys.len() {
        *reflected = vec![K::EMPTY; keys.len()];
    }
    // A loop for each quadrant, in which the masks and shifts are constants.
    let pairs = reflected.iter_mut().zip(keys);
    match quadrant {
        TopLeft => pairs.for_each(|(to, &key)| *to = TopLeft.reflect(key)),
        TopRight => pairs.for_each(|(to, &key)| *to = TopRight.reflect(key)),
        BottomLeft => pairs.for_each(|(to, &key)| *to = BottomLeft.reflect(key)),
        BottomRight => pairs.for_each(|(to, &key)| *to = BottomRight.reflect(key)),
    }
}
