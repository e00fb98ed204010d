//! Rows of characters; in more dimensions, layer after layer, each under its coordinates.

use super::{push_list, push_number};
use crate::{Base, Cell, Problem};

pub(super) fn push(text: &mut Vec<u8>, problem: &Problem, placement: &[Cell], base: Base) {
    let shape = problem.shape();
    let (layer_axes, width) = (shape.dimensions() - 2, shape.sides()[shape.dimensions() - 1]);
    let mut symbols = vec![b'.'; shape.cell_count() as usize];
    for (cells, symbol) in [(problem.blocked(), b'#'), (placement, b'Q')] {
        cells.iter().for_each(|cell| symbols[cell.index() as usize] = symbol);
    }
    push_list(text, b'\n', symbols.chunks(width).enumerate(), |text, (row, symbols)| {
        let point = shape.point(Cell((row * width) as u64));
        if layer_axes > 0 && point[layer_axes] == 0 {
            text.extend(b"layer ");
            push_list(text, b',', &point[..layer_axes], |text, at| {
                push_number(text, at + base as usize)
            });
            text.push(b'\n');
        }
        text.extend(symbols);
    });
}
