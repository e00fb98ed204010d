//! Prints placements in the format asked for, or in a compact one if they are too large to draw.

use chessqueens::{
    Base, Cell, Error, Problem, Shape,
    notation::{self, Writer},
};
use clap::ValueEnum;

use crate::{
    console::Console,
    draw::{self, Diagrams, Sheet},
    failure::Failure,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Labelled diagrams, with the given queens in brackets
    Board,
    /// Rows of Q, . and #
    Grid,
    /// a3 b1 c4 d2
    Squares,
    /// Contest codes: a1 is 0 and h8 is 63
    Codes,
    /// The queen's column in each row, from the top
    Columns,
    /// The first field of a FEN record
    Fen,
    /// The 64-bit occupancy mask, in hexadecimal
    Mask,
    /// An object a line
    Json,
    /// A picture
    Svg,
}

pub enum Printer<'a> {
    Text(Writer<'a, &'a Console>),
    Diagrams(Diagrams<'a>),
    Sheet(Sheet<'a>),
}

impl<'a> Printer<'a> {
    pub fn new(
        problem: &'a Problem,
        format: Format,
        base: Base,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let shape = problem.shape();
        let text = |format| Writer::new(console, problem, format, base).map(Self::Text);
        let compact = || {
            let (format, name) = compact_format(shape);
            console.remark(&format!(
                "the {shape} board is too large to draw; printing --format {name}"
            ));
            text(format)
        };
        Ok(match format {
            Format::Board if draw::fits_as_text(shape) => {
                Self::Diagrams(Diagrams::new(problem, base, console))
            }
            Format::Svg if draw::fits_as_picture(shape) => {
                Self::Sheet(Sheet::new(problem, base, console))
            }
            Format::Board | Format::Svg => compact()?,
            Format::Grid => match text(notation::Format::Grid) {
                Err(Error::PastLimit(_)) => compact()?,
                grid => grid?,
            },
            Format::Squares => text(notation::Format::Squares)?,
            Format::Codes => text(notation::Format::Codes)?,
            Format::Columns => text(notation::Format::Columns)?,
            Format::Fen => text(notation::Format::Fen)?,
            Format::Mask => text(notation::Format::Mask)?,
            Format::Json => text(notation::Format::Json)?,
        })
    }

    pub fn print(&mut self, placement: &[Cell]) -> Result<(), Failure> {
        match self {
            Self::Text(writer) => Ok(writer.write(placement)?),
            Self::Diagrams(diagrams) => Ok(diagrams.add(placement)?),
            Self::Sheet(sheet) => sheet.add(placement),
        }
    }

    /// Prints what was held back to go beside a later placement.
    pub fn finish(self) -> Result<(), Failure> {
        match self {
            Self::Text(_) => Ok(()),
            Self::Diagrams(mut diagrams) => Ok(diagrams.print_waiting()?),
            Self::Sheet(sheet) => Ok(sheet.print()?),
        }
    }
}

fn compact_format(shape: &Shape) -> (notation::Format, &'static str) {
    match shape.sides() {
        [_, _] => (notation::Format::Columns, "columns"),
        _ => (notation::Format::Json, "json"),
    }
}

/// The cells' names on one line: file by file on a flat board, as the `squares` format has them.
pub fn names(shape: &Shape, base: Base, cells: impl IntoIterator<Item = Cell>) -> String {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    if let &[_, columns] = shape.sides() {
        cells.sort_by_key(|&cell| (cell.index() % columns as u64, std::cmp::Reverse(cell)));
    }
    cells.iter().map(|&cell| shape.name(cell, base)).collect::<Vec<_>>().join(" ")
}
