//! A board cut into flat layers, with the labels that every drawing shares.

use crate::{Base, Cell, Shape};

pub(super) struct Layers {
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    pub layers: Vec<Layer>,
    /// How many layers in a row differ only in their last coordinate.
    pub run: usize,
}

pub(super) struct Layer {
    /// Empty on a flat board, which is its own only layer.
    pub title: String,
    pub rows: Vec<Vec<Cell>>,
}

impl Layers {
    pub fn new(shape: &Shape, base: Base) -> Self {
        let (outer, &[height, width]) =
            shape.sides().split_last_chunk().expect("a board has two sides");
        let numbers = |count| (0..count).map(|at| (at + base as usize).to_string()).collect();
        let cells: Vec<Cell> = shape.cells().collect();
        let (row_labels, column_labels) = if outer.is_empty() {
            let file = |&cell| {
                shape.name(cell, base).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()
            };
            (
                (1..=height).rev().map(|rank| rank.to_string()).collect(),
                cells[..width].iter().map(file).collect(),
            )
        } else {
            (numbers(height), numbers(width))
        };
        let layer = |cells: &[Cell]| {
            let name = shape.name(cells[0], base);
            let title =
                name.rsplitn(3, ',').nth(2).map_or(String::new(), |place| format!("layer {place}"));
            Layer { title, rows: cells.chunks(width).map(<[Cell]>::to_vec).collect() }
        };
        let layers = cells.chunks(height * width).map(layer).collect();
        Self { row_labels, column_labels, layers, run: outer.last().copied().unwrap_or(1) }
    }

    pub fn is_flat(&self) -> bool {
        self.layers[0].title.is_empty()
    }

    /// Whether the cell is shaded; as in chess, the bottom left one is.
    pub fn is_dark(&self, row: usize, column: usize) -> bool {
        (self.row_labels.len() - row + column) % 2 == 1
    }
}
