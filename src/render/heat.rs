//! A hint as a heat map: the more completions use a cell, the deeper its colour.

use anstyle::Ansi256Color;

use super::{
    mark::{self, Mark},
    text::Typesetter,
};
use crate::{Cell, Hint, Problem};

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

pub(super) struct Heat<'a> {
    problem: &'a Problem,
    pub hint: &'a Hint,
    /// Given queens are left out, or they would always be the hottest.
    highest: u128,
}

impl<'a> Heat<'a> {
    pub fn new(problem: &'a Problem, hint: &'a Hint) -> Self {
        let open = mark::open(problem, problem.shape().cells());
        Self { problem, hint, highest: open.map(|cell| hint.count_using(cell)).fold(1, u128::max) }
    }

    /// The cell's step on the scale.
    fn step(&self, cell: Cell) -> usize {
        if Mark::of(cell, self.problem, &[]) != Mark::Empty {
            return 0;
        }
        // The largest counts are scaled down, so that the product fits.
        let scale = if self.highest > u128::MAX / 8 { 8 } else { 1 };
        let [uses, highest] =
            [self.hint.count_using(cell), self.highest].map(|n| n.div_ceil(scale));
        (uses * (SCALE.len() as u128 - 1)).div_ceil(highest) as usize
    }

    /// In a picture: the cell's colour, and that of the number on it.
    pub fn colours(&self, cell: Cell) -> (&'static str, &'static str) {
        let step = self.step(cell);
        (SCALE[step].1, if step < FIRST_DEEP { "black" } else { "white" })
    }

    pub fn table(&self, mut typesetter: Typesetter) -> String {
        typesetter.cell_width = self.highest.to_string().len() + 2;
        typesetter.layers(None, |cell, _| {
            let step = self.step(cell);
            let text = match step {
                0 => Mark::of(cell, self.problem, &[]).symbol().to_owned(),
                _ => self.hint.count_using(cell).to_string(),
            };
            let (black, white) = (Ansi256Color(16), Ansi256Color(231));
            (text, if step < FIRST_DEEP { black } else { white }.on(Ansi256Color(SCALE[step].0)))
        })
    }
}
