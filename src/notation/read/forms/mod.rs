//! The forms in which queens are written, a file for each.

pub mod chess;
pub mod columns;
pub mod csplib;
pub mod grid;
pub mod literals;
mod object;
pub mod pairs;
pub mod records;
pub mod terms;

pub use object::Object;

/// A notation, or one of the forms that need no name because they are never in doubt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Named(super::shared::Notation),
    Terms,
    Records,
    Literals,
}
