//! The `board` format: solutions as labelled diagrams.

use std::io;

use anstyle::{Ansi256Color, Style};
use chessqueens::{Base, Cell, Problem};

use super::{
    Mark,
    layers::Layers,
    text::{Panel, Typesetter},
};
use crate::console::Console;

/// On a wider board the next solution may be long in coming, so none waits for a neighbour.
const WIDEST_TO_PAIR: usize = 16;

pub struct Diagrams<'a> {
    problem: &'a Problem,
    typesetter: Typesetter<'a>,
    waiting: Vec<Panel>,
    /// The number in the next title.
    pub number: u128,
}

impl<'a> Diagrams<'a> {
    pub fn new(problem: &'a Problem, base: Base, console: &'a Console) -> Self {
        let typesetter = Typesetter::new(Layers::new(problem.shape(), base), 3, console);
        Self { problem, typesetter, waiting: Vec::new(), number: 1 }
    }

    pub fn add(&mut self, placement: &[Cell]) -> io::Result<()> {
        let title = format!("solution {}", self.number);
        self.number += 1;
        let paint = |cell, is_dark| {
            let mark = Mark::of(cell, self.problem, placement);
            (mark.symbol().to_owned(), style(mark, is_dark))
        };
        let board = &self.typesetter.board;
        if !board.is_flat() {
            return self.typesetter.print_layers(Some(&title), paint);
        }
        let panel = self.typesetter.panel(&title, &board.layers[0], paint);
        let is_wide = board.column_labels.len() > WIDEST_TO_PAIR;
        let room = if is_wide { 1 } else { self.typesetter.fitting(&panel) };
        self.waiting.push(panel);
        if self.waiting.len() >= room { self.print_waiting() } else { Ok(()) }
    }

    pub fn print_waiting(&mut self) -> io::Result<()> {
        self.typesetter.print_band(&std::mem::take(&mut self.waiting))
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
