//! What the forms share: the options, what the text has settled so far, and the cells found.

use std::{fmt::Display, sync::LazyLock};

use super::{error::*, header::Header, options::*, tally::Tally};
use crate::{Base, Cell, Problem, Shape, notation::write::Dialect};

#[derive(Default)]
pub struct Context {
    /// Its shape is `None` until an option or the text gives it.
    pub options: Reader,
    /// Whether one position is read, and not a stream of solutions.
    pub is_position: bool,
    pub header: Option<Header>,
    /// The letters of what comes before each solution on its line.
    pub label: String,
    /// The base that the last placement to show one had.
    pub shown_base: Option<Base>,
    pub dialect: Dialect,
    pub tally: Tally,
    /// The address of a total in the JSON that is being read, and its value.
    pub member_total: Option<(usize, u128)>,
    pub remarks: Vec<String>,
    topics: Vec<&'static str>,
    pub skipped_lines: u64,
}

impl Context {
    pub fn new(options: &Reader, is_position: bool) -> Self {
        Self { options: options.clone(), is_position, ..Self::default() }
    }

    /// The board; the chessboard while nothing says otherwise.
    pub fn shape(&self) -> &Shape {
        static CHESSBOARD: LazyLock<Shape> = LazyLock::new(Shape::chessboard);
        self.options.shape.as_ref().unwrap_or_else(|| &CHESSBOARD)
    }

    /// The rows and columns in a layer of the board, if they are known.
    pub fn known_size(&self) -> Option<[usize; 2]> {
        self.options.shape.as_ref()?.sides().last_chunk().copied()
    }

    pub fn known_rows(&self) -> Option<usize> {
        self.known_size().map(|[rows, _]| rows)
    }

    /// The header, if the rows below it have fields to skip.
    pub fn table(&self) -> Option<&Header> {
        self.header.as_ref().filter(|header| !header.kept.is_empty())
    }

    pub fn is_chessboard(&self) -> bool {
        self.shape().sides() == [8, 8]
    }

    /// The number of queens in a solution.
    pub fn queens(&self) -> u64 {
        self.options.queens.unwrap_or_else(|| self.shape().capacity())
    }

    /// Takes the board from `what`, which starts at `part`, or checks that they agree.
    pub fn state_shape(&mut self, part: &str, what: &str, sides: &[usize]) -> Parsed<()> {
        if self.options.shape.as_ref().is_some_and(|known| known.sides() == sides) {
            return Ok(());
        }
        let stated = Shape::new(sides)
            .map_err(|error| Mistake::new(part, format!("gives no board: {error}")))?;
        match self.options.shape.get_or_insert_with(|| stated.clone()) {
            known if *known == stated => Ok(()),
            known => refuse!(part, "starts {what} for a {stated} board: expected the {known} one"),
        }
    }

    /// The rows and columns, for a notation that needs a flat board.
    pub fn require_flat(&self, part: &str, notation: &str) -> Parsed<(usize, usize)> {
        self.shape().flat().ok_or_else(|| self.absent(part, notation, "in two dimensions"))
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

    /// What numbers count from, as far as is known.
    pub fn base(&self) -> Base {
        self.options.base.or(self.shown_base).unwrap_or_default()
    }

    /// What a placement counts from, given the base that it `shows`: 0 if it has a 0, and 1 if it
    /// is full and reaches the board's side. Any other goes with those before it.
    pub fn settle_base(&mut self, shows: Option<Base>, may_change: bool) -> Base {
        let (earlier, is_open) = (self.shown_base, may_change || self.shown_base.is_none());
        if self.options.base.is_none() && shows.is_some() && shows != earlier && is_open {
            self.shown_base = shows;
            let remark = match earlier {
                None if shows == Some(Base::Zero) => return Base::Zero,
                None => "a full placement with no 0 that reaches the side is read as 1-based",
                Some(_) => "some column lists count from 0 and some from 1",
            };
            let setting = self.options.name(Setting::Base(Base::One));
            self.remark_once(remark, || format!("{remark}; {setting} holds all to that base"));
        }
        self.base()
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
pub struct Placed {
    pub queens: Vec<Cell>,
    pub blocked: Vec<Cell>,
    /// The first cell off the board. It spoils a position, but only makes a solution invalid.
    pub off_board: Option<Mistake>,
}

impl Placed {
    /// Adds the queen that `part` names, or notes that it is off the board.
    #[inline]
    pub fn add(
        &mut self,
        part: &str,
        queen: Option<Cell>,
        off: impl Fn() -> Mistake,
    ) -> Parsed<()> {
        match queen {
            Some(queen) => self.queens.push(queen),
            None => drop(self.off_board.get_or_insert_with(off)),
        }
        self.check_size(part)
    }

    #[inline]
    pub fn check_size(&self, part: &str) -> Parsed<()> {
        check_cell_count(part, self.queens.len() + self.blocked.len())
    }

    pub fn on_board(self) -> Parsed<Self> {
        self.off_board.clone().map_or(Ok(self), Err)
    }
}

#[inline]
pub fn check_cell_count(part: &str, count: usize) -> Parsed<()> {
    if count as u64 > Problem::MAX_QUEENS {
        return Err(Mistake::past_limit(part, Problem::MAX_QUEENS, "queens and blocked cells"));
    }
    Ok(())
}

/// Takes the outcome of each position or solution in a text, with a slice that starts where it does.
pub type Sink<'s> = dyn FnMut(&str, Parsed<Placed>) -> Parsed<()> + 's;
