//! Rows of characters; in more dimensions, layer after layer, each under its coordinates.

use std::io::{self, Write};

use super::line::Line;
use crate::{Base, Cell, Problem};

pub(super) fn push(
    line: &mut Line<impl Write>,
    problem: &Problem,
    placement: &[Cell],
    base: Base,
) -> io::Result<()> {
    let shape = problem.shape();
    let (layer_axes, width) = (shape.dimensions() - 2, shape.sides()[shape.dimensions() - 1]);
    let mut marks = [(problem.blocked(), b'#'), (placement, b'Q')];
    line.push_list(b'\n', (0..shape.cell_count()).step_by(width), |line, first| {
        let point = shape.point(Cell(first));
        if layer_axes > 0 && point[layer_axes] == 0 {
            for (axis, at) in point[..layer_axes].iter().enumerate() {
                line.text.extend(if axis == 0 { "layer " } else { "," }.as_bytes());
                line.push_number(at + base as usize);
            }
            line.text.push(b'\n');
        }
        let start = line.text.len();
        line.text.resize(start + width, b'.');
        for (cells, symbol) in &mut marks {
            while let Some((cell, rest)) = cells.split_first()
                && cell.index() - first < width as u64
            {
                line.text[start + (cell.index() - first) as usize] = *symbol;
                *cells = rest;
            }
        }
    })
}
