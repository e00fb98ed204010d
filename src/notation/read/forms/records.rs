//! Records, which name each coordinate: `{"row": 4, "col": 1}`, `Queen(r=4, c=1)` or
//! `queen 1 at row 4, column 1`.

use super::pairs::Points;
use crate::{Cell, notation::read::shared::*, notation::write::Dialect};

// A coordinate's name and value. One letter needs a sign, to tell it from prose.
pattern!(
    FIELD = r#"(?ix) \b (?: (row|col|column)\b ["']?\ *[:=]? | ([rcijxyz]|layer|blocked) ["']?\ *[:=] ) \s* ["']? ([^\s,;:)\]}"']+)"#
);

fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    FIELD.captures_iter(text).map(|found| found.extract()).map(|(_, [name, value])| (name, value))
}

/// Where the first record starts in `line`.
pub fn find(line: &str) -> Option<usize> {
    has_any(line, b":=wW").then_some(())?;
    let mut fields = fields(line);
    let ((first, one), (second, other)) = fields.next().zip(fields.next())?;
    let is_record = first != second && whole(one).and(whole(other)).is_some();
    // An object may have other members first.
    let start = before(line, first).rfind('{').map_or(before(line, first).len(), |at| at + 1);
    (is_record && !span(line, first, second).contains(['[', '{'])).then_some(start)
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let (rows, columns) = context.require_flat(text, "records")?;
    let (mut fields, mut points) = (fields(text), Points::new(text));
    while let Some((first, one)) = fields.next() {
        let (second, other) = fields.next().unwrap_or((first, one));
        let part = span(text, first, other);
        let roles = Role::pair([first, second].into_iter()).filter(|_| first != second);
        let numbers = match (roles, whole(one), whole(other)) {
            (Some([Role::Column, _]), Some(column), Some(row)) => [row, column],
            (Some(_), Some(row), Some(column)) => [row, column],
            _ => return given(None, part, "a row and a column, as whole numbers"),
        };
        if roles == Some([Role::Axis; 2]) {
            remark!(context, "{first} is read as the row");
        }
        points.add(part, &numbers, &[rows, columns])?;
    }
    context.dialect = Dialect::Pairs(false);
    Tokens::new(text).finish().and_then(|()| points.place(context))
}
