//! A question to the table of a small problem.

use std::sync::Arc;

use chessqueens::{Cell, OwnedTable, Shape};
use pyo3::prelude::*;

use crate::job::run_unless;

/// What is asked of a table.
#[derive(Clone, Copy)]
pub enum Question {
    Completions,
    Nearest,
}

/// A table, and what turns its indices into cells.
pub struct Indexed {
    pub table: OwnedTable,
    pub shape: Arc<Shape>,
    cells: Vec<Cell>,
}

impl From<OwnedTable> for Indexed {
    fn from(table: OwnedTable) -> Self {
        let shape = Arc::new(table.problem().shape().clone());
        Self { cells: shape.cells().collect(), shape, table }
    }
}

/// The library's answers borrow their question, so this keeps the question and asks at each use.
pub struct Lookup {
    pub indexed: Arc<Indexed>,
    question: Question,
    queens: Vec<usize>,
}

/// Evaluates `$answer` with the solutions as `$found`, whose type depends on the question.
macro_rules! ask {
    ($lookup:expr, |$found:ident| $answer:expr) => {
        match $lookup.question {
            Question::Completions => {
                let $found = $lookup.indexed.table.completions(&$lookup.queens);
                $answer
            }
            Question::Nearest => {
                let $found = $lookup.indexed.table.nearest(&$lookup.queens);
                $answer
            }
        }
    };
}

impl Lookup {
    pub fn new(indexed: &Arc<Indexed>, question: Question, queens: &[Cell]) -> Self {
        let queens = queens.iter().map(|queen| queen.index() as usize).collect();
        Self { indexed: Arc::clone(indexed), question, queens }
    }

    /// Does `work`, which may pass over every solution: as a job, if the table is large.
    pub fn run<T: Send + 'static>(
        self: &Arc<Self>,
        py: Python,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> PyResult<T> {
        let lookup = Arc::clone(self);
        run_unless(self.is_quick(), py, move || work(&lookup))
    }

    pub fn is_quick(&self) -> bool {
        const SMALL_BYTES: usize = 1 << 20;
        self.indexed.table.size() <= SMALL_BYTES
    }

    pub fn queens(&self) -> Vec<Cell> {
        self.cells(self.queens.iter().copied())
    }

    pub fn count(&self) -> usize {
        ask!(self, |found| found.len())
    }

    pub fn solutions(&self, places: Places) -> Vec<Vec<Cell>> {
        ask!(self, |found| places.of(found.iter()).map(|it| self.cells(it.cells())).collect())
    }

    pub fn forced(&self) -> Vec<Cell> {
        ask!(self, |found| self.cells(found.forced()))
    }

    pub fn dead(&self) -> Vec<Cell> {
        ask!(self, |found| self.cells(found.dead()))
    }

    /// By the cell's index.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.indexed.cells.len()];
        ask!(self, |found| found.counts(&mut counts));
        counts
    }

    fn cells(&self, indices: impl Iterator<Item = usize>) -> Vec<Cell> {
        indices.map(|index| self.indexed.cells[index]).collect()
    }
}

/// Up to `most` places in a sequence, from `first` on, a `step` apart.
#[derive(Clone, Copy)]
pub struct Places {
    pub first: usize,
    pub step: usize,
    pub most: usize,
}

impl Places {
    pub fn run(first: usize, most: usize) -> Self {
        Self { first, step: 1, most }
    }

    pub fn of<I: Iterator>(self, all: I) -> impl Iterator<Item = I::Item> {
        all.skip(self.first).step_by(self.step).take(self.most)
    }
}
