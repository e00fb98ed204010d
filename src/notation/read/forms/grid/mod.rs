//! Grids: bare, bordered, labelled, side by side, in layers, or listed as JSON.

mod reading;
mod style;
mod symbols;

pub use {reading::read, symbols::*};
