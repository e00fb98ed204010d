//! Lookups in the chessboard's table.

use std::iter;

use chessqueens::Board;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::{prelude::*, sync::PyOnceLock, types::PyInt};
use rustc_hash::FxHashMap;

use crate::{
    arguments::Object,
    board::{self, CHESSBOARD},
    cells,
    completions::Completions,
    lookup::Question,
};

/// Every way to complete these queens to eight on the chessboard, by table lookup.
///
/// `queens` is a mask, text, or cells: see `Board`. Queens that attack each other have none.
///
///     >>> [str(solution) for solution in completions("b4 d5")]
///     ['a7 b4 c2 d5 e8 f1 g3 h6', 'a6 b4 c1 d5 e8 f2 g7 h3']
///     >>> len(completions(0)), len(completions([(0, 0)])), len(completions("a1 h8"))
///     (92, 4, 0)
#[pyfunction]
#[pyo3(signature = (queens, /))]
pub fn completions(queens: &Object) -> PyResult<&'static Py<Completions>> {
    static ANSWERS: PyOnceLock<Answers> = PyOnceLock::new();
    let (py, found) = (queens.py(), chessqueens::completions(mask(queens)?));
    Ok(&ANSWERS.get_or_try_init(py, || every_answer(py))?[&found])
}

type Answers = FxHashMap<chessqueens::Completions, Py<Completions>>;

/// There are only some hundreds, and making an object costs more than all the rest of a call.
#[cold]
fn every_answer(py: Python) -> PyResult<Answers> {
    // A position is part of a solution, or else it has the full board's answer: none.
    let parts = chessqueens::Completions::ALL.iter().flat_map(|solution| {
        let whole = solution.board().bits();
        iter::successors(Some(whole), move |part| Some(part.checked_sub(1)? & whole))
    });
    let positions = parts.map(Board::from_bits).chain([Board::FULL]);
    let examples = FxHashMap::from_iter(positions.map(|it| (chessqueens::completions(it), it)));
    let answer = |queens| Py::new(py, Completions::on_chessboard(queens, Question::Completions));
    examples.into_iter().map(|(found, queens)| Ok((found, answer(queens)?))).collect()
}

/// The solutions that keep the most of these queens: their completions, if they have any.
///
///     >>> stuck = Board("a1 b4 d5")
///     >>> set(stuck) - set(nearest(stuck)[0])  # the queen to take back
///     {(7, 0)}
#[pyfunction]
#[pyo3(signature = (queens, /))]
pub fn nearest(queens: &Object) -> PyResult<Completions> {
    Ok(Completions::on_chessboard(mask(queens)?, Question::Nearest))
}

#[inline(always)]
fn mask(queens: &Object) -> PyResult<Board> {
    if queens.is_exact_instance_of::<PyInt>()
        && let Ok(bits) = queens.extract()
    {
        return Ok(Board::from_bits(bits));
    }
    Ok(cells::on_chessboard(&board::queens(queens, &CHESSBOARD)?))
}

/// The heart of `count_each`, for arrays that are contiguous and aligned.
#[pyfunction]
pub fn count_into(masks: PyReadonlyArray1<u64>, mut counts: PyReadwriteArray1<u8>) -> PyResult<()> {
    let py = masks.py();
    let (boards, counts) = (Board::slice_from_bits(masks.as_slice()?), counts.as_slice_mut()?);
    py.detach(|| chessqueens::count_each(boards, counts));
    Ok(())
}
