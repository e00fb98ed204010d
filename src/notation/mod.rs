//! Positions and solutions as text.

mod write;

pub use write::{Format, Writer};
