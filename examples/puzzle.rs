//! Makes a puzzle with exactly one solution: `cargo run --example puzzle`.

use chessqueens::{Base, Cell, Control, Error, Problem, Shape};

fn main() -> Result<(), Error> {
    let (shape, seed) = (Shape::square(14)?, 1848);
    let puzzle = Problem::new(shape.clone()).puzzle(seed, &Control::new())?;
    let puzzle = puzzle.expect("14x14 has a solution");

    let names = |cells: &[Cell]| {
        cells.iter().map(|&cell| shape.name(cell, Base::Zero)).collect::<Vec<_>>().join(" ")
    };
    println!("clues:    {}\nsolution: {}", names(puzzle.clues()), names(puzzle.solution()));
    Ok(())
}
