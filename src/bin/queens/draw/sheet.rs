//! The `svg` format: solutions on one page, whose size must be known before any is drawn.

use std::io;

use chessqueens::{Base, Cell, Problem};

use super::{
    Mark,
    layers::Layers,
    svg::{self, Look},
};
use crate::{console::Console, failure::Failure};

const MOST_SOLUTIONS: u64 = 1000;
const MOST_CELLS: u64 = 1_000_000;

pub struct Sheet<'a> {
    problem: &'a Problem,
    base: Base,
    console: &'a Console,
    placements: Vec<Vec<Cell>>,
}

impl<'a> Sheet<'a> {
    pub fn new(problem: &'a Problem, base: Base, console: &'a Console) -> Self {
        Self { problem, base, console, placements: Vec::new() }
    }

    pub fn add(&mut self, placement: &[Cell]) -> Result<(), Failure> {
        let room = MOST_SOLUTIONS.min(MOST_CELLS / self.problem.shape().cell_count());
        if self.placements.len() as u64 == room {
            let cause = format!(
                "a picture holds {room} of these solutions and there are more: add --limit {room} or less"
            );
            return Err(Failure::Refused(cause));
        }
        self.placements.push(placement.to_vec());
        Ok(())
    }

    pub fn print(self) -> io::Result<()> {
        let titles: Vec<String> = match self.placements.len() {
            0 => return Ok(()),
            1 => vec![String::new()],
            many => (1..=many).map(|number| format!("solution {number}")).collect(),
        };
        let look = |number: usize, cell| Look {
            mark: Mark::of(cell, self.problem, &self.placements[number]),
            heat: None,
        };
        svg::print_page(self.console, &Layers::new(self.problem.shape(), self.base), &titles, look)
    }
}
