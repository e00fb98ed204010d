//! What the parsers share: the options, the board as far as it is known, and the cells found.

use std::{fmt::Display, sync::LazyLock};

use super::{
    Reader,
    error::{Mistake, Parsed},
};
use crate::{Base, Cell, Problem, Shape};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Position,
    Solutions,
}

/// What a table's header row says of the last two numbers of each cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Header {
    RowFirst,
    ColumnFirst,
    /// `x,y`, which does not say which is the row.
    Axes,
    /// It speaks of ranks or files, which do not count as rows and columns do.
    Chess,
}

pub(super) struct Context {
    pub options: Reader,
    pub purpose: Purpose,
    /// `None` until an option or the text gives it.
    pub known_shape: Option<Shape>,
    pub header: Option<Header>,
    /// The base that the last column list to show one had.
    pub list_base: Option<Base>,
    pub remarks: Vec<String>,
    topics: Vec<&'static str>,
}

impl Context {
    pub fn new(options: &Reader, purpose: Purpose) -> Self {
        Self {
            options: options.clone(),
            purpose,
            known_shape: options.shape.clone(),
            header: None,
            list_base: None,
            remarks: Vec::new(),
            topics: Vec::new(),
        }
    }

    /// The board; the chessboard while nothing says otherwise.
    pub fn shape(&self) -> &Shape {
        static CHESSBOARD: LazyLock<Shape> = LazyLock::new(Shape::chessboard);
        self.known_shape.as_ref().unwrap_or_else(|| &CHESSBOARD)
    }

    /// The rows in a layer of the board, if that is known.
    pub fn known_rows(&self) -> Option<usize> {
        self.known_shape.as_ref().map(|shape| shape.sides()[shape.dimensions() - 2])
    }

    /// Takes the board from `what`, which starts at `part`, or checks that they agree.
    pub fn state_shape(&mut self, part: &str, what: &str, sides: &[usize]) -> Parsed<()> {
        if self.known_shape.as_ref().is_some_and(|known| known.sides() == sides) {
            return Ok(());
        }
        let stated = Shape::new(sides)
            .map_err(|error| Mistake::new(part, format!("gives no board: {error}")))?;
        match &self.known_shape {
            Some(known) => Err(Mistake::new(
                part,
                format!("starts {what} for a {stated} board: expected {known}, which the board is"),
            )),
            None => {
                self.known_shape = Some(stated);
                Ok(())
            }
        }
    }

    /// The rows and columns, for a notation that needs a flat board.
    pub fn require_flat(&self, part: &str, notation: &str) -> Parsed<(usize, usize)> {
        self.shape().flat().ok_or_else(|| self.absent(part, notation, "in two dimensions"))
    }

    pub fn is_chessboard(&self) -> bool {
        self.shape().sides() == [8, 8]
    }

    pub fn require_chessboard(&self, part: &str, notation: &str) -> Parsed<()> {
        if self.is_chessboard() { Ok(()) } else { Err(self.absent(part, notation, "on 8x8")) }
    }

    fn absent(&self, part: &str, notation: &str, place: &str) -> Mistake {
        let shape = self.shape();
        let complaint =
            format!("is read as {notation}, which exists only {place}, and the board is {shape}");
        Mistake::new(part.trim(), complaint).with_advice("expected coordinates or a grid")
    }

    /// Makes a remark unless one was made on `topic`, so that a long stream gives few.
    pub fn remark_once(&mut self, topic: &'static str, remark: impl FnOnce() -> String) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.remarks.push(remark());
        }
    }

    /// The mistake of naming a cell that the board lacks.
    pub fn off_board(&self, part: &str, expected: impl Display) -> Mistake {
        Mistake::new(part, format!("is not on the {} board: expected {expected}", self.shape()))
    }
}

/// The cells of one position or solution, as they are written.
#[derive(Default)]
pub(super) struct Placed {
    pub queens: Vec<Cell>,
    pub blocked: Vec<Cell>,
    /// The first cell off the board. It spoils a position, but only makes a solution invalid.
    pub off_board: Option<Mistake>,
}

impl Placed {
    /// Adds the queen that `part` names; `None` if it is off the board.
    #[inline]
    pub fn add(
        &mut self,
        part: &str,
        queen: Option<Cell>,
        off_board: impl FnOnce() -> Mistake,
    ) -> Parsed<()> {
        match queen {
            Some(queen) => self.queens.push(queen),
            None => drop(self.off_board.get_or_insert_with(off_board)),
        }
        self.check_size(part)
    }

    #[inline]
    pub fn check_size(&self, part: &str) -> Parsed<()> {
        check_cell_count(part, self.queens.len() + self.blocked.len())
    }
}

#[inline]
pub(super) fn check_cell_count(part: &str, count: usize) -> Parsed<()> {
    let limit = Problem::MAX_QUEENS;
    if count as u64 > limit {
        return Err(Mistake::new(
            part,
            format!("is past the limit of {limit} queens and blocked cells"),
        ));
    }
    Ok(())
}

/// Takes each position or solution in a text, with a slice that starts where it does.
pub(super) type Sink<'s> = dyn FnMut(&str, Placed) -> Parsed<()> + 's;
