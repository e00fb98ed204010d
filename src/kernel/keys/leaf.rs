//! Tests one key against 256 at once, by table.
//!
//! The 256 are transposed, to a row of bits for each key bit. The key bits are then taken in chunks
//! of six or seven, and a table gives, for each value of a chunk, the keys that avoid that value. A
//! query looks up each of its chunks, and the AND of the rows is the keys that avoid it all.

use std::array;

use super::{
    key::Key,
    row::{Lanes, Row, Rows, count_ones, transpose},
};
use crate::kernel::bits::ones;

/// The most keys in a leaf.
pub(crate) const CAPACITY: usize = Lanes::BITS;

/// The most queries in one call, which then takes about a millisecond.
pub(crate) const MOST_QUERIES: usize = 1 << 19;

/// The most live bits with which pairs can be listed.
pub(crate) const MOST_LISTED_BITS: u32 = 42;

/// Takes a disjoint pair.
pub(crate) type VisitPair<'a, K> = &'a mut dyn FnMut(K, K);

/// Fewer queries do not repay larger tables.
const MANY_QUERIES: usize = 200;

/// Room for ten chunks of seven bits.
type Tables = [Lanes; 10 << 7];

/// The tables, kept to be filled again.
pub(crate) struct Leaf {
    /// For each bit, the keys that lack it.
    lacking: [[Lanes; 32]; 2],
    /// For each chunk and each of its values, the keys that avoid it.
    avoiding: Tables,
}

impl Leaf {
    pub fn new() -> Box<Self> {
        Box::new(Self { lacking: [[Lanes::NONE; 32]; 2], avoiding: [Lanes::NONE; 10 << 7] })
    }

    /// The number of disjoint pairs of a key and a query, which can share only `live` bits.
    pub(super) fn count<S: Rows, K: Key>(
        &mut self,
        set: S,
        keys: &[K],
        queries: &[K],
        live: u64,
    ) -> u64 {
        let live = self.load(set, keys, live);
        let count = match live.count_ones() {
            ..=24 => Self::count_in_chunks::<S, K, 4, 6>,
            25..=28 if queries.len() > MANY_QUERIES => Self::count_in_chunks::<S, K, 4, 7>,
            25..=30 => Self::count_in_chunks::<S, K, 5, 6>,
            bits if bits <= 35 || K::BITS <= 35 => Self::count_in_chunks::<S, K, 5, 7>,
            36..=42 => Self::count_in_chunks::<S, K, 6, 7>,
            43..=49 => Self::count_in_chunks::<S, K, 7, 7>,
            _ => Self::count_in_chunks::<S, K, 10, 7>,
        };
        count(self, set, keys.len(), queries, live)
    }

    /// Visits those pairs.
    pub(super) fn list<S: Rows, K: Key>(
        &mut self,
        set: S,
        keys: &[K],
        queries: &[K],
        live: u64,
        visit: VisitPair<K>,
    ) {
        match self.load(set, keys, live) {
            live if live.count_ones() <= 30 => {
                self.list_in_chunks::<S, K, 5, 6>(set, keys, queries, live, visit)
            }
            live => self.list_in_chunks::<S, K, 6, 7>(set, keys, queries, live, visit),
        }
    }

    /// Takes in the `keys`, and returns the bits to look up.
    fn load<K: Key>(&mut self, set: impl Rows, keys: &[K], live: u64) -> u64 {
        set.run(
            #[inline(always)]
            || self.transpose(set, keys),
        );
        // Where dead bits cannot be squeezed out, those among the live ones are looked up too.
        if set.can_squeeze() { live } else { u64::MAX.unbounded_shr(live.leading_zeros()) }
    }

    fn list_in_chunks<S: Rows, K: Key, const CHUNKS: usize, const BITS: usize>(
        &mut self,
        set: S,
        keys: &[K],
        queries: &[K],
        live: u64,
        visit: VisitPair<K>,
    ) {
        /// Few queries have a partner, and which do is hard to predict, so they are gathered first.
        const GATHERED: usize = 64;
        set.run(
            #[inline(always)]
            || {
                self.tabulate::<BITS>(set, CHUNKS, keys.len(), live);
                let (mut rows, mut askers) = ([Lanes::NONE; GATHERED], [K::EMPTY; GATHERED]);
                for queries in queries.chunks(GATHERED) {
                    let mut found = 0;
                    for &query in queries {
                        let bits = if set.can_squeeze() {
                            set.squeeze(query.into(), live)
                        } else {
                            query.into() & live
                        };
                        let row = find::<S, CHUNKS, BITS>(set, &self.avoiding, bits);
                        (rows[found % GATHERED], askers[found % GATHERED]) = (row.lanes(), query);
                        found += usize::from(!row.is_empty());
                    }
                    for (row, &query) in rows[..found].iter().zip(&askers) {
                        row.keys().for_each(|key| visit(keys[key], query));
                    }
                }
            },
        );
    }

    fn count_in_chunks<S: Rows, K: Key, const CHUNKS: usize, const BITS: usize>(
        &mut self,
        set: S,
        keys: usize,
        queries: &[K],
        live: u64,
    ) -> u64 {
        set.run(
            #[inline(always)]
            || self.tabulate::<BITS>(set, CHUNKS, keys, live),
        );
        let tables = &self.avoiding;
        set.run(
            #[inline(always)]
            move || match set.can_squeeze() {
                true => count_ones(
                    set,
                    queries,
                    #[inline(always)]
                    |query| find::<S, CHUNKS, BITS>(set, tables, set.squeeze(query.into(), live)),
                ),
                false => count_ones(
                    set,
                    queries,
                    #[inline(always)]
                    |query| find::<S, CHUNKS, BITS>(set, tables, query.into() & live),
                ),
            },
        )
    }

    #[inline(always)]
    fn transpose<K: Key>(&mut self, set: impl Rows, keys: &[K]) {
        for (rows, shift) in self.lacking.iter_mut().zip((0..K::BITS).step_by(32)) {
            // What is left of earlier keys does no harm: the tables start from the keys there are.
            let lacked = |key: K| !(key >> shift).into() as u32;
            let (whole, rest) = keys.as_chunks::<8>();
            for (row, keys) in rows.iter_mut().zip(whole) {
                *row = Lanes(array::from_fn(|lane| lacked(keys[lane])));
            }
            if let Some(row) = rows.get_mut(whole.len()) {
                row.0.iter_mut().zip(rest).for_each(|(lane, &key)| *lane = lacked(key));
            }
            transpose(set, rows);
        }
    }

    /// Fills the tables, as far as the `live` bits reach.
    #[inline(always)]
    fn tabulate<const BITS: usize>(
        &mut self,
        set: impl Rows,
        chunks: usize,
        keys: usize,
        live: u64,
    ) {
        let (lacking, mut bits) = (self.lacking.as_flattened(), ones(live));
        let all = Lanes::first(keys);
        for table in self.avoiding.chunks_exact_mut(1 << BITS).take(chunks) {
            // The rows for the three low bits stay in registers, so each other row is one AND.
            let mut low = [set.row(all); 8];
            for filled in [1, 2, 4] {
                let next = set.row(*bits.next().map_or(&all, |bit| &lacking[bit as usize]));
                for value in 0..filled {
                    low[filled + value] = low[value] & next;
                }
            }
            let table = table.as_chunks_mut::<8>().0;
            for (row, low) in table[0].iter_mut().zip(&low) {
                *row = low.lanes();
            }
            for (doublings, bit) in (0..BITS - 3).zip(&mut bits) {
                let (filled, next) = (1 << doublings, set.row(lacking[bit as usize]));
                for value in 0..filled {
                    let high = set.row(table[value][0]) & next;
                    for (row, &low) in table[filled + value].iter_mut().zip(&low) {
                        *row = (high & low).lanes();
                    }
                }
            }
        }
    }
}

/// The keys that avoid a query, given its live bits.
#[inline(always)]
fn find<S: Rows, const CHUNKS: usize, const BITS: usize>(
    set: S,
    tables: &Tables,
    query: u64,
) -> S::Row {
    let mut found = set.row(tables[query as usize % (1 << BITS)]);
    for chunk in 1..CHUNKS {
        let value = (query >> (chunk * BITS)) as usize % (1 << BITS);
        found = found & set.row(tables[(chunk << BITS) + value]);
    }
    found
}
