use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
};

use chessqueens::{
    Board, Cell, Control, Error, Fault, Problem,
    check::{
        Answer, Attacks, Defect, Finding, Question, Selection, Suite, cross_check, cross_check_on,
    },
    completions, oracle,
};

fn problem(sides: &str) -> Problem {
    Problem::new(sides.parse().unwrap())
}

fn with(problem: &Problem, queens: &[Cell]) -> Problem {
    problem.clone().with_given(queens.iter().copied()).unwrap()
}

fn solutions(problem: &Problem, queens: &[Cell]) -> Vec<Vec<Cell>> {
    let mut all = Vec::new();
    let keep = |solution: &[Cell]| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    with(problem, queens).for_each(&Control::new().with_threads(1), keep).unwrap();
    all
}

/// They are checked to be different, fewest queens first, and as many as the suite says.
fn positions(problem: &Problem, selection: Selection) -> Vec<Vec<Cell>> {
    let (suite, mut all) = (Suite::new(problem, selection, &Control::new()).unwrap(), Vec::new());
    let keep = |queens: &[Cell]| {
        all.push(queens.to_vec());
        ControlFlow::<()>::Continue(())
    };
    assert_eq!(suite.for_each(keep), Ok(None));
    assert!(all.is_sorted_by_key(Vec::len) && all.iter().all(|queens| queens.is_sorted()));
    assert_eq!((all.len() as u64, BTreeSet::from_iter(&all).len()), (suite.len(), all.len()));
    all
}

/// The smallest fault on 6×6 of a solver that changes the right solutions.
fn fault(question: Question, spoil: impl Fn(&[Cell], Vec<Vec<Cell>>) -> Answer) -> Finding {
    let problem = problem("6");
    let solver = |queens: &[Cell]| Ok::<_, Error>(spoil(queens, solutions(&problem, queens)));
    let suite = Suite::new(&problem, Selection::default(), &Control::new()).unwrap();
    suite.shrink(suite.first_fault(question, solver).unwrap().unwrap(), solver).unwrap()
}

fn panic_of(work: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(work)).unwrap_err().downcast().unwrap()
}

#[test]
fn all_positions_are_the_oracles_and_every_attacking_pair() {
    let mut expected = BTreeSet::new();
    oracle::for_each_position(|board| _ = expected.insert(Problem::from(board).given().to_vec()));
    let all = positions(&problem("8"), Selection::all());
    let (standing, attacking): (BTreeSet<_>, BTreeSet<_>) =
        all.into_iter().partition(|queens| with(&problem("8"), queens).check_given().is_ok());
    assert_eq!((standing.len(), standing == expected), (118_969, true));
    assert_eq!(attacking.iter().filter(|queens| queens.len() == 2).count(), 728);
    assert!(attacking.iter().any(|queens| queens.len() == 8));
}

#[test]
fn a_sample_starts_with_the_smallest_and_has_every_kind_on_any_board() {
    let corner = problem("7x9").shape().cell(&[0, 0]).unwrap();
    let blocked = problem("7x9").shape().cell(&[2, 1]).unwrap();
    for problem in [
        problem("8"),
        problem("20"),
        problem("7").with_torus(true),
        problem("3x3x3").with_queens(4),
        with(&problem("7x9"), &[corner]).with_blocked([blocked]).unwrap(),
    ] {
        let sample = positions(&problem, Selection::sample(100));
        assert_eq!((sample.len(), &sample[0][..]), (100, problem.given()));
        let mut kinds = [0; 3];
        for queens in &sample {
            let position = with(&problem, queens);
            assert_eq!(position.given(), queens);
            kinds[match position.check_given() {
                Ok(()) => usize::from(position.find(&Control::new()).unwrap().is_none()),
                Err(Fault::Attack(..)) => 2,
                Err(fault) => panic!("{fault:?}"),
            }] += 1;
        }
        assert!(kinds.iter().all(|&count| count >= 4), "{kinds:?} in {problem:?}");
        assert_eq!(sample, positions(&problem, Selection::sample(100)));
        assert_ne!(sample, positions(&problem, Selection::sample(100).with_seed(1)));
    }
}

#[test]
fn a_sample_has_its_size_until_there_are_no_more() {
    // 1 + 16 + 44 + 24 + 2.
    for (size, expected) in [(0, 0), (1, 1), (86, 86), (87, 87), (1_000_000, 87)] {
        let selection = Selection::sample(size).with_attacks(Attacks::None);
        assert_eq!(positions(&problem("4"), selection).len(), expected);
    }
    let full = Selection::sample(90).with_queens(8).with_attacks(Attacks::None);
    assert_eq!(Vec::from_iter(positions(&problem("8"), full).iter().map(Vec::len)), [8; 90]);
    assert_eq!(positions(&problem("1"), Selection::default()).len(), 2);
    assert_eq!(positions(&problem("2"), Selection::all()).len(), 1 + 4 + 6);
}

#[test]
fn attacks_across_rows_leave_one_queen_in_a_row() {
    let all = positions(&problem("5"), Selection::all().with_attacks(Attacks::AcrossRows));
    let rows = |queens: &[Cell]| BTreeSet::from_iter(queens.iter().map(|cell| cell.index() / 5));
    assert!(all.iter().all(|queens| rows(queens).len() == queens.len()));
    // All pairs of cells in different rows.
    assert_eq!(all.iter().filter(|queens| queens.len() == 2).count(), 25 * 20 / 2);
}

#[test]
fn each_kind_of_defect_is_found() {
    let all = solutions(&problem("6"), &[]);
    let listed = |spoil: fn(&mut Vec<Vec<Cell>>)| {
        let answer = |_: &[Cell], mut right| {
            spoil(&mut right);
            Answer::Solutions(right)
        };
        fault(Question::Solutions, answer).defects
    };
    assert_eq!(listed(|list| _ = list.pop()), [Defect::Missing(all[3].clone())]);
    assert_eq!(listed(|list| list.push(list[0].clone())), [Defect::Repeated(all[0].clone())]);
    let too_few = Fault::WrongNumber { found: 0, expected: 6 };
    assert_eq!(listed(|list| list.push(vec![])), [Defect::Invalid(vec![], too_few)]);

    let extra = fault(Question::Solutions, |_, _| Answer::Solutions(all.clone()));
    assert_eq!(extra.defects[0], Defect::Extra(all[0].clone(), extra.problem.given()[0]));
    let count = fault(Question::Count, |_, right| Answer::Count(right.len().max(1) as u128));
    assert_eq!((count.count, &count.defects[..]), (Some(0), &[Defect::WrongCount(1)][..]));
    let none = fault(Question::One, |_, _| Answer::Solutions(vec![]));
    assert_eq!(none.defects, [Defect::Missing(none.solutions[0].clone())]);
    let several = fault(Question::One, |_, right| Answer::Solutions(right));
    assert_eq!(several.defects, [Defect::WrongCount(4)]);
}

#[test]
fn a_position_shrinks_to_the_queens_that_matter() {
    let problem = problem("200");
    let solution = problem.find(&Control::new()).unwrap().unwrap();
    let (culprits, mut questions) = ([solution[17], solution[150]], 0);
    let mut solver = |queens: &[Cell]| {
        questions += 1;
        Ok::<_, Error>(match culprits.iter().all(|queen| queens.contains(queen)) {
            true => Answer::Failed("no".into()),
            false => Answer::Solutions(vec![solution.clone()]),
        })
    };
    let suite = Suite::of(&problem, [solution.clone()], &Control::new()).unwrap();
    let first = suite.first_fault(Question::One, &mut solver).unwrap().unwrap();
    assert_eq!(suite.shrink(first, &mut solver).unwrap().problem.given(), culprits);
    assert!(questions < 50, "{questions}");
}

#[test]
fn threads_find_the_same_fault_even_if_a_later_one_comes_sooner() {
    let problem = problem("8");
    let all = positions(&problem, Selection::sample(300));
    let solver = |queens: &[Cell]| {
        if queens == all[100] {
            std::thread::sleep(std::time::Duration::from_millis(30));
            return Ok(Answer::Count(1000));
        }
        match all[101..].iter().any(|later| later == queens) {
            true => Err(Error::Cancelled),
            false => Ok(Answer::Count(solutions(&problem, queens).len() as u128)),
        }
    };
    for threads in [1, 2, 7] {
        let control = Control::new().with_threads(threads);
        let suite = Suite::new(&problem, Selection::sample(300), &control).unwrap();
        let finding = suite.first_fault_on_threads(Question::Count, solver).unwrap().unwrap();
        assert_eq!((finding.checked, finding.problem.given()), (101, &all[100][..]));
        assert!(threads > 1 || control.progress() == 100.0 / 300.0, "{}", control.progress());
    }
}

#[test]
fn a_cancelled_check_is_never_a_pass() {
    let control = Control::new();
    let suite = Suite::new(&problem("8"), Selection::default(), &control).unwrap();
    let solver = |_: &[Cell]| {
        control.cancel();
        Ok(Answer::Count(92))
    };
    assert_eq!(suite.first_fault(Question::Count, solver).err(), Some(Error::Cancelled));
    assert_eq!(suite.first_fault_on_threads(Question::Count, solver).err(), Some(Error::Cancelled));
}

#[test]
fn one_line_passes_a_right_solver_and_reports_a_wrong_one() {
    cross_check(|board| Vec::from_iter(completions(board).iter().map(|one| one.board())));
    let unique = problem("6").with_unique(true);
    cross_check_on(&unique, Selection::sample(50), |queens| solutions(&unique, queens));

    let nauck: Board = "b4 d5".parse().unwrap();
    let forgets_one = |board: Board| {
        let skipped = usize::from(board & nauck == nauck);
        Vec::from_iter(completions(board).iter().skip(skipped).map(|one| one.board()))
    };
    assert_eq!(
        panic_of(|| cross_check(forgets_one)),
        "the solver is wrong\n\
         position: b4 d5\n\
         expected: 2 solutions, such as a7 b4 c2 d5 e8 f1 g3 h6\n\
         got:      1 solution\n\
         missing:  a7 b4 c2 d5 e8 f1 g3 h6"
    );
    let unwraps = |board| Some(completions(board).iter().next().expect("none").board());
    assert!(panic_of(|| cross_check(unwraps)).ends_with("fault:    it panicked: none"));
}
