//! A first line that counts the queens below it.

use super::{
    context::Context,
    error::{Mistake, Parsed, quoted},
    items::{SEPARATORS, integer, is_filler, split_count},
};

/// The number on the first line, if it stands alone there.
pub(super) struct CountLine<'a>(Option<&'a str>);

impl<'a> CountLine<'a> {
    /// Parts it from the rest of `text`. A table's first row with a value missing looks much the
    /// same, and to take that for a count would lose a queen.
    pub fn split(text: &'a str, context: &mut Context) -> Parsed<(Self, &'a str)> {
        let Some((count, rest)) = split_count(text) else { return Ok((Self(None), text)) };
        if context.header.is_some() {
            let complaint = "is alone in its row: expected a value under each name of the header";
            return Err(Mistake::new(count, complaint));
        }
        let mut rows = text.lines().filter(|line| !is_filler(line));
        let row = rows.next().unwrap_or(count);
        if rows.next().is_some_and(|next| leading_empty_fields(row) > leading_empty_fields(next)) {
            return Err(Mistake::new(count, "follows an empty field: expected a value there"));
        }
        // A spreadsheet pads a count's row like this too.
        if row.trim_end_matches([' ', '"']).ends_with(SEPARATORS) {
            context.remark_once("count", || {
                format!("the first line, {}, is read as the number of queens", quoted(row))
            });
        }
        Ok((Self(Some(count)), rest))
    }

    /// Checks it against the number of queens that were `found` below.
    pub fn check(self, found: usize) -> Parsed<()> {
        match self.0 {
            Some(count) if integer(count) != Some(found) => Err(Mistake::expected(
                count,
                format!("the number of queens that follow, which is {found}"),
            )),
            _ => Ok(()),
        }
    }
}

fn leading_empty_fields(row: &str) -> usize {
    row.split(SEPARATORS).take_while(|field| is_filler(field)).count()
}
