//! The table of a small problem.

use std::sync::Arc;

use chessqueens::{CName, OwnedTable};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    arguments::{Object, value_error},
    board::Board,
    completions::Completions,
    job::Job,
    lookup::{Indexed, Lookup, Question},
};

/// Every solution of one problem, kept for lookups. `Problem.table` makes it.
///
/// Its pickle holds only the problem, and loading that builds the table again.
///
///     >>> table = Problem(10).table()
///     >>> len(table), table.nbytes
///     (724, 16840)
///     >>> len(table.completions([(0, 1), (1, 3)]))
///     5
#[pyclass(module = "chessqueens", frozen)]
pub struct Table {
    /// The `Problem` whose solutions these are.
    #[pyo3(get)]
    problem: Py<PyAny>,
    /// A call that builds this table.
    recipe: Py<PyAny>,
    indexed: Arc<Indexed>,
}

impl Table {
    pub fn new(table: OwnedTable, problem: Object, recipe: Object) -> Self {
        Self { problem: problem.unbind(), recipe: recipe.unbind(), indexed: Arc::new(table.into()) }
    }

    fn look_up(this: &Bound<Self>, queens: &Object, question: Question) -> PyResult<Completions> {
        let indexed = &this.get().indexed;
        let lookup = Lookup::new(indexed, question, &Board::of(queens, &indexed.shape)?.cells);
        Ok(Completions::in_table(this, question, lookup))
    }
}

#[pymethods]
impl Table {
    /// The solutions that have all these queens.
    #[pyo3(signature = (queens, /))]
    fn completions(this: &Bound<Self>, queens: &Object) -> PyResult<Completions> {
        Self::look_up(this, queens, Question::Completions)
    }

    /// The solutions that keep the most of these queens: their completions, if they have any.
    #[pyo3(signature = (queens, /))]
    fn nearest(this: &Bound<Self>, queens: &Object) -> PyResult<Completions> {
        Self::look_up(this, queens, Question::Nearest)
    }

    /// The bytes of data that it holds.
    #[getter]
    fn nbytes(&self) -> usize {
        self.indexed.table.size()
    }

    /// The table as one Rust expression, of the type `chessqueens::Table`.
    fn to_rust(&self, py: Python) -> PyResult<String> {
        let indexed = Arc::clone(&self.indexed);
        Job::plain().run(py, move |_| Ok(indexed.table.to_rust()))
    }

    /// The table as a stand-alone header for C99 or C++, whose names start with `name`.
    ///
    ///     >>> "six_count" in Problem(6).table().to_c("six")
    ///     True
    fn to_c(&self, py: Python, name: &str) -> PyResult<String> {
        let name: CName = name.parse().map_err(value_error)?;
        let indexed = Arc::clone(&self.indexed);
        Job::plain().run(py, move |_| Ok(indexed.table.to_c(&name)))
    }

    fn __len__(&self) -> usize {
        self.indexed.table.completions(&[]).len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let all = Self::completions(this, &PyTuple::empty(this.py()))?;
        Ok(Bound::new(this.py(), all)?.try_iter()?.into_any())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.indexed.table.problem() == other.indexed.table.problem()
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.problem.bind(py).hash()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("{}.table()", self.problem.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Object<'py>, Bound<'py, PyTuple>) {
        (self.recipe.bind(py).clone(), PyTuple::empty(py))
    }
}
