//! The most queens that fit.

use pyo3::{prelude::*, types::PyType};

use crate::{
    arguments::{Object, natural},
    board::Board,
};

/// What `Problem.max` found: its best placement, and how many queens could fit at most.
///
///     >>> most = Problem("4x4x4").max()
///     >>> len(most.board), most.upper_bound, most.is_proved
///     (7, 7, True)
#[pyclass(module = "chessqueens", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Maximum {
    /// The largest placement found, the given queens included.
    #[pyo3(get)]
    pub board: Board,
    /// It is proved that no more queens than this fit.
    #[pyo3(get)]
    pub upper_bound: u64,
}

#[pymethods]
impl Maximum {
    #[new]
    fn py_new(board: &Board, upper_bound: &Object) -> PyResult<Self> {
        Ok(Self { board: board.clone(), upper_bound: natural(upper_bound, "the bound")? })
    }

    /// Whether the placement reaches the bound, and so is a largest one.
    #[getter]
    pub fn is_proved(&self) -> bool {
        self.board.cells.len() as u64 == self.upper_bound
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Maximum({}, upper_bound={})", self.board.__repr__(py)?, self.upper_bound))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.board._repr_svg_()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Board, u64)) {
        (py.get_type::<Self>(), (self.board.clone(), self.upper_bound))
    }
}
