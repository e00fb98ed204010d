//! The formats that need rows and columns.

use std::io::{self, Write};

use super::line::Line;
use crate::{Base, Cell, Shape, problem::name::push_file};

/// A longer placement is sorted a range of files at a time, to bound the memory.
const SORTED_AT_ONCE: usize = 1 << 20;

pub(super) fn push_squares(
    line: &mut Line<impl Write>,
    shape: &Shape,
    placement: &[Cell],
) -> io::Result<()> {
    let (rows, files) = (shape.sides()[0] as u64, shape.sides()[1] as u64);
    // One number that sorts by file and then by rank.
    let square = |queen: &Cell| (queen.index() % files) << 32 | (rows - queen.index() / files);
    let parts = placement.len().div_ceil(SORTED_AT_ONCE) as u64;
    let squares = (0..parts).flat_map(|part| {
        let range = (part * files / parts) << 32..((part + 1) * files / parts) << 32;
        let mut squares = Vec::with_capacity(placement.len().min(SORTED_AT_ONCE));
        squares.extend(placement.iter().map(square).filter(|square| range.contains(square)));
        squares.sort_unstable();
        squares
    });
    line.push_list(b' ', squares, |line, square| {
        push_file(&mut line.text, (square >> 32) as usize);
        line.push_number(square as u32 as usize);
    })
}

pub(super) fn push_columns(
    line: &mut Line<impl Write>,
    shape: &Shape,
    mut placement: &[Cell],
    base: Base,
) -> io::Result<()> {
    line.push_list(b' ', 0..shape.sides()[0], |line, row| {
        match pop_column(&mut placement, shape, row) {
            Some(column) => line.push_number(column + base as usize),
            None => line.text.push(b'_'),
        }
    })?;
    if !placement.is_empty() {
        let cause = "a column list cannot hold two queens in one row";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    Ok(())
}

pub(super) fn push_fen(
    line: &mut Line<impl Write>,
    shape: &Shape,
    mut placement: &[Cell],
) -> io::Result<()> {
    let push_gap = |line: &mut Line<_>, gap| {
        if gap > 0 {
            line.push_number(gap);
        }
    };
    line.push_list(b'/', 0..shape.sides()[0], |line, row| {
        let mut written = 0;
        while let Some(column) = pop_column(&mut placement, shape, row) {
            push_gap(line, column - written);
            line.text.push(b'Q');
            written = column + 1;
        }
        push_gap(line, shape.sides()[1] - written);
    })
}

/// Takes the first of `queens` if it is in `row`, and gives its column, without a division.
#[inline]
fn pop_column(queens: &mut &[Cell], shape: &Shape, row: usize) -> Option<usize> {
    let width = shape.sides()[1] as u64;
    let (queen, rest) = queens.split_first()?;
    let column = queen.index().wrapping_sub(row as u64 * width);
    (column < width).then(|| {
        *queens = rest;
        column as usize
    })
}
