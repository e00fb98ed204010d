//! Text to positions and solutions.
//!
//! `source` decodes a bounded window of the stream, `title` passes what is above the data,
//! `recognise` names the notation, and that notation's parser gives cells. For solutions, `record`
//! first cuts the stream into pieces.

mod columns;
mod context;
mod count_line;
mod csplib;
mod decode;
mod error;
mod grid;
mod items;
mod json;
mod pairs;
mod reader;
mod recognise;
mod record;
mod solutions;
mod source;
mod squares;
mod title;

pub use error::ReadError;
pub use reader::{Mark, Notation, Position, Reader};
pub use solutions::{Candidate, Candidates};

use context::{Context, Placed, Sink};
use error::{Mistake, Parsed};
use items::{opening_depth, require_end, take, take_value};

/// Gives `sink` each position or solution in `text`: one, unless they are listed or are grids.
fn parse(notation: Notation, text: &str, context: &mut Context, sink: &mut Sink) -> Parsed<()> {
    let own_depth = match notation {
        Notation::Grid => return grid::read(text, context, sink),
        Notation::Pairs => 2,
        _ => 1,
    };
    if opening_depth(text) <= own_depth {
        return sink(text.trim(), parse_one(notation, text, context)?);
    }
    let mut after_list = text;
    let list = take_value(&mut after_list)?;
    let mut rest = &list[1..list.len() - 1];
    while !rest.trim_start().is_empty() {
        let entry = take_value(&mut rest)?;
        if opening_depth(entry) == 0 {
            return Err(Mistake::expected(entry, "a list"));
        }
        sink(entry, parse_one(notation, entry, context)?)?;
        take(&mut rest, ",");
    }
    require_end(after_list)
}

fn parse_one(notation: Notation, text: &str, context: &mut Context) -> Parsed<Placed> {
    let base = context.options.base;
    match notation {
        Notation::Squares => squares::read_names(text, context),
        Notation::Codes => squares::read_codes(text, context),
        Notation::Mask => squares::read_mask(text, context),
        Notation::Fen => squares::read_fen(text, context),
        Notation::Pairs => pairs::read(text, context, base.unwrap_or_default()),
        Notation::Columns => columns::read(text, context, base),
        Notation::Json => json::read(text, context),
        Notation::Csplib => csplib::read(text, context),
        Notation::Grid => unreachable!("`parse` reads grids, which may come several to a text"),
    }
}
