//! How fast the readers are: `cargo bench --bench notation [NAME]`.

mod common;

use chessqueens::{
    Base, Cell, Problem, Shape,
    notation::{Format, Notation, Reader, Writer},
};

const MILLION: usize = 1_000_000;
const ROUNDS: usize = 3;

/// One queen in each row and column. Reading does not care whether they attack each other.
fn shuffled(shape: &Shape, rng: &mut fastrand::Rng) -> Vec<Cell> {
    let mut columns: Vec<usize> = (0..shape.sides()[1]).collect();
    rng.shuffle(&mut columns);
    columns.iter().enumerate().map(|(row, &column)| shape.cell(&[row, column]).unwrap()).collect()
}

fn written(shape: &Shape, format: Format, placement: &[Cell]) -> Vec<u8> {
    let (problem, mut text) = (Problem::new(shape.clone()), Vec::new());
    Writer::new(&mut text, &problem, format, Base::Zero).unwrap().write(placement).unwrap();
    text
}

fn main() {
    let rng = &mut fastrand::Rng::with_seed(1);

    let shape = Shape::square(14).unwrap();
    let placements: Vec<_> = (0..MILLION).map(|_| shuffled(&shape, rng)).collect();
    let text: Vec<u8> =
        placements.iter().flat_map(|queens| written(&shape, Format::Columns, queens)).collect();
    common::report_in_y15("million-lines-columns", ROUNDS, || {
        let candidates = Reader::new().read_solutions(&text[..]).unwrap();
        let read = candidates.map(|candidate| candidate.unwrap().queens.unwrap());
        assert_eq!(
            read.zip(&placements).filter(|(read, written)| read == *written).count(),
            MILLION
        );
    });

    let grids: Vec<u8> = placements[..MILLION / 20]
        .iter()
        .flat_map(|queens| [written(&shape, Format::Grid, queens), vec![b'\n']].concat())
        .collect();
    common::report_in_y15("50000-grids", ROUNDS, || {
        let read = Reader::new().read_solutions(&grids[..]).unwrap().map(|it| it.unwrap().queens);
        assert!(read.map(Result::unwrap).eq(placements[..MILLION / 20].iter().cloned()));
    });

    for (name, line) in [("squares", "b4 d5 g8"), ("pairs", "4,1 3,3 0,6")] {
        let reader = Reader::new();
        common::report_in_y15(&format!("million-short-positions-{name}"), ROUNDS, || {
            let queens = |_| reader.parse_position(line).unwrap().problem.given().len();
            assert_eq!((0..MILLION).map(queens).sum::<usize>(), 3 * MILLION);
        });
    }

    let shape = Shape::square(MILLION).unwrap();
    let placement = shuffled(&shape, rng);
    for (format, notation) in [
        (Format::Columns, Notation::Columns),
        (Format::Squares, Notation::Squares),
        (Format::Fen, Notation::Fen),
        (Format::Json, Notation::Json),
    ] {
        let text = written(&shape, format, &placement);
        let reader = Reader::new().with_shape(shape.clone()).with_likely_notation(notation);
        common::report_in_y15(&format!("million-queens-{}", notation.name()), ROUNDS, || {
            assert!(reader.read_position(&text[..]).unwrap().problem.given() == placement);
        });
    }
}
