use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::*;
use crate::{
    Control, Error, Problem, Shape,
    search::{runtime, testing::assert_counts},
};

/// OEIS A000170, from N = 0.
const SOLUTIONS: [u128; 16] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596, 2_279_184];

const ROOMY: Allowance = Allowance { uses_table: true, batch: 1 << 20 };

fn unit_counts<K: Key>(join: &Join<K>, units: impl Iterator<Item = u64>) -> Vec<u128> {
    let (control, mut count) = (Control::new(), join.worker());
    units.map(|unit| count(unit, &Watch::new(&control)).unwrap()).collect()
}

fn all_unit_counts<K: Key>(join: &Join<K>) -> Vec<u128> {
    unit_counts(join, 0..join.units())
}

#[test]
fn small_boards_match_the_oracle() {
    for n in 2..=9 {
        let problem = Problem::new(Shape::square(n).unwrap());
        assert_counts(&*count(n, &Watch::new(&Control::new())), &problem);
    }
}

#[test]
fn counts_are_the_published_ones() {
    let control = Control::new().with_threads(2);
    let watch = Watch::new(&control);
    for (n, &solutions) in SOLUTIONS.iter().enumerate().skip(2) {
        assert_eq!(runtime::count(&*count(n, &watch), &watch), Ok(solutions), "N = {n}");
    }
}

#[test]
fn units_do_not_depend_on_instruction_set_key_width_or_memory() {
    for n in 2..=13 {
        let expected = all_unit_counts(&Join::<u32>::new(n, Simd::Portable, ROOMY));
        for simd in Simd::available() {
            for (uses_table, batch) in [(true, 1 << 20), (true, 64), (false, 1 << 20), (false, 64)]
            {
                let allowance = Allowance { uses_table, batch };
                assert_eq!(all_unit_counts(&Join::<u32>::new(n, simd, allowance)), expected);
                assert_eq!(all_unit_counts(&Join::<u64>::new(n, simd, allowance)), expected);
            }
        }
    }
}

#[test]
fn instruction_sets_agree_where_the_sieve_runs_deep() {
    fn agree<K: Key>(n: u32) {
        let counts = |simd, uses_table| {
            unit_counts(&Join::<K>::new(n, simd, Allowance { uses_table, ..ROOMY }), 0..6)
        };
        let expected = counts(Simd::Portable, false);
        Simd::available().for_each(|simd| assert_eq!(counts(simd, true), expected));
    }
    agree::<u32>(17);
    agree::<u64>(19);
}

#[test]
fn slices_add_up() {
    for (n, slices) in [(10, 3), (11, 3), (9, 9)] {
        let mut join = Join::<u32>::new(n, Simd::best(), ROOMY);
        join.units.slices = slices;
        assert_eq!(all_unit_counts(&join).into_iter().sum::<u128>(), SOLUTIONS[n as usize]);
    }
}

/// This reaches the widest keys, which no count in a test can.
#[test]
fn keys_clash_exactly_when_queens_share_a_diagonal() {
    for n in [4, 5, 16, 17, 32, 33] {
        // Twice the offset from the centre, of the line at a distance.
        let offset = |line: u32| if line == 0 { 0 } else { 2 * line as i32 - 1 + n as i32 % 2 };
        let mut queens = Vec::new();
        let signs =
            [(TopLeft, 1, 1), (TopRight, 1, -1), (BottomLeft, -1, 1), (BottomRight, -1, -1)];
        for (quadrant, up, left) in signs {
            // Only the top has queens on the middle lines, and the row's is never outermost.
            let first = if n % 2 == 1 && up == 1 { 0 } else { 1 };
            for (row, column) in (first..=n / 2).flat_map(|r| (first..=n / 2).map(move |c| (r, c)))
            {
                if row > 0 || (1..n / 2).contains(&column) {
                    let key = diagonals::queen(n, row, column);
                    queens.push((quadrant, key, up * offset(row), left * offset(column)));
                }
            }
        }
        for &(here, a, y, x) in &queens {
            for &(there, b, v, u) in &queens {
                let (a, b) =
                    if here == there { (a, b) } else { (here.reflect(a), there.reflect(b)) };
                // Two queens of the middle lines are always in one quadrant's placement.
                if here == there || x * y != 0 || u * v != 0 {
                    let attacks = (y - v).abs() == (x - u).abs();
                    assert_eq!(a & b != 0, attacks, "N = {n}: {y},{x} and {v},{u}");
                }
            }
        }
    }
}

/// Stored checkpoints and shards rely on these. A change to them needs a new name for the split.
#[test]
fn the_split_is_frozen() {
    let digest = |numbers: Vec<u128>| {
        numbers.into_iter().fold(0, |digest, number| (digest * 31 + number) % 1_000_000_007)
    };
    let counts =
        [12, 13].map(|n| digest(all_unit_counts(&Join::<u32>::new(n, Simd::best(), ROOMY))));
    let units = [20, 24, 25, 33].map(|n| {
        let join = Join::<u64>::new(n, Simd::best(), ROOMY);
        let parts = (0..100).map(|number| join.unit(number)).flat_map(|unit| {
            [
                unit.kind as usize,
                unit.left.index(),
                unit.right.index(),
                unit.slices[0],
                unit.slices[1],
            ]
        });
        (join.units(), digest(parts.map(|part| part as u128).collect()))
    });
    assert_eq!(counts, [550108838, 718512170]);
    assert_eq!(
        units,
        [
            (46508, 281720258),
            (677294, 743536876),
            (18268506, 40706043),
            (174663231040144881, 602418127)
        ]
    );
}

#[test]
fn the_table_is_no_larger_than_was_budgeted() {
    for n in [10, 13, 16, 17, 18] {
        let quadrants = Quadrants::<u64>::new(n, Simd::best(), true);
        let kinds = &[Kind::Plain, Kind::Centred, Kind::Corner][..1 + 2 * (n as usize % 2)];
        let strips =
            quadrants.arms.sets().flat_map(|set| kinds.iter().map(move |&kind| (kind, set)));
        let bytes: usize = strips
            .map(|(kind, columns)| quadrants.strip(kind, columns))
            .map(|strip| size_of_val(&*strip.keys) + size_of_val(&*strip.starts))
            .sum();
        assert!(bytes as u64 <= memory::table_bytes(n, 8).unwrap(), "N = {n} takes {bytes}");
    }
}

#[test]
fn a_small_budget_gives_the_same_count_and_says_so() {
    for (memory, expected_remarks) in [(Control::DEFAULT_MEMORY, 0), (u64::MAX, 0), (0, 2)] {
        let remarks = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&remarks);
        let control = Control::new()
            .with_memory(memory)
            .on_remark(move |remark| heard.lock().unwrap().push(remark.to_owned()));
        let watch = Watch::new(&control);
        assert_eq!(runtime::count(&*count(15, &watch), &watch), Ok(SOLUTIONS[15]));
        let remarks = remarks.lock().unwrap();
        assert_eq!(remarks.len(), expected_remarks, "{remarks:?}");
        assert!(remarks.iter().all(|remark| remark.contains("memory budget")));
    }
}

#[test]
fn the_largest_boards_heed_the_deadline() {
    for n in [22, 23, 27, 32, 33] {
        let control = Control::new().with_threads(1).with_timeout(Duration::from_millis(60));
        let watch = Watch::new(&control);
        assert_eq!(runtime::count(&*count(n, &watch), &watch), Err(Error::TimedOut.into()));
    }
}
