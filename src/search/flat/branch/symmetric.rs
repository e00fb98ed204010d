//! A position that a rotation or reflection must keep: a cell and its images go together.

use super::position::{Branch, Line, Position, Spot, Weights};
use crate::{Cell, Shape, problem::group::Motion};

#[derive(Clone)]
pub(super) struct Symmetric<'a, P> {
    pub inner: P,
    pub shape: &'a Shape,
    pub motion: Motion,
}

impl<'a, P: Position> Symmetric<'a, P> {
    fn orbit(&self, spot: Spot) -> impl Iterator<Item = Cell> + use<'a, P> {
        let (shape, motion, first) = (self.shape, self.motion, self.inner.cell(spot));
        std::iter::successors(Some(first), move |&cell| {
            Some(motion.apply(shape, cell)).filter(|&next| next != first)
        })
    }
}

impl<P: Position> Position for Symmetric<'_, P> {
    type Mark = P::Mark;

    #[inline(always)]
    fn place(&mut self, spot: Spot) -> bool {
        self.orbit(spot).all(|cell| {
            self.left() > 0 && self.spot(cell).is_some_and(|spot| self.inner.place(spot))
        })
    }

    fn close(&mut self, spot: Spot) {
        for cell in self.orbit(spot) {
            if let Some(spot) = self.spot(cell) {
                self.inner.close(spot);
            }
        }
    }

    fn reach(&self) -> usize {
        0
    }

    fn ways_to_finish(&self) -> u64 {
        unreachable!("no queen is within reach")
    }

    fn step_cost(&self) -> u64 {
        self.inner.step_cost()
    }

    fn line_count(&self) -> usize {
        self.inner.line_count()
    }

    fn left(&self) -> usize {
        self.inner.left()
    }

    fn mark(&self) -> Self::Mark {
        self.inner.mark()
    }

    fn undo(&mut self, mark: &Self::Mark) {
        self.inner.undo(mark);
    }

    #[inline(always)]
    fn choose(&self, weights: &Weights) -> Result<Branch, Line> {
        self.inner.choose(weights)
    }

    fn spots(&self, line: Line) -> impl Iterator<Item = (Spot, u32)> {
        self.inner.spots(line)
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.inner.cell(spot)
    }

    fn spot(&self, cell: Cell) -> Option<Spot> {
        self.inner.spot(cell)
    }
}
