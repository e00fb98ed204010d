//! Checks a home-made solver: `cargo run --example cross_check`.
//!
//! The solver here forgets one kind of diagonal, and the verifier shows it.

use std::ops::ControlFlow;

use chessqueens::{Base, Control, Error, Problem, Shape, Verdict, Verifier};

const SIDE: usize = 4;

/// Every list of columns in which no two queens share a column or a falling diagonal.
fn my_solver(columns: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let row = columns.len();
    if row == SIDE {
        return found.push(columns.clone());
    }
    for column in 0..SIDE {
        if columns
            .iter()
            .enumerate()
            .all(|(above, &other)| other != column && other + row != column + above)
        {
            columns.push(column);
            my_solver(columns, found);
            columns.pop();
        }
    }
}

fn main() -> Result<(), Error> {
    let mut answers = Vec::new();
    my_solver(&mut Vec::new(), &mut answers);

    let shape = Shape::square(SIDE)?;
    let (problem, control) = (Problem::new(shape.clone()), Control::new());
    let mut verifier = Verifier::new(&problem, &control)?;
    for (number, columns) in (1..).zip(&answers) {
        let cells = columns.iter().enumerate().map(|(row, &column)| shape.cell(&[row, column]));
        match verifier.judge(number, &cells.collect::<Result<Vec<_>, _>>()?)? {
            Verdict::Invalid(fault) => {
                println!("{columns:?}: {}", fault.describe(&shape, Base::Zero))
            }
            verdict => println!("{columns:?}: {verdict:?}"),
        }
    }
    println!("missing: {}", verifier.for_each_missing(|_| ControlFlow::Continue(()))?);
    Ok(())
}
