//! Queens with exactly one completion.

use pyo3::{prelude::*, types::PyType};

use crate::board::Board;

/// What `Problem.puzzle` made: queens with exactly one completion, none of which can be spared.
///
///     >>> puzzle = Problem().puzzle(seed=1850)
///     >>> list(completions(puzzle.clues)) == [puzzle.solution]
///     True
#[pyclass(module = "chessqueens", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// The queens to show.
    #[pyo3(get)]
    pub clues: Board,
    /// Their one completion, the clues included.
    #[pyo3(get)]
    pub solution: Board,
}

#[pymethods]
impl Puzzle {
    #[new]
    fn py_new(clues: &Board, solution: &Board) -> Self {
        Self { clues: clues.clone(), solution: solution.clone() }
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (clues, solution) = (self.clues.__repr__(py)?, self.solution.__repr__(py)?);
        Ok(format!("Puzzle(clues={clues}, solution={solution})"))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.clues._repr_svg_()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Board, Board)) {
        (py.get_type::<Self>(), (self.clues.clone(), self.solution.clone()))
    }
}
