//! Prints placements in the format asked for, or in a compact one if they are too large to draw.

use std::{io::Write, ops::ControlFlow};

use chessqueens::{
    Base, Cell, Error, Problem,
    notation::{self, Writer},
    render::{Diagrams, Renderer, Subject},
};
use clap::ValueEnum;

use crate::{console::Console, failure::Failure, supervise::WindingUp};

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
    Diagrams(Diagrams<'a>, &'a Console),
    /// A picture's size must be known before any solution is drawn.
    Picture(Renderer<'a>, Vec<Vec<Cell>>, &'a Console),
}

impl<'a> Printer<'a> {
    pub fn new(
        problem: &'a Problem,
        format: Format,
        base: Base,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        Self::numbering_from(1, problem, format, base, console)
    }

    /// A printer whose first diagram has this `number`.
    pub fn numbering_from(
        number: u128,
        problem: &'a Problem,
        format: Format,
        base: Base,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let renderer = console.renderer(problem, base);
        let text = |format| Writer::new(console, problem, format, base).map(Self::Text);
        let compact = || {
            let (format, name) = match problem.shape().sides() {
                [_, _] => (notation::Format::Columns, "columns"),
                _ => (notation::Format::Json, "json"),
            };
            remark_too_large(problem, name, console);
            text(format)
        };
        Ok(match format {
            Format::Board => match renderer.diagrams(number) {
                Ok(diagrams) => Self::Diagrams(diagrams, console),
                Err(_) => compact()?,
            },
            Format::Svg if renderer.svg_capacity() == 0 => compact()?,
            Format::Svg => Self::Picture(renderer, Vec::new(), console),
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
            Self::Text(writer) => writer.write(placement)?,
            Self::Diagrams(diagrams, console) => write!(console, "{}", diagrams.add(placement)?)?,
            Self::Picture(renderer, held, _) if held.len() == renderer.svg_capacity() => {
                let room = held.len();
                return Err(Failure::Refused(format!(
                    "a picture holds {room} of these solutions and there are more: add --limit {room} or less"
                )));
            }
            Self::Picture(_, held, _) => held.push(placement.to_vec()),
        }
        Ok(())
    }

    /// Prints what was held back to go beside a later placement.
    pub fn finish(self) -> Result<(), Failure> {
        let _winding_up = WindingUp::begin();
        match self {
            Self::Diagrams(diagrams, mut console) => write!(console, "{}", diagrams.finish())?,
            Self::Picture(renderer, held, mut console) if !held.is_empty() => {
                write!(console, "{}", renderer.svg(Subject::Solutions(&held))?)?;
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn remark_too_large(problem: &Problem, format: &str, console: &Console) {
    let shape = problem.shape();
    console.remark(&format!("the {shape} board is too large to draw; printing --format {format}"));
}

/// A visitor of the library's listings.
pub type Visit<'a> = &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>;

/// Runs `list` with a visitor that may fail. Its failure ends the listing, and is the outer error.
pub fn try_listing(
    list: impl FnOnce(Visit) -> Result<u128, Error>,
    mut visit: impl FnMut(&[Cell]) -> Result<(), Failure>,
) -> Result<Result<u128, Error>, Failure> {
    let mut outcome = Ok(());
    let listed = list(&mut |placement| {
        outcome = visit(placement);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome.map(|()| listed)
}
