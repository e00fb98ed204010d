//! The native module of the Python package: bindings, and no solving, parsing or drawing.
//!
//! The doc comment of a class, function or method is its Python docstring.

mod arguments;
mod board;
mod cells;
mod check;
mod chessboard;
mod completions;
mod hint;
mod job;
mod lookup;
mod maximum;
mod problem;
mod puzzle;
mod read;
mod solutions;
mod table;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::Board,
        check::first_fault,
        chessboard::{completions, count_into, nearest},
        completions::Completions,
        hint::Hint,
        job::QueensWarning,
        maximum::Maximum,
        problem::Problem,
        puzzle::Puzzle,
        read::{read_position, read_solutions},
        table::Table,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
