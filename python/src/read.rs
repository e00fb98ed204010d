//! Positions and solutions from text, in any notation.

use std::sync::Arc;

use chessqueens::{
    Fault,
    notation::{Notation, Reader},
};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyString},
};

use crate::{
    arguments::{self, Object, Optional, choice, natural, type_error, value_error},
    board::Board,
    job::{Job, warn},
    problem::Problem,
    text::{self, MARKS},
};

/// The `Problem` that a text states: its board, given queens and blocked cells.
///
/// `text` is a `str`, or a file's `bytes` in UTF-8 or UTF-16. The notation is recognised where only
/// one reading fits; otherwise the `ValueError` names the argument that settles it. What was
/// skipped or assumed is a `QueensWarning`.
///
/// - `shape`: the board, if the text does not give it; otherwise 8x8.
/// - `queens`: how many a solution has.
/// - `notation`: squares, codes, pairs, columns, grid, fen, mask, json or csplib.
/// - `base`: 0 or 1, what coordinates and columns count from.
/// - `star`, `cross`: what `*` and `x` are in a grid: queen, empty or blocked.
///
/// For example:
///
///     >>> read_position(".Q..\n....\n..#.\n....")
///     Problem((4, 4), given='b4', blocked='c2')
///     >>> read_position("25 35", notation="codes").given
///     ((3, 3), (4, 1))
#[pyfunction]
#[pyo3(signature = (
    text, /, *, shape=None, queens=None, notation=None, base=None, star=None, cross=None
))]
pub fn read_position(
    text: &Object,
    shape: Optional,
    queens: Optional,
    notation: Option<&str>,
    base: Optional,
    star: Option<&str>,
    cross: Option<&str>,
) -> PyResult<Problem> {
    let reader = reader(shape, queens, notation, base, star, cross)?;
    Ok(text::position(text.py(), reader, bytes(text)?)?.into())
}

/// The `Board`s that a solver printed, among its titles and statistics, with any repeats.
///
/// The arguments are those of `read_position`. A damaged solution is a `ValueError`; whether the
/// others are right is for `Problem.check`.
///
///     >>> [str(board) for board in read_solutions("[1, 3, 0, 2]\n[2, 0, 3, 1]", shape=4)]
///     ['a2 b4 c1 d3', 'a3 b1 c4 d2']
#[pyfunction]
#[pyo3(signature = (
    text, /, *, shape=None, queens=None, notation=None, base=None, star=None, cross=None
))]
pub fn read_solutions(
    text: &Object,
    shape: Optional,
    queens: Optional,
    notation: Option<&str>,
    base: Optional,
    star: Option<&str>,
    cross: Option<&str>,
) -> PyResult<Vec<Board>> {
    let (py, reader) = (text.py(), reader(shape, queens, notation, base, star, cross)?);
    // Its control tells a long reading that nobody waits for it any more.
    let job = Job::plain();
    let control = job.control.clone();
    let read = text::read(py, bytes(text)?, move |text| boards(&reader, text, &control))?;
    let (boards, remarks) = read.map_err(value_error)?;
    warn(py, remarks)?;
    Ok(boards)
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The boards in `text`, and the remarks on it.
fn boards(
    reader: &Reader,
    text: &[u8],
    control: &chessqueens::Control,
) -> Result<(Vec<Board>, Vec<String>), Failure> {
    let mut candidates = reader.read_solutions(text)?;
    let (shape, mut boards) = (Arc::new(candidates.shape().clone()), Vec::new());
    while let Some(candidate) = candidates.next().transpose()? {
        control.check()?;
        let mut cells = candidate.queens?;
        cells.sort_unstable();
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            let fault = candidates.describe(Fault::Repeated(pair[0]));
            return Err(format!("line {}: {fault}", candidate.line).into());
        }
        boards.push(Board::new(&shape, cells));
    }
    let (mut remarks, found) = (candidates.take_remarks(), boards.len() as u128);
    remarks.extend(candidates.stated_total().filter(|total| total.count != found).map(|total| {
        format!("line {} states a total of {}, but the text lists {found}", total.line, total.count)
    }));
    Ok((boards, remarks))
}

fn bytes<'a>(text: &'a Object) -> PyResult<&'a [u8]> {
    match (text.cast::<PyString>(), text.cast::<PyBytes>()) {
        (Ok(text), _) => Ok(text.to_str()?.as_bytes()),
        (_, Ok(bytes)) => Ok(bytes.as_bytes()),
        _ => Err(type_error(text, "the text must be str or bytes")),
    }
}

fn reader(
    shape: Optional,
    queens: Optional,
    notation: Option<&str>,
    base: Optional,
    star: Option<&str>,
    cross: Option<&str>,
) -> PyResult<Reader> {
    let mut reader = text::reader();
    if shape.is_some() {
        reader = reader.with_shape(arguments::shape(shape)?);
    }
    if let Some(queens) = queens {
        reader = reader.with_queens(natural(queens, "the number of queens")?);
    }
    if let Some(name) = notation {
        let notations = Vec::from_iter(Notation::ALL.iter().map(|&it| (it.name(), it)));
        reader = reader.with_notation(choice(name, "the notation", &notations)?);
    }
    if let Some(base) = base {
        reader = reader.with_base(arguments::base(base)?);
    }
    if let Some(name) = star {
        reader = reader.with_star(choice(name, "star", &MARKS)?);
    }
    if let Some(name) = cross {
        reader = reader.with_cross(choice(name, "cross", &MARKS)?);
    }
    Ok(reader)
}
