//! Tests one key against 256 at once, by table.
//!
//! The 256 are transposed, to a row of bits for each key bit. The key bits are then taken in chunks
//! of six or seven, and a table gives, for each value of a chunk, the keys that avoid that value. A
//! query looks up each of its chunks, and the AND of the rows is the keys that avoid it all.

use super::{
    Key, Vectors, ones,
    row::{Row, count_ones},
};

/// The most keys in a leaf.
pub(super) const CAPACITY: usize = Row::BITS;

/// The most queries in one call, which then takes about a millisecond.
pub(super) const MOST_QUERIES: usize = 1 << 19;

/// Fewer queries do not repay larger tables.
const MANY_QUERIES: usize = 200;

/// The tables, kept to be filled again.
pub(super) struct Leaf {
    /// For each bit, the keys that lack it.
    lacking: [[Row; 32]; 2],
    /// For each chunk and each of its values, the keys that avoid it.
    avoiding: [Row; 10 << 7],
}

impl Leaf {
    pub fn new() -> Box<Self> {
        Box::new(Self { lacking: [[Row::NONE; 32]; 2], avoiding: [Row::NONE; 10 << 7] })
    }

    /// The number of disjoint pairs of a key and a query, which can share only `live` bits.
    pub fn count<K: Key>(&mut self, vectors: Vectors, keys: &[K], queries: &[K], live: u64) -> u64 {
        vectors.run(
            #[inline(always)]
            |_| self.transpose(keys),
        );
        // Where dead bits cannot be squeezed out, those among the live ones are looked up too.
        let unsqueezed = u64::MAX >> (live | 1).leading_zeros();
        let live = if vectors.can_squeeze() { live } else { unsqueezed };
        let count = match live.count_ones() {
            ..=24 => Self::count_in_chunks::<K, 4, 6>,
            25..=28 if queries.len() > MANY_QUERIES => Self::count_in_chunks::<K, 4, 7>,
            25..=30 => Self::count_in_chunks::<K, 5, 6>,
            bits if bits <= 35 || K::BITS <= 35 => Self::count_in_chunks::<K, 5, 7>,
            36..=42 => Self::count_in_chunks::<K, 6, 7>,
            43..=49 => Self::count_in_chunks::<K, 7, 7>,
            _ => Self::count_in_chunks::<K, 10, 7>,
        };
        count(self, vectors, keys.len(), queries, live)
    }

    fn count_in_chunks<K: Key, const CHUNKS: usize, const BITS: usize>(
        &mut self,
        vectors: Vectors,
        keys: usize,
        queries: &[K],
        live: u64,
    ) -> u64 {
        vectors.run(
            #[inline(always)]
            |_| self.tabulate::<BITS>(CHUNKS, Row::first(keys), live),
        );
        vectors.run(
            #[inline(always)]
            |vectors| match vectors.can_squeeze() {
                true => count_ones(
                    queries,
                    #[inline(always)]
                    |query| self.find::<CHUNKS, BITS>(vectors.squeeze(query.into(), live)),
                ),
                false => count_ones(
                    queries,
                    #[inline(always)]
                    |query| self.find::<CHUNKS, BITS>(query.into() & live),
                ),
            },
        )
    }

    #[inline(always)]
    fn transpose<K: Key>(&mut self, keys: &[K]) {
        for (rows, shift) in self.lacking.iter_mut().zip((0..K::BITS).step_by(32)) {
            let mut words = [0; CAPACITY];
            for (word, &key) in words.iter_mut().zip(keys) {
                *word = !(key >> shift).into() as u32;
            }
            Row::transpose(&words, rows);
        }
    }

    /// Fills the tables, as far as the `live` bits reach.
    #[inline(always)]
    fn tabulate<const BITS: usize>(&mut self, chunks: usize, all: Row, live: u64) {
        let (lacking, mut bits) = (self.lacking.as_flattened(), ones(live));
        for table in self.avoiding.chunks_exact_mut(1 << BITS).take(chunks) {
            // The rows for the three low bits stay in registers, so each other row is one AND.
            let mut low = [all; 8];
            for filled in [1, 2, 4] {
                let next = bits.next().map_or(all, |bit| lacking[bit as usize]);
                for value in 0..filled {
                    low[filled + value] = low[value] & next;
                }
            }
            let table = table.as_chunks_mut().0;
            table[0] = low;
            for (doublings, bit) in (0..BITS - 3).zip(&mut bits) {
                let (filled, next) = (1 << doublings, lacking[bit as usize]);
                for value in 0..filled {
                    let high = table[value][0] & next;
                    for (row, &low) in table[filled + value].iter_mut().zip(&low) {
                        *row = high & low;
                    }
                }
            }
        }
    }

    /// The keys that avoid a query, given its live bits.
    #[inline(always)]
    fn find<const CHUNKS: usize, const BITS: usize>(&self, query: u64) -> Row {
        let mut found = self.avoiding[query as usize % (1 << BITS)];
        for chunk in 1..CHUNKS {
            let value = (query >> (chunk * BITS)) as usize % (1 << BITS);
            found = found & self.avoiding[(chunk << BITS) + value];
        }
        found
    }
}
