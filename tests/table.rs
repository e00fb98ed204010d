//! The table, the scan and the oracle against each other, and against published facts.

use chessqueens::{
    Board, Completions, NoCompletion, Solution, Square, Symmetry, completions, count_each,
    identify, nearest, oracle, scan, try_completions,
};

fn board(names: &str) -> Board {
    names.parse().unwrap()
}

fn boards(solutions: impl IntoIterator<Item = Solution>) -> Vec<Board> {
    solutions.into_iter().map(Solution::board).collect()
}

fn searched(given: Board, blocked: Board) -> Vec<Board> {
    let mut found = Vec::new();
    oracle::for_each_completion(given, blocked, |solution| found.push(solution));
    found
}

/// A mask with each bit set with probability 2^-`halvings`.
fn sparse(random: &mut fastrand::Rng, halvings: u32) -> Board {
    Board::from_bits((0..halvings).fold(u64::MAX, |bits, _| bits & random.u64(..)))
}

/// What a board attacks, from `Square::attacks`.
fn attacks_by_square() -> impl Fn(Board) -> Board {
    let attacked = |queen: Square| Board::FULL.iter().filter(|&to| queen.attacks(to)).collect();
    let table: Vec<Board> = Board::FULL.iter().map(attacked).collect();
    move |board| {
        board.iter().fold(Board::EMPTY, |all, queen| all | table[usize::from(queen.code())])
    }
}

/// Compares `nearest` with a count of the queens that each of the oracle's `solutions` keeps.
fn check_nearest(position: Board, solutions: &[Board]) {
    let kept = |solution: &Board| (*solution & position).len();
    let most = solutions.iter().map(kept).max();
    let best = solutions.iter().copied().filter(|solution| Some(kept(solution)) == most);
    assert!(nearest(position).iter().map(Solution::board).eq(best), "{position}");
}

/// Compares `get` and `counts` with the list of what the set should hold.
fn check_members(found: Completions, expected: &[Board]) {
    for n in (0..=expected.len()).chain([92, 256, usize::MAX]) {
        assert_eq!(found.get(n).map(Solution::board), expected.get(n).copied(), "{found:?}");
    }
    let mut counts = [0; 64];
    expected.iter().copied().flatten().for_each(|queen| counts[usize::from(queen.code())] += 1);
    assert_eq!(found.counts(), counts, "{found:?}");
    assert_eq!(found.len(), expected.len());
}

#[test]
fn table_scan_and_oracle_agree_on_every_legal_position() {
    let (mut legal, mut completable) = ([0; 9], [0; 9]);
    let all = searched(Board::EMPTY, Board::EMPTY);
    let attacks = attacks_by_square();
    oracle::for_each_position(|position| {
        let expected = searched(position, Board::EMPTY);
        let found = completions(position);
        assert_eq!(boards(found), expected, "{position}");
        assert_eq!(boards(scan(position)), expected, "{position}");
        assert_eq!((found.len(), found.is_empty()), (expected.len(), expected.is_empty()));
        assert_eq!(position.iter().fold(Completions::ALL, Completions::with_queen), found);
        assert_eq!(identify(position).is_some(), position.len() == 8);
        let reason = expected.is_empty().then_some(NoCompletion::DeadEnd);
        assert_eq!(try_completions(position).err(), reason);
        check_members(found, &expected);
        check_nearest(position, &all);
        assert_eq!(position.attacked(), attacks(position), "{position}");
        legal[position.len()] += 1;
        completable[position.len()] += usize::from(!expected.is_empty());
    });
    // OEIS A348129, row 8.
    assert_eq!(legal, [1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92]);
    assert_eq!(completable, [1, 64, 1052, 4032, 6040, 5072, 2568, 736, 92]);
}

#[test]
fn they_agree_on_random_masks_and_blocked_squares() {
    let mut random = fastrand::Rng::with_seed(1848);
    let all = searched(Board::EMPTY, Board::EMPTY);
    let attacks = attacks_by_square();
    for round in 0..20_000 {
        let given = sparse(&mut random, round % 8);
        let blocked = sparse(&mut random, 1 + round / 8 % 5);
        let expected = searched(given, blocked);
        let found = completions(given).with_blocked(blocked);
        assert_eq!(boards(found), expected, "{given:?} with {blocked:?} blocked");
        assert_eq!(completions(given).len(), oracle::count(given));
        assert!(scan(given).eq(completions(given)));
        check_members(found, &expected);
        check_nearest(given, &all);
        assert_eq!(given.attacked(), attacks(given), "{given}");

        let uses = |square| expected.iter().filter(|solution| solution.contains(square)).count();
        for square in Board::FULL {
            assert_eq!(found.count_using(square), uses(square));
            assert_eq!(found.dead().contains(square), uses(square) == 0);
            assert_eq!(found.forced().contains(square), uses(square) == expected.len().max(1));
        }
        assert_eq!(found.unique().map(Solution::board), (expected.len() == 1).then(|| expected[0]));
        if let Err(NoCompletion::Attack(first, second)) = try_completions(given) {
            assert!(given.contains(first) && given.contains(second) && first.attacks(second));
        }
    }
}

#[test]
fn count_each_agrees_with_completions() {
    let mut random = fastrand::Rng::with_seed(1869);
    let mut boards: Vec<_> = (0..100_000).map(|round| sparse(&mut random, round % 8)).collect();
    oracle::for_each_position(|position| boards.push(position));
    random.shuffle(&mut boards);
    let mut counts = vec![u8::MAX; boards.len()];
    let mut start = 0;
    while start < boards.len() {
        let end = boards.len().min(start + random.usize(..500));
        count_each(&boards[start..end], &mut counts[start..]);
        start = end;
    }
    for (board, count) in boards.into_iter().zip(counts) {
        assert_eq!(usize::from(count), completions(board).len(), "{board}");
    }
}

#[test]
fn sets_combine_member_by_member() {
    let mut random = fastrand::Rng::with_seed(1874);
    for round in 0..2_000 {
        let chance = 1 + round % 7;
        let mut members = || [(); 92].map(|()| random.u32(..8) < chance);
        let (in_a, in_b) = (members(), members());
        let list = |keep: fn(bool, bool) -> bool| {
            let kept = (0..92).filter(|&at| keep(in_a[at], in_b[at]));
            kept.filter_map(Solution::from_index).collect::<Vec<_>>()
        };
        let [a, b] = [list(|a, _| a), list(|_, b| b)].map(Completions::from_iter);
        check_members(a & b, &boards(list(|a, b| a && b)));
        check_members(a | b, &boards(list(|a, b| a || b)));
        check_members(a ^ b, &boards(list(|a, b| a != b)));
        check_members(a - b, &boards(list(|a, b| a && !b)));
        check_members(!a, &boards(list(|a, _| !a)));
    }
    assert_eq!(!Completions::EMPTY, Completions::ALL);

    let (a, b) = (board("a1 b2"), board("b2 h8"));
    let results = [a & b, a | b, a ^ b, a - b];
    assert_eq!(results, ["b2", "a1 b2 h8", "a1 h8", "a1"].map(board));
    let mut assigned = [a; 4];
    assigned[0] &= b;
    assigned[1] |= b;
    assigned[2] ^= b;
    assigned[3] -= b;
    assert_eq!((assigned, (!a).bits()), (results, !a.bits()));
}

#[test]
fn named_squares_and_columns_follow_the_diagram() {
    let named = [Square::A1, Square::H1, Square::B4, Square::D5, Square::A8, Square::H8];
    assert_eq!(named.map(|square| square.to_string()), ["a1", "h1", "b4", "d5", "a8", "h8"]);
    for solution in Completions::ALL {
        assert_eq!(Board::from_columns(solution.columns()), Some(solution.board()));
    }
    assert_eq!(
        Board::from_columns([0, 0, 0, 0, 0, 0, 0, 7]),
        Some(board("a8 a7 a6 a5 a4 a3 a2 h1"))
    );
    for (row, column) in [(0, 8), (7, 8), (3, 64), (3, 255)] {
        let mut columns = [0; 8];
        columns[row] = column;
        assert_eq!(Board::from_columns(columns), None);
    }
}

#[test]
fn solutions_are_ordered_by_column_list() {
    let lists: Vec<_> = Completions::ALL.iter().map(Solution::columns).collect();
    assert_eq!(lists[0], [0, 4, 7, 5, 2, 6, 1, 3]);
    assert!(lists.is_sorted_by(|earlier, later| earlier < later));
    assert!(Completions::ALL.iter().eq((0..).map_while(Solution::from_index)));
}

#[test]
fn the_iterator_runs_from_both_ends() {
    for found in [Completions::ALL, completions(board("d1")), completions(Board::FULL)] {
        let all: Vec<_> = found.iter().collect();
        assert!(found.iter().rev().eq(all.iter().rev().copied()));
        assert_eq!((found.iter().count(), found.iter().last()), (all.len(), all.last().copied()));
        for skipped in 0..=all.len() {
            let mut rest = found.iter();
            assert_eq!(rest.nth(skipped), all.get(skipped).copied());
            assert_eq!(rest.len(), all.len().saturating_sub(skipped + 1));
            assert_eq!(rest.next(), all.get(skipped + 1).copied());
        }
        for solution in Completions::ALL {
            assert_eq!(found.contains(solution), all.contains(&solution));
        }
    }
}

#[test]
fn the_solutions_fall_into_twelve_classes() {
    let mut sizes = [0; 12];
    for solution in Completions::ALL {
        let identity = identify(solution.board()).unwrap();
        let first = identity.representative();
        assert_eq!(identity.solution(), solution);
        assert_eq!(identity.symmetry().apply(first.board()), solution.board());
        for symmetry in Symmetry::ALL {
            let image = identify(symmetry.apply(solution.board())).unwrap();
            assert_eq!((image.class(), image.representative()), (identity.class(), first));
            assert!(first <= image.solution());
        }
        sizes[identity.class()] += 1;
    }
    sizes.sort();
    assert_eq!(sizes, [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
}

#[test]
fn each_symmetry_moves_squares_as_its_name_says() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.apply(board("b1")).to_string());
    assert_eq!(images, ["b1", "a7", "g8", "h2", "g1", "b8", "a2", "h7"]);
    for symmetry in Symmetry::ALL {
        for square in Board::FULL {
            assert_eq!(symmetry.inverse().apply(symmetry.apply(square.board())), square.board());
        }
    }
}

#[test]
fn a_bad_square_is_quoted_safely() {
    let message = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(message("b4 i9"), "\"i9\" is not a square: expected a1 to h8");
    assert!(message("a\u{1b}[2J").starts_with("\"a\\u{1b}[2J\""));
    assert!(message("♛♛♛♛♛♛").starts_with("\"♛♛♛♛...\""));
    for name in ["a0", "a9", "a10", "4b", "b", "é"] {
        assert!(message(name).contains(name));
    }
    assert_eq!(board(" B4,d5 b4\n"), board("b4 d5"));
    assert_eq!(
        Square::try_from(-1).unwrap_err().to_string(),
        "-1 is not a square's code: expected 0 to 63"
    );
}

#[cfg(feature = "alloc")]
#[test]
fn solveboard_keeps_the_contests_contract() {
    let codes =
        |board: Board| board.iter().map(|square| i16::from(square.code())).collect::<Vec<_>>();
    let mut solution = vec![vec![-7; 20]; 100];
    oracle::for_each_position(|position| {
        chessqueens::solveboard(&codes(position), &mut solution);
        assert!(solution.iter().cloned().eq(scan(position).map(|found| codes(found.board()))));
    });

    let nine = [2, 13, 23, 25, 35, 40, 54, 60, 0];
    for bad in [&[0, 63][..], &[64], &[-1], &[25, 25 + 256], &[i16::MIN], &[i16::MAX], &nine] {
        chessqueens::solveboard(&[25, 35, 25, 25, 35, 25, 25, 35, 35], &mut solution);
        assert_eq!(solution.len(), 2);
        chessqueens::solveboard(bad, &mut solution);
        assert!(solution.is_empty(), "{bad:?}");
    }
}
