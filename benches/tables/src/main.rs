//! Counts the completions of three queens in each table, in turns with the 8×8 lookup.

#![allow(unused, reason = "the build with no table is the baseline for build times")]

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use chessqueens::{Board, Table, completions, oracle};

/// Too many for the branch predictor to learn.
const QUERIES: usize = 50_000;

type Query = [usize; 3];

/// One pass over the queries, which asserts its total.
struct Pass {
    name: String,
    run: Box<dyn Fn()>,
}

fn pass<Q: 'static>(
    name: String,
    (queries, expected): (Vec<Q>, usize),
    count: impl Fn(&Q) -> usize + 'static,
) -> Pass {
    let run = move || assert_eq!(black_box(&queries).iter().map(&count).sum::<usize>(), expected);
    Pass { name, run: Box::new(run) }
}

/// Three queens that do not attack each other, drawn at random, and their completions in all.
fn queries(side: usize, solutions: impl Iterator<Item = Vec<usize>>) -> (Vec<Query>, usize) {
    let mut by_cell = vec![Vec::new(); side * side];
    let solutions: Vec<_> = solutions.collect();
    for solution in &solutions {
        solution.iter().for_each(|&cell| by_cell[cell].push(solution));
    }
    let are_safe = |a: usize, b: usize| {
        let (rows, columns) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        rows != 0 && columns != 0 && rows != columns
    };
    let mut random = fastrand::Rng::with_seed(1850);
    let drawn = std::iter::repeat_with(|| [(); 3].map(|()| random.usize(..side * side)));
    let legal = drawn.filter(|&[a, b, c]| are_safe(a, b) && are_safe(a, c) && are_safe(b, c));
    let queries: Vec<Query> = legal.take(QUERIES).collect();
    let count = |&[a, b, c]: &Query| {
        by_cell[a].iter().filter(|cells| cells[b / side] == b && cells[c / side] == c).count()
    };
    let total = queries.iter().map(count).sum();
    (queries, total)
}

fn chessboard() -> Pass {
    let mut solutions = Vec::new();
    oracle::for_each_completion(Board::EMPTY, Board::EMPTY, |solution| {
        solutions.push(solution.iter().map(|queen| queen.code().into()).collect());
    });
    let (queries, total) = queries(8, solutions.into_iter());
    let board = |query: &Query| Board::from_bits(query.iter().map(|cell| 1 << cell).sum());
    let boards = queries.iter().map(board).collect();
    pass("8x8 lookup".into(), (boards, total), |&board| completions(board).len())
}

/// Two passes for each table: as a `static` with an array of queens, and with the table and the
/// number of queens hidden from the compiler.
macro_rules! cases {
    ($($side:literal => $table:expr,)*) => {
        [vec![chessboard()], $({
            static TABLE: Table = $table;
            let all = TABLE.completions(&[]).iter().map(|solution| solution.cells().collect());
            let queries = queries($side, all);
            let (table, queens) = black_box((&TABLE, 3));
            vec![
                pass(format!("{0}x{0} static", $side), queries.clone(), |query| {
                    TABLE.completions(query).len()
                }),
                pass(format!("{0}x{0} hidden", $side), queries, move |query| {
                    table.completions(&query[..queens]).len()
                }),
            ]
        }),*]
    };
}

fn main() {
    let cases = include!(concat!(env!("OUT_DIR"), "/cases.rs"));
    let passes: Vec<Pass> = cases.into_iter().flatten().collect();
    let mut times = vec![Duration::MAX; passes.len()];
    for _ in 0..30 {
        for (pass, least) in passes.iter().zip(&mut times) {
            // Untimed, to refill the caches after the pass before.
            (pass.run)();
            let start = Instant::now();
            (pass.run)();
            *least = start.elapsed().min(*least);
        }
    }
    for (Pass { name, .. }, time) in passes.iter().zip(&times) {
        let nanoseconds = time.as_secs_f64() * 1e9 / QUERIES as f64;
        let ratio = time.div_duration_f64(times[0]);
        println!("{name:<14} {nanoseconds:>8.1} ns {ratio:>6.1} × the 8x8 lookup");
    }
}
