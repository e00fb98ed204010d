//! A hint as a heat map: the more completions use a cell, the deeper its colour.

use std::io;

use anstyle::Ansi256Color;
use chessqueens::{Base, Cell, Hint, Problem};

use super::{
    Mark,
    layers::Layers,
    svg::{self, Look},
    text::Typesetter,
};
use crate::console::{Console, counted};

/// From dead to most used: a terminal's colour and a picture's.
const SCALE: [(u8, &str); 7] = [
    (255, "#f7f7f7"),
    (195, "#dcecf7"),
    (153, "#b3d4ec"),
    (117, "#82b8de"),
    (75, "#4f97cb"),
    (26, "#2a6db0"),
    (18, "#123f7d"),
];

/// From this step of the scale on, numbers are white.
const FIRST_DEEP: usize = 5;

struct Heat<'a> {
    problem: &'a Problem,
    hint: &'a Hint,
    /// Given queens are left out, or they would always be the hottest.
    highest: u128,
}

impl<'a> Heat<'a> {
    fn new(problem: &'a Problem, hint: &'a Hint) -> Self {
        let open =
            problem.shape().cells().filter(|&cell| Mark::of(cell, problem, &[]) == Mark::Empty);
        Self { problem, hint, highest: open.map(|cell| hint.count_using(cell)).fold(1, u128::max) }
    }

    /// The cell's mark, its count, and its step on the scale.
    fn at(&self, cell: Cell) -> (Mark, u128, usize) {
        let (mark, uses) = (Mark::of(cell, self.problem, &[]), self.hint.count_using(cell));
        let step = (uses * (SCALE.len() as u128 - 1)).div_ceil(self.highest) as usize;
        (mark, uses, if mark == Mark::Empty { step } else { 0 })
    }
}

pub fn print_heat_text(
    problem: &Problem,
    hint: &Hint,
    base: Base,
    console: &Console,
) -> io::Result<()> {
    let heat = Heat::new(problem, hint);
    let cell_width = heat.highest.to_string().len() + 2;
    Typesetter::new(Layers::new(problem.shape(), base), cell_width, console).print_layers(
        None,
        |cell, _| {
            let (mark, uses, step) = heat.at(cell);
            let text = if step == 0 { mark.symbol().to_owned() } else { uses.to_string() };
            let (black, white) = (Ansi256Color(16), Ansi256Color(231));
            (text, if step < FIRST_DEEP { black } else { white }.on(Ansi256Color(SCALE[step].0)))
        },
    )
}

pub fn print_heat_picture(
    problem: &Problem,
    hint: &Hint,
    base: Base,
    console: &Console,
) -> io::Result<()> {
    let heat = Heat::new(problem, hint);
    let title = counted(hint.solutions(), "completion");
    svg::print_page(console, &Layers::new(problem.shape(), base), &[title], |_, cell| {
        let (mark, uses, step) = heat.at(cell);
        Look {
            mark,
            heat: Some((SCALE[step].1, uses, if step < FIRST_DEEP { "black" } else { "white" })),
        }
    })
}
