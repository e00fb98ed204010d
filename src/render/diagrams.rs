use std::{fmt, mem};

use anstyle::{Ansi256Color, Style};

use super::{
    mark::Mark,
    text::{Panel, Typesetter},
};
use crate::{Cell, Error, Problem, notation::check_order};

/// On a wider board the next solution may be long in coming, so none waits for a neighbour.
const WIDEST_TO_PAIR: usize = 16;

/// Draws solutions as they come, from [`Renderer::diagrams`](super::Renderer::diagrams).
pub struct Diagrams<'a> {
    problem: &'a Problem,
    typesetter: Typesetter,
    waiting: Vec<Panel>,
    /// The number in the next title.
    number: u128,
}

impl<'a> Diagrams<'a> {
    pub(super) fn new(problem: &'a Problem, typesetter: Typesetter, number: u128) -> Self {
        Self { problem, typesetter, waiting: Vec::new(), number }
    }

    /// Takes the next solution, and gives the lines that are now complete: none, if it waits for
    /// another to stand beside it.
    ///
    /// # Errors
    ///
    /// If the cells are not the board's, in reading order.
    pub fn add(&mut self, placement: &[Cell]) -> Result<String, Error> {
        check_order(self.problem.shape(), placement)?;
        let title = format!("solution {}", self.number);
        self.number = self.number.wrapping_add(1);
        let (board, paint) = (&self.typesetter.board, paint(self.problem, placement));
        if !board.is_flat() {
            return Ok(self.typesetter.layers(Some(&title), paint));
        }
        let panel = self.typesetter.panel(&title, &board.layers[0], paint);
        let is_wide = board.column_labels.len() > WIDEST_TO_PAIR;
        let room = if is_wide { 1 } else { self.typesetter.fitting(&panel) };
        self.waiting.push(panel);
        let ready = if self.waiting.len() >= room { mem::take(&mut self.waiting) } else { vec![] };
        Ok(self.typesetter.band(&ready))
    }

    /// The lines of the solutions that still wait.
    #[must_use]
    pub fn finish(mut self) -> String {
        self.typesetter.band(&self.waiting)
    }
}

impl fmt::Debug for Diagrams<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diagrams").field("number", &self.number).finish_non_exhaustive()
    }
}

/// Paints a placement on a chequered ground.
pub(super) fn paint(
    problem: &Problem,
    placement: &[Cell],
) -> impl Fn(Cell, bool) -> (String, Style) {
    move |cell, is_dark| {
        let mark = Mark::of(cell, problem, placement);
        (mark.symbol().to_owned(), style(mark, is_dark))
    }
}

fn style(mark: Mark, is_dark: bool) -> Style {
    let (tan, cream, black, red, grey) = (180, 223, 16, 124, 243);
    let square = Ansi256Color(if is_dark { tan } else { cream });
    match mark {
        Mark::Empty => Ansi256Color(grey).on(square),
        Mark::Blocked => Ansi256Color(black).on(Ansi256Color(grey)),
        Mark::Queen => Ansi256Color(black).on(square).bold(),
        Mark::Given => Ansi256Color(red).on(square).bold(),
    }
}
