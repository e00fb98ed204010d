//! Boards as diagrams for a terminal, and as SVG pictures.

mod diagrams;
mod heat;
mod layers;
mod sheet;
mod svg;
mod text;

use chessqueens::{Cell, Problem, Shape};

pub use diagrams::Diagrams;
pub use heat::{print_heat_picture, print_heat_text};
pub use sheet::Sheet;

pub fn fits_as_text(shape: &Shape) -> bool {
    fits(shape, 64, 20_000)
}

pub fn fits_as_picture(shape: &Shape) -> bool {
    fits(shape, 256, 100_000)
}

fn fits(shape: &Shape, longest_side: usize, cells: u64) -> bool {
    shape.cell_count() <= cells && shape.sides().iter().all(|&side| side <= longest_side)
}

/// What a cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    Blocked,
    Queen,
    Given,
}

impl Mark {
    fn of(cell: Cell, problem: &Problem, placement: &[Cell]) -> Self {
        let marks = [
            (problem.given(), Self::Given),
            (placement, Self::Queen),
            (problem.blocked(), Self::Blocked),
        ];
        let found = marks.into_iter().find(|(cells, _)| cells.binary_search(&cell).is_ok());
        found.map_or(Self::Empty, |(_, mark)| mark)
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Empty => ".",
            Self::Blocked => "#",
            Self::Queen => "Q",
            Self::Given => "[Q]",
        }
    }
}
