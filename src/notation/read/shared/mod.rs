//! What every form needs.

mod context;
mod error;
mod header;
mod lex;
mod options;

mod text;
mod values;

pub use {
    context::*, error::Gravity::*, error::*, header::*, lex::*, options::*, text::*, values::*,
};
