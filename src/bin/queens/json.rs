//! Parts of the JSON reports. These are streamed, and their counts may pass 64 bits.

use chessqueens::{Base, Cell, Shape};

/// `[a,b,c]`, from items that are JSON already.
pub fn array(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

/// `[[row,column],...]`.
pub fn cells(shape: &Shape, base: Base, cells: impl IntoIterator<Item = Cell>) -> String {
    let point = |cell| array(shape.coordinates(cell).iter().map(|at| at + base as usize));
    array(cells.into_iter().map(point))
}

/// The members that say how to read coordinates, as the `json` format of a solution has them.
pub fn board(shape: &Shape, base: Base) -> String {
    let base = if base == Base::One { ",\"base\":1" } else { "" };
    format!("\"board\":{}{base}", array(shape.sides()))
}
