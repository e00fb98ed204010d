//! Search near the maximum of a three-dimensional box, a whole layer at a time.
//!
//! Each layer has a cap: the most queens that still fit in it. Either a layer reaches its cap, by
//! one of few placements, or its cap drops by one; the search ends where the caps add up to too
//! little. So the fullest layers come first, and two or three of them rule out nearly everything.

mod stack;
mod top;
mod walker;

use std::sync::Arc;

use super::{
    field::{Field, Index},
    tree::{Goal, Search},
};
use crate::{
    Cell, Shape,
    search::watch::{Halt, Watch},
};
use stack::Stack;

/// The rows of the largest layer whose full placements can be listed.
const MAX_ROWS: usize = 13;
const MAX_LAYERS: usize = MAX_ROWS;
/// The most placements in a list. A larger class is searched for afresh on fewer cells.
const MAX_LISTED: usize = 1 << 17;

/// A box's tables for search by layers.
pub(super) trait Layers: Send + Sync {
    /// The search for `need` more queens, which are within the field's room.
    fn search(
        self: Arc<Self>,
        need: usize,
        goal: Goal,
        watch: &Watch,
    ) -> Result<Box<dyn Search>, Halt>;
}

/// The tables of `field`, if it is a small enough box of three dimensions.
pub(super) fn of(field: &Arc<Field>, watch: &Watch) -> Option<Arc<dyn Layers>> {
    let (field, layout) = (Arc::clone(field), Layout::of(field.shape())?);
    let words = layout.rows.div_ceil(layout.rows_per_word());
    // Lists shrink fast along the path, so those of its first steps are what counts.
    if (MAX_LISTED * 8 * words * (layout.rows + layout.layers)) as u64 > watch.memory() {
        return None;
    }
    Some(match words {
        1 => Arc::new(Stack::<1>::new(field, layout)),
        2 => Arc::new(Stack::<2>::new(field, layout)),
        3 | 4 => Arc::new(Stack::<4>::new(field, layout)),
        _ => return None,
    })
}

/// Which cell is which bit of which layer. Layers are as large and rows as long as they can be.
#[derive(Clone, Copy)]
struct Layout {
    /// The axes of the layers, the rows and the columns.
    axes: [usize; 3],
    layers: usize,
    rows: usize,
    columns: usize,
}

impl Layout {
    fn of(shape: &Shape) -> Option<Self> {
        let sides: [usize; 3] = shape.sides().try_into().ok()?;
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| sides[axis]);
        let [layers, rows, columns] = axes.map(|axis| sides[axis]);
        (rows <= MAX_ROWS && columns <= 64).then_some(Self { axes, layers, rows, columns })
    }

    fn rows_per_word(self) -> usize {
        64 / self.columns
    }

    /// The layer and the bit of `cell`.
    fn locate(self, shape: &Shape, cell: Cell) -> (usize, usize) {
        let point = shape.point(cell);
        let [layer, row, column] = self.axes.map(|axis| point[axis]);
        let (word, row) = (row / self.rows_per_word(), row % self.rows_per_word());
        (layer, word * 64 + row * self.columns + column)
    }

    fn cell(self, shape: &Shape, layer: usize, bit: usize) -> Index {
        let row = bit / 64 * self.rows_per_word() + bit % 64 / self.columns;
        let mut point = [0; 3];
        for (axis, at) in self.axes.into_iter().zip([layer, row, bit % 64 % self.columns]) {
            point[axis] = at;
        }
        shape.cell_at(&point).0 as Index
    }
}
