//! Cells as JSON. Lists are made as they are written, so that none is held.

use serde::{Serialize, Serializer, ser::SerializeTuple};

use crate::{Base, Cell, Shape};

/// An array of what the function yields.
pub(super) struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A cell, as the array of its coordinates.
pub(super) struct Coordinates<'a> {
    pub shape: &'a Shape,
    pub base: Base,
    pub cell: Cell,
}

impl Serialize for Coordinates<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (point, axes) = (self.shape.point(self.cell), self.shape.dimensions());
        let mut array = serializer.serialize_tuple(axes)?;
        for &at in &point[..axes] {
            array.serialize_element(&(at as u32 + self.base as u32))?;
        }
        array.end()
    }
}

/// An array of the cells' coordinates, which count from `base`: `[[0,2],[1,0]]`.
pub fn cells(shape: &Shape, base: Base, cells: &[Cell]) -> impl Serialize {
    List(move || cells.iter().map(move |&cell| Coordinates { shape, base, cell }))
}

/// The members that say how to read coordinates.
#[derive(Serialize)]
pub(super) struct OnBoard<'a, T> {
    board: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<u8>,
    #[serde(flatten)]
    rest: T,
}

impl<'a, T> OnBoard<'a, T> {
    pub fn new(shape: &'a Shape, base: Base, rest: T) -> Self {
        Self { board: shape.sides(), base: (base == Base::One).then_some(1), rest }
    }
}
