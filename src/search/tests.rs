//! Every question, through the planner, against the oracle.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::{
    flat::{local, remainder::Remainder},
    testing::{for_all, problems},
    watch::Watch,
};
use crate::{Cell, Control, Problem, oracle::general};

fn listing(problem: &Problem, control: &Control) -> Vec<Vec<Cell>> {
    let mut found = Vec::new();
    let visited = problem.for_each(control, |solution| {
        found.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(visited, Ok(found.len() as u128));
    found
}

fn assert_answers(problem: &Problem) {
    let control = Control::new().with_threads(2);
    let expected = general::solutions(problem);
    let mut listed = listing(problem, &control);
    assert_eq!(
        listing(problem, &control.clone().with_threads(1).with_limit(3)),
        listed[..listed.len().min(3)]
    );
    assert_eq!(problem.count(&control), Ok(expected.len() as u128));
    assert_eq!(problem.count(&control.clone().with_limit(2)), Ok(expected.len().min(2) as u128));

    let found = problem.find(&control).unwrap();
    assert!(found.as_ref().map_or(expected.is_empty(), |solution| expected.contains(solution)));
    if problem.shape().flat().is_some() {
        assert_eq!(found.as_ref(), listed.first());
    }
    listed.sort();
    assert_eq!(listed, expected);

    if !problem.is_unique() {
        let hint = problem.hint(&control).unwrap();
        assert_eq!(hint.solutions(), expected.len() as u128);
        for cell in problem.shape().cells() {
            let uses = expected.iter().filter(|solution| solution.contains(&cell)).count();
            assert_eq!(hint.count_using(cell), uses as u128);
        }
    }
}

fn assert_all_answers(cases: u32, sides: impl Strategy<Value = Vec<usize>>) {
    for_all(cases, (problems(sides), any::<bool>()), |(problem, is_unique)| {
        assert_answers(&problem.with_unique(is_unique))
    });
}

#[test]
fn small_flat_boards_get_the_oracles_answers() {
    assert_all_answers(400, prop::collection::vec(1..=7usize, 2));
    assert_all_answers(100, (1..=7usize).prop_map(|side| vec![side; 2]));
}

#[test]
fn solid_boards_get_the_oracles_answers() {
    assert_all_answers(80, prop::collection::vec(1..=4usize, 3));
    assert_all_answers(30, prop::collection::vec(1..=3usize, 4));
}

#[test]
fn the_chessboard_and_long_thin_boards_get_the_oracles_answers() {
    assert_all_answers(12, Just(vec![8, 8]));
    assert_all_answers(
        40,
        (1..=2usize, 15..80usize).prop_map(|(short, long)| vec![short, long]).prop_shuffle(),
    );
}

#[test]
fn whatever_local_search_finds_is_a_solution_and_it_nearly_always_finds_one() {
    let control = Control::new();
    let (solvable, missed) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_all(300, problems(prop::collection::vec(1..=12usize, 2)), |problem| {
        let found =
            local::find(&Remainder::new(&problem).unwrap(), 3000, &Watch::new(&control)).unwrap();
        let exists = problem.find(&control).unwrap().is_some();
        assert!(found.iter().all(|solution| exists && problem.check(solution).is_ok()));
        solvable.update(|count| count + u32::from(exists));
        missed.update(|count| count + u32::from(exists && found.is_none()));
    });
    assert!(20 * missed.get() < solvable.get(), "missed {missed:?} of {solvable:?}");
}
