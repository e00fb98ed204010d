//! The formats that need rows and columns.

use std::io;

use super::{invalid, push_list, push_number};
use crate::{Base, Cell, Shape, problem::name::push_file};

pub(super) fn push_squares(text: &mut Vec<u8>, shape: &Shape, placement: &[Cell]) {
    let file_and_rank = |&queen: &Cell| {
        let [row, column, ..] = shape.point(queen);
        (column, shape.sides()[0] - row)
    };
    let mut squares: Vec<_> = placement.iter().map(file_and_rank).collect();
    squares.sort_unstable();
    push_list(text, b' ', squares, |text, (file, rank)| {
        push_file(text, file);
        push_number(text, rank);
    });
}

pub(super) fn push_columns(
    text: &mut Vec<u8>,
    shape: &Shape,
    placement: &[Cell],
    base: Base,
) -> io::Result<()> {
    let mut rest = placement;
    push_list(text, b' ', 0..shape.sides()[0], |text, row| {
        match pop_column(&mut rest, shape, row) {
            Some(column) => push_number(text, column + base as usize),
            None => text.push(b'_'),
        }
    });
    if rest.is_empty() {
        Ok(())
    } else {
        Err(invalid("a column list cannot hold two queens in one row"))
    }
}

pub(super) fn push_fen(text: &mut Vec<u8>, shape: &Shape, mut placement: &[Cell]) {
    let push_gap = |text: &mut Vec<u8>, gap| {
        if gap > 0 {
            push_number(text, gap);
        }
    };
    push_list(text, b'/', 0..shape.sides()[0], |text, row| {
        let mut written = 0;
        while let Some(column) = pop_column(&mut placement, shape, row) {
            push_gap(text, column - written);
            text.push(b'Q');
            written = column + 1;
        }
        push_gap(text, shape.sides()[1] - written);
    });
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
