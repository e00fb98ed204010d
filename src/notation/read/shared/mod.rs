//! What every form needs.

mod context;
mod error;
mod header;
mod lex;
mod options;
mod source;
mod tally;

pub use {context::*, error::*, header::*, lex::*, options::*, source::*, tally::*};
