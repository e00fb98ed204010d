//! Fills cubes with queens: counts by stacking layers, keeps a catalog, and solves a large one.

use chessqueens::{Catalog, Control, Problem, Shape};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let control = Control::new();
    for side in 10..=13 {
        let cube = Problem::new(Shape::new(&[side; 3])?);
        println!("{}: {} solutions", cube.shape(), cube.count(&control)?);
    }

    let directory = tempfile::tempdir()?;
    let cube = Problem::new("11x11x11".parse()?);
    let catalog = Catalog::assemble(&directory, &cube, &control)?;
    let first = catalog.solution(0).ok_or("the catalog is empty")?;
    println!(
        "the first of {} has a queen at {:?}",
        catalog.count(),
        cube.shape().coordinates(first[1])
    );

    let large = Problem::new("101x101x101".parse()?);
    let queens = large.find(&control)?.ok_or("there is no solution")?;
    println!("{} holds {} queens", large.shape(), queens.len());
    Ok(())
}
