//! A position that a rotation or reflection must keep: a cell and its images go together.

use std::sync::Arc;

use super::position::{Branch, Line, Position, Spot, Weights};
use crate::{Cell, problem::group::Motion, search::flat::remainder::Remainder};

#[derive(Clone)]
pub(super) struct Symmetric<P> {
    inner: P,
    /// For each spot that was open at the start, where the motion takes it.
    images: Arc<[Spot]>,
}

impl<P: Position> Symmetric<P> {
    /// `inner` is the position of `remainder`, and `motion` is a symmetry of its problem.
    pub fn new(inner: P, remainder: &Remainder, motion: Motion) -> Self {
        let spot = |cell| inner.spot(cell).expect("a symmetry keeps the open cells");
        let mut images = Vec::new();
        for cell in remainder.open_cells().map(|(row, column)| remainder.cell(row, column)) {
            // Spots ascend in reading order, perhaps with gaps.
            let image = spot(motion.apply(remainder.problem.shape(), cell));
            images.resize(spot(cell).0 as usize + 1, image);
        }
        Self { inner, images: images.into() }
    }

    /// The spot after `spot` in the orbit that began at `first`.
    #[inline(always)]
    fn next(&self, spot: Spot, first: Spot) -> Option<Spot> {
        Some(self.images[spot.0 as usize]).filter(|&next| next != first)
    }
}

impl<P: Position> Position for Symmetric<P> {
    type Mark = P::Mark;

    #[inline(always)]
    fn place(&mut self, first: Spot) -> bool {
        let mut next = Some(first);
        while let Some(spot) = next {
            if self.left() == 0 || !self.is_open(spot) || !self.inner.place(spot) {
                return false;
            }
            next = self.next(spot, first);
        }
        true
    }

    #[inline(always)]
    fn close(&mut self, first: Spot) {
        let mut next = Some(first);
        while let Some(spot) = next {
            self.inner.close(spot);
            next = self.next(spot, first);
        }
    }

    fn is_open(&self, spot: Spot) -> bool {
        self.inner.is_open(spot)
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
