use crate::{Cell, Problem};

/// What a cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Blocked,
    Queen,
    Given,
}

impl Mark {
    pub fn of(cell: Cell, problem: &Problem, placement: &[Cell]) -> Self {
        let marks = [
            (problem.given(), Self::Given),
            (placement, Self::Queen),
            (problem.blocked(), Self::Blocked),
        ];
        let found = marks.into_iter().find(|(cells, _)| cells.binary_search(&cell).is_ok());
        found.map_or(Self::Empty, |(_, mark)| mark)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Empty => ".",
            Self::Blocked => "#",
            Self::Queen => "Q",
            Self::Given => "[Q]",
        }
    }
}

/// Those of `cells` that the problem itself does not settle, by giving or blocking them.
pub(super) fn open(
    problem: &Problem,
    cells: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = Cell> {
    cells.filter(|&cell| Mark::of(cell, problem, &[]) == Mark::Empty)
}
