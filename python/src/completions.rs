//! What a lookup finds, in the chessboard's table or another.

use std::{
    collections::VecDeque,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, PoisonError},
};

use chessqueens::{Cell, Problem, Shape, render::Subject};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
    types::{PyList, PySlice, PyTuple},
};

use crate::{
    arguments::{Object, is_integer, type_error},
    board::{self, Board, CHESSBOARD},
    cells,
    job::breathe,
    lookup::{Lookup, Places, Question},
};

/// The most solutions that are made between two looks for a signal.
const LARGEST_BATCH: usize = 1 << 16;

enum Source {
    Chessboard {
        queens: chessqueens::Board,
        found: chessqueens::Completions,
    },
    /// The `owner` is the `Table`, for pickling.
    Table {
        owner: Py<PyAny>,
        lookup: Arc<Lookup>,
    },
}

/// The solutions that a lookup found: an immutable sequence of `Board`s, in reading order.
///
///     >>> found = completions("b4 d5")
///     >>> len(found), found[-1]
///     (2, Board('a6 b4 c1 d5 e8 f2 g7 h3'))
///     >>> found.forced
///     ((0, 4), (3, 3), (4, 1))
///     >>> completions(0).counts[0]
///     (4, 8, 16, 18, 18, 16, 8, 4)
#[pyclass(module = "chessqueens", frozen, sequence)]
pub struct Completions {
    source: Source,
    question: Question,
    len: usize,
}

impl Completions {
    pub fn on_chessboard(queens: chessqueens::Board, question: Question) -> Self {
        let found = match question {
            Question::Completions => chessqueens::completions(queens),
            Question::Nearest => chessqueens::nearest(queens),
        };
        Self { source: Source::Chessboard { queens, found }, question, len: found.len() }
    }

    pub fn in_table(owner: &Object, question: Question, lookup: Lookup) -> Self {
        let len =
            if lookup.is_quick() { lookup.count() } else { owner.py().detach(|| lookup.count()) };
        let source = Source::Table { owner: owner.clone().unbind(), lookup: lookup.into() };
        Self { source, question, len }
    }

    fn shape(&self) -> &Arc<Shape> {
        match &self.source {
            Source::Chessboard { .. } => &CHESSBOARD,
            Source::Table { lookup, .. } => &lookup.indexed.shape,
        }
    }

    fn solutions(&self, places: Places) -> Vec<Vec<Cell>> {
        match &self.source {
            Source::Chessboard { found, .. } => {
                places.of(found.iter()).map(|it| cells::of_chessboard(it.board())).collect()
            }
            Source::Table { lookup, .. } => lookup.solutions(places),
        }
    }

    fn boards(&self, places: Places) -> Vec<Board> {
        self.solutions(places).into_iter().map(|cells| Board::new(self.shape(), cells)).collect()
    }

    fn slice<'py>(&self, slice: &Bound<'py, PySlice>) -> PyResult<Bound<'py, PyList>> {
        let (py, slice) = (slice.py(), slice.indices(self.len as isize)?);
        let last = slice.start + slice.step * slice.slicelength.saturating_sub(1) as isize;
        let (first, step) = (slice.start.min(last).max(0) as usize, slice.step.unsigned_abs());
        let list = PyList::empty(py);
        for done in (0..slice.slicelength).step_by(LARGEST_BATCH) {
            let most = LARGEST_BATCH.min(slice.slicelength - done);
            let batch =
                py.detach(|| self.boards(Places { first: first + done * step, step, most }));
            py.check_signals()?;
            batch.into_iter().try_for_each(|board| list.append(board))?;
        }
        if slice.step < 0 {
            list.reverse()?;
        }
        Ok(list)
    }

    fn get(&self, place: usize) -> Option<Board> {
        self.boards(Places::run(place, 1)).pop()
    }

    /// The solutions from place `first` on, in a batch that grows as they are read.
    fn batch(&self, first: usize) -> Vec<Board> {
        self.boards(Places::run(first, first.clamp(16, LARGEST_BATCH)))
    }

    /// Whether `test` holds for each batch, and the place where it starts.
    fn all_batches(&self, py: Python, test: impl Fn(usize, &[Board]) -> bool) -> PyResult<bool> {
        let mut first = 0;
        while first < self.len {
            let batch = py.detach(|| self.batch(first));
            py.check_signals()?;
            if !test(first, &batch) {
                return Ok(false);
            }
            first += batch.len();
        }
        Ok(true)
    }
}

#[pymethods]
impl Completions {
    /// The cells that every solution uses, given queens too; none if there is no solution.
    #[getter]
    fn forced<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let forced = match &self.source {
            Source::Chessboard { found, .. } => cells::of_chessboard(found.forced()),
            Source::Table { lookup, .. } => lookup.run(py, Lookup::forced)?,
        };
        cells::tuples(py, forced, self.shape())
    }

    /// The cells that no solution uses.
    #[getter]
    fn dead<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let dead = match &self.source {
            Source::Chessboard { found, .. } => cells::of_chessboard(found.dead()),
            Source::Table { lookup, .. } => lookup.run(py, Lookup::dead)?,
        };
        cells::tuples(py, dead, self.shape())
    }

    /// How many solutions use each cell, as `counts[row][column]`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let counts = match &self.source {
            Source::Chessboard { found, .. } => {
                let squares = CHESSBOARD.cells().filter_map(Cell::square);
                squares.map(|square| found.count_using(square)).collect()
            }
            Source::Table { lookup, .. } => lookup.run(py, Lookup::counts)?,
        };
        cells::nested(py, counts.into_iter().map(|count| count as u128), self.shape())
    }

    fn __len__(&self) -> usize {
        self.len
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let py = index.py();
        if let Ok(slice) = index.cast::<PySlice>() {
            return Ok(self.slice(slice)?.into_any());
        }
        if !is_integer(index) {
            return Err(type_error(index, "an index must be an int or a slice"));
        }
        let place = index.extract::<isize>().ok().and_then(|index| match index {
            ..0 => self.len.checked_add_signed(index),
            _ => Some(index as usize),
        });
        let board = place.and_then(|place| self.get(place));
        let board = board.ok_or_else(|| PyIndexError::new_err("completion index out of range"))?;
        Ok(Bound::new(py, board)?.into_any())
    }

    fn __iter__(this: Py<Self>) -> CompletionsIterator {
        CompletionsIterator { found: this, state: Mutex::default() }
    }

    fn __contains__(&self, queens: &Object) -> PyResult<bool> {
        let py = queens.py();
        match Board::of(queens, self.shape()) {
            Ok(board) => Ok(!self.all_batches(py, |_, batch| !batch.contains(&board))?),
            Err(error) if error.is_instance_of::<PyValueError>(py) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok((self.shape(), self.len) == (other.shape(), other.len)
            && self.all_batches(py, |first, batch| other.batch(first) == batch)?)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.len, self.get(0), self.get(self.len / 2)).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        let first = self.get(0).map(|it| format!(", first {}", cells::names(&it.cells, &it.shape)));
        format!("<Completions: {} on {}{}>", self.len, self.shape(), first.unwrap_or_default())
    }

    fn _repr_svg_(&self) -> Option<String> {
        const MOST_DRAWN: usize = 100;
        let solutions =
            (self.len <= MOST_DRAWN).then(|| self.solutions(Places::run(0, self.len)))?;
        board::svg(&Problem::new(Shape::clone(self.shape())), Subject::Solutions(&solutions))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Board,))> {
        let (owner, queens) = match &self.source {
            Source::Chessboard { queens, .. } => {
                (py.import("chessqueens")?.into_any(), cells::of_chessboard(*queens))
            }
            Source::Table { owner, lookup } => (owner.bind(py).clone(), lookup.queens()),
        };
        let name = match self.question {
            Question::Completions => "completions",
            Question::Nearest => "nearest",
        };
        Ok((owner.getattr(name)?, (Board::new(self.shape(), queens),)))
    }
}

#[pyclass(module = "chessqueens", frozen)]
struct CompletionsIterator {
    found: Py<Completions>,
    /// The next solution's place, and the rest of its batch.
    state: Mutex<(usize, VecDeque<Board>)>,
}

#[pymethods]
impl CompletionsIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Board>> {
        let lock = || self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let step = lock().0;
        breathe(py, step)?;
        let (place, batch) = &mut *lock();
        if batch.is_empty() && *place < self.found.get().len {
            *batch = self.found.get().batch(*place).into();
        }
        Ok(batch.pop_front().inspect(|_| *place += 1))
    }
}
