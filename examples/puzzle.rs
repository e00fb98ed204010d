//! Makes a puzzle with exactly one solution: `cargo run --example puzzle`.
//!
//! It starts from a whole solution, and takes away each queen that the others make certain.

use chessqueens::{Base, Cell, Control, Error, Problem, Shape};

fn main() -> Result<(), Error> {
    let shape = Shape::square(14)?;
    let with_clues = |clues: &[Cell]| Problem::new(shape.clone()).with_given(clues.iter().copied());
    // Counting stops at two, which is all that it takes to tell one solution from many.
    let up_to_two = Control::new().with_limit(2);

    let solution = with_clues(&[])?.find(&Control::new())?.expect("14x14 has a solution");
    let mut clues = solution.clone();
    for queen in &solution {
        let fewer: Vec<Cell> = clues.iter().filter(|&clue| clue != queen).copied().collect();
        if with_clues(&fewer)?.count(&up_to_two)? == 1 {
            clues = fewer;
        }
    }

    let names = |cells: &[Cell]| {
        cells.iter().map(|&cell| shape.name(cell, Base::Zero)).collect::<Vec<_>>().join(" ")
    };
    println!("clues:    {}\nsolution: {}", names(&clues), names(&solution));
    Ok(())
}
