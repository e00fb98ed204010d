//! The table of a small problem.

use std::sync::Arc;

use chessqueens::{CName, Cell, OwnedTable, Shape};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    arguments::{Object, value_error},
    board::Board,
    completions::{Completions, Lookup, Question},
    job::Job,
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
    table: Arc<OwnedTable>,
    shape: Arc<Shape>,
    cells: Arc<[Cell]>,
}

impl Table {
    pub fn new(table: OwnedTable, problem: Object, recipe: Object) -> Self {
        let shape = Arc::new(table.problem().shape().clone());
        let (problem, recipe, cells) = (problem.unbind(), recipe.unbind(), shape.cells().collect());
        Self { problem, recipe, table: table.into(), shape, cells }
    }

    fn look_up(this: &Bound<Self>, queens: &Object, question: Question) -> PyResult<Completions> {
        /// A lookup in a smaller table is over before another thread could use the GIL.
        const LARGE: usize = 1 << 20;
        let Self { table, shape, cells, .. } = this.get();
        let queens = Board::of(queens, shape)?.cells;
        let lookup = Lookup {
            owner: this.clone().into_any().unbind(),
            table: Arc::clone(table),
            shape: Arc::clone(shape),
            cells: Arc::clone(cells),
            queens: queens.iter().map(|queen| queen.index() as usize).collect(),
        };
        let ask = || Completions::in_table(lookup, question);
        Ok(if table.size() < LARGE { ask() } else { this.py().detach(ask) })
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
        self.table.size()
    }

    /// The table as one Rust expression, of the type `chessqueens::Table`.
    fn to_rust(&self, py: Python) -> PyResult<String> {
        let table = Arc::clone(&self.table);
        Job::plain().run(py, move |_| Ok(table.to_rust()))
    }

    /// The table as a stand-alone header for C99 or C++, whose names start with `name`.
    ///
    ///     >>> "six_count" in Problem(6).table().to_c("six")
    ///     True
    fn to_c(&self, py: Python, name: &str) -> PyResult<String> {
        let (table, name) = (Arc::clone(&self.table), name.parse::<CName>().map_err(value_error)?);
        Job::plain().run(py, move |_| Ok(table.to_c(&name)))
    }

    fn __len__(&self) -> usize {
        self.table.completions(&[]).len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let all = Self::completions(this, &PyTuple::empty(this.py()))?;
        Ok(Bound::new(this.py(), all)?.try_iter()?.into_any())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.table.problem() == other.table.problem()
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
