//! Placements to text.

mod flat;
mod grid;

use std::io::{self, Write};

use crate::{Base, Board, Cell, Error, Problem, Shape};

/// A way to write a placement. All but [`Grid`](Self::Grid) take one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `Q`, `.` and `#`, the top one first, with a blank line between placements.
    Grid,
    /// Algebraic names, file by file: `a3 b1 c4 d2`. Flat boards only.
    Squares,
    /// Contest codes, ascending: `25 35`. 8×8 only.
    Codes,
    /// The queen's column in each row from the top, or `_`: `2 0 3 1`. Flat boards only.
    Columns,
    /// The first field of a FEN record: `2Q1/Q3/3Q/1Q2`. Flat boards only.
    Fen,
    /// The occupancy mask: `0x0000000802000000`. 8×8 only.
    Mask,
    /// An object: `{"board":[4,4],"queens":[[0,2],[1,0],[2,3],[3,1]]}`.
    Json,
}

/// Writes a problem's placements in one [`Format`], with one call to the sink for each.
///
/// ```
/// use chessqueens::{Base, Control, Problem, Shape, notation::{Format, Writer}};
///
/// let problem = Problem::new(Shape::chessboard());
/// let mut text = Vec::new();
/// let mut writer = Writer::new(&mut text, &problem, Format::Columns, Base::Zero)?;
/// writer.write(&problem.find(&Control::new())?.unwrap())?;
/// assert_eq!(text, b"0 4 7 5 2 6 1 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<'a, W> {
    sink: W,
    problem: &'a Problem,
    format: Format,
    base: Base,
    text: Vec<u8>,
    is_first: bool,
}

impl<'a, W: Write> Writer<'a, W> {
    /// A writer whose coordinates and column lists count from `base`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the format does not exist on the problem's board, and
    /// [`Error::PastLimit`] for a grid of more than 2^24 cells.
    pub fn new(sink: W, problem: &'a Problem, format: Format, base: Base) -> Result<Self, Error> {
        let shape = problem.shape();
        let refuse = |place| {
            let name = format!("{format:?}").to_lowercase();
            Err(Error::Invalid(format!(
                "the {name} format exists only {place}, and the board is {shape}"
            )))
        };
        match format {
            Format::Codes | Format::Mask if *shape != Shape::chessboard() => {
                return refuse("on 8x8");
            }
            Format::Squares | Format::Columns | Format::Fen if shape.flat().is_none() => {
                return refuse("in two dimensions");
            }
            Format::Grid => {
                Error::check_limit("the number of cells in the grid", shape.cell_count(), 1 << 24)?
            }
            _ => {}
        }
        Ok(Self { sink, problem, format, base, text: Vec::new(), is_first: true })
    }

    /// Writes `placement`, which is in reading order.
    ///
    /// # Errors
    ///
    /// If the sink fails. Also [`io::ErrorKind::InvalidInput`] if the cells are out of order or off
    /// the board, or if a column list would need two queens in one row.
    pub fn write(&mut self, placement: &[Cell]) -> io::Result<()> {
        let (shape, text) = (self.problem.shape(), &mut self.text);
        let is_on_board = placement.last().is_none_or(|last| last.index() < shape.cell_count());
        if !is_on_board || !placement.is_sorted_by(|earlier, later| earlier < later) {
            return Err(invalid("the cells are not the board's, in reading order"));
        }
        let board = || placement.iter().filter_map(|cell| cell.square()).collect::<Board>();
        text.clear();
        match self.format {
            Format::Grid => {
                text.extend((!self.is_first).then_some(b'\n'));
                grid::push(text, self.problem, placement, self.base);
            }
            Format::Squares => flat::push_squares(text, shape, placement),
            Format::Codes => push_list(text, b' ', board(), |text, square| {
                push_number(text, square.code().into())
            }),
            Format::Columns => flat::push_columns(text, shape, placement, self.base)?,
            Format::Fen => flat::push_fen(text, shape, placement),
            Format::Mask => write!(text, "{:#018x}", board().bits())?,
            Format::Json => push_json(text, shape, placement, self.base),
        }
        text.push(b'\n');
        self.is_first = false;
        self.sink.write_all(text)
    }
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}

fn push_json(text: &mut Vec<u8>, shape: &Shape, placement: &[Cell], base: Base) {
    let push_array = |text: &mut Vec<u8>, numbers: &[usize], offset: usize| {
        text.push(b'[');
        push_list(text, b',', numbers, |text, number| push_number(text, number + offset));
        text.push(b']');
    };
    text.extend(b"{\"board\":");
    push_array(text, shape.sides(), 0);
    if base == Base::One {
        text.extend(b",\"base\":1");
    }
    text.extend(b",\"queens\":[");
    push_list(text, b',', placement, |text, &queen| {
        push_array(text, &shape.point(queen)[..shape.dimensions()], base as usize);
    });
    text.extend(b"]}");
}

#[inline]
fn push_list<T>(
    text: &mut Vec<u8>,
    separator: u8,
    items: impl IntoIterator<Item = T>,
    mut push: impl FnMut(&mut Vec<u8>, T),
) {
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            text.push(separator);
        }
        push(text, item);
    }
}

#[inline]
fn push_number(text: &mut Vec<u8>, number: usize) {
    if number < 100 {
        // Listings are mostly such numbers, and a branch on their length would be a coin toss.
        let (tens, ones) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
        let is_short = number < 10;
        text.extend_from_slice(&[if is_short { ones } else { tens }, ones]);
        text.truncate(text.len() - usize::from(is_short));
    } else {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}
