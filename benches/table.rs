//! The table beside the scan and two searches, on one shuffled mix of positions.
//!
//! A benchmark is a crate of its own, built without LTO, so this is what a dependent gets.

mod common;

use std::hint::black_box;

use chessqueens::{Board, Completions, completions, identify, oracle, scan, solveboard};
use criterion::{Criterion, Throughput};

/// Too many for the branch predictor to learn.
const POSITIONS: usize = 200_000;

/// Non-attacking positions, equally many with each number of queens from 0 to 8.
fn shuffled_mix() -> Vec<Board> {
    let mut by_queens = vec![Vec::new(); 9];
    oracle::for_each_position(|position| by_queens[position.len()].push(position));
    let mut random = fastrand::Rng::with_seed(1850);
    let mut mix: Vec<Board> =
        (0..POSITIONS).map(|turn| *random.choice(&by_queens[turn % 9]).unwrap()).collect();
    random.shuffle(&mut mix);
    mix
}

/// A good bitboard backtracker: it strikes out all that the given queens attack, then fills the
/// open ranks, with one table lookup for each queen.
struct Backtracker {
    /// For each square, those where another queen may stand.
    safe: [u64; 64],
}

impl Backtracker {
    fn new() -> Self {
        let mut safe = [0; 64];
        for queen in Board::FULL {
            let others = Board::FULL.without(queen).iter().filter(|&other| !queen.attacks(other));
            safe[usize::from(queen.code())] = others.collect::<Board>().bits();
        }
        Self { safe }
    }

    fn count(&self, board: Board) -> usize {
        let (mut open, mut ranks) = (u64::MAX, u64::MAX);
        for queen in board {
            if open & queen.board().bits() == 0 {
                return 0;
            }
            open &= self.safe[usize::from(queen.code())];
            ranks &= !(0xff << (8 * queen.rank()));
        }
        self.fill(open, ranks)
    }

    fn fill(&self, open: u64, ranks: u64) -> usize {
        if ranks == 0 {
            return 1;
        }
        let rank = 0xff << ranks.trailing_zeros();
        let squares = Board::from_bits(open & rank).iter();
        squares
            .map(|queen| self.fill(open & self.safe[usize::from(queen.code())], ranks & !rank))
            .sum()
    }
}

/// One pass over the mix, which asserts its answer.
struct Pass<'a> {
    name: &'static str,
    queries: usize,
    run: Box<dyn Fn() + 'a>,
}

fn pass<'a, T>(
    name: &'static str,
    mix: &'a [T],
    expected: usize,
    answer: impl Fn(&T) -> usize + 'a,
) -> Pass<'a> {
    let total =
        move || black_box(mix).iter().fold(0usize, |sum, query| sum.wrapping_add(answer(query)));
    Pass {
        name,
        queries: mix.len(),
        run: Box::new(move || assert_eq!(total(), expected, "{name}")),
    }
}

fn main() {
    let mix = shuffled_mix();
    let codes: Vec<Vec<i16>> =
        mix.iter().map(|board| board.iter().map(|queen| queen.code().into()).collect()).collect();
    let backtracker = Backtracker::new();
    let count = mix.iter().map(|&board| backtracker.count(board)).sum();
    let completable = mix.iter().filter(|&&board| backtracker.count(board) > 0).count();
    let full = mix.iter().filter(|board| board.len() == 8).count();
    let digest =
        |sum: usize, found: chessqueens::Solution| sum.wrapping_add(found.board().bits() as usize);
    let listed = mix.iter().flat_map(|&board| scan(board)).fold(0, digest);
    // The oracle would take seconds over the whole mix.
    let sample = &mix[..POSITIONS / 20];
    let sample_count = sample.iter().map(|&board| backtracker.count(board)).sum();
    let reused = std::cell::RefCell::new(Vec::new());
    assert_eq!(backtracker.count(Board::EMPTY), Completions::ALL.len());

    let passes = [
        pass("completions/count", &mix, count, |&board| completions(board).len()),
        // Hiding each query keeps the compiler from sharing work between neighbours.
        pass("completions/single", &mix, count, |&board| {
            black_box(completions(black_box(board)).len())
        }),
        pass("completions/any", &mix, completable, |&board| {
            usize::from(!completions(board).is_empty())
        }),
        pass("completions/list", &mix, listed, |&board| completions(board).iter().fold(0, digest)),
        pass("scan/count", &mix, count, |&board| scan(board).count()),
        pass("backtracker/count", &mix, count, |&board| backtracker.count(board)),
        pass("oracle/count", sample, sample_count, |&board| oracle::count(board)),
        pass("identify", &mix, full, |&board| usize::from(identify(board).is_some())),
        pass("solveboard", &codes, count, |codes| {
            solveboard(codes, &mut reused.borrow_mut());
            reused.borrow().len()
        }),
    ];

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("table");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for pass in &passes {
        group.throughput(Throughput::Elements(pass.queries as u64));
        group.bench_function(pass.name, |bencher| bencher.iter(&pass.run));
    }
    group.finish();
    if common::is_selected("ratios") {
        report_ratios(&passes);
    }
}

/// Criterion times one case after another; for ratios, a noisy machine needs them in turns.
fn report_ratios(passes: &[Pass]) {
    let mut times = vec![Vec::new(); passes.len()];
    for _ in 0..15 {
        for (pass, times) in passes.iter().zip(&mut times) {
            // Untimed, to refill the caches after the pass before.
            (pass.run)();
            times.push(common::timed(&pass.run).1);
        }
    }
    let mut first = None;
    for (Pass { name, queries, .. }, times) in passes.iter().zip(times) {
        let nanoseconds = common::median(times).as_secs_f64() * 1e9 / *queries as f64;
        let ratio = nanoseconds / *first.get_or_insert(nanoseconds);
        println!("{name:<20} {nanoseconds:>9.1} ns {ratio:>8.1} × completions/count");
    }
}
