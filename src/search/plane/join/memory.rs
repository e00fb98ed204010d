//! Shares the memory budget between the table of quadrants and each thread's batches of halves.

/// However small the budget, a batch holds this many keys.
const SMALLEST_BATCH: u64 = 1 << 9;

/// A thread's sieve, and the bucket that it stores when there is no table.
const SMALL_THINGS: u64 = 1 << 19;

/// Past this side the table takes gigabytes, and saves a few percent.
const LARGEST_TABLED: u32 = 23;

/// How the budget is spent. The units and their counts do not depend on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub uses_table: bool,
    /// The most keys in a batch of halves.
    pub batch: usize,
}

impl Allowance {
    pub fn new(n: u32, key_bytes: u64, budget: u64, threads: u64) -> Self {
        // The ranking of arms and the index of units.
        let budget = budget.saturating_sub(48 << (n / 2));
        let table = table_bytes(n, key_bytes);
        // A thread reflects four strips, each within eight times the mean size.
        let strips = |table: u64| (32 * table) >> (n / 2);
        let table = table.map(|table| table + threads * strips(table));
        let table = table.filter(|&bytes| bytes <= budget / 4 * 3);
        let per_thread = ((budget - table.unwrap_or(0)) / threads).saturating_sub(SMALL_THINGS);
        // A thread holds a batch of each half, the sieve a copy of one, and growth leaves gaps.
        let batch = (per_thread / 4 / key_bytes).clamp(SMALLEST_BATCH, 1 << 28);
        Self { uses_table: table.is_some(), batch: batch as usize }
    }
}

/// At least the size of the table of quadrants, or `None` for a board that never has one.
pub(super) fn table_bytes(n: u32, key_bytes: u64) -> Option<u64> {
    (n <= LARGEST_TABLED).then(|| {
        // So far, each step of the half side brings less than nine times the placements.
        let placements = 9_u64.pow(n / 2) / 400 + 20_000;
        let one_kind = placements * key_bytes + 4_u64.pow(n / 2);
        if n % 2 == 1 { one_kind * 7 / 2 } else { one_kind }
    })
}
