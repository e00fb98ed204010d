//! Records, which name each coordinate: `{"row": 4, "col": 1}`, `Queen(r=4, c=1)` or
//! `queen 1 at row 4, column 1`.

use super::pairs::Points;
use crate::{notation::read::shared::*, notation::write::Dialect};

// A coordinate's name and value. One letter needs a sign, to tell it from prose.
pattern!(
    FIELD = r#"(?ix) \b (?: (row|col|column)\b ["']?\ *[:=]? | ([rcijxyz]|layer|blocked) ["']?\ *[:=] ) \s* ["']? ([^\s,;)\]}"']+)"#
);

fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    FIELD.captures_iter(text).map(|found| found.extract()).map(|(_, [name, value])| (name, value))
}

/// Where the first record starts in `line`.
pub fn find(line: &str) -> Option<usize> {
    line.contains([':', '=', 'w', 'W']).then_some(())?;
    let mut fields = fields(line);
    let ((first, one), (second, other)) = fields.next().zip(fields.next())?;
    let is_record = first != second && whole(one).and(whole(other)).is_some();
    // An object may have other members first.
    let start = before(line, first).rfind('{').map_or(before(line, first).len(), |at| at + 1);
    (is_record && !span(line, first, second).contains(['[', '{'])).then_some(start)
}

pub fn is_one(line: &str) -> bool {
    fields(line).take(3).count() == 2
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let (rows, columns) = context.require_flat(text, "records")?;
    let (mut fields, mut points) = (fields(text), Points::default());
    while let Some((first, one)) = fields.next() {
        let (second, other) = fields.next().unwrap_or((first, one));
        let part = span(text, first, other);
        let numbers = match (Role::of(first), Role::of(second), whole(one).zip(whole(other))) {
            (Some(Role::Row), Some(Role::Column), Some((row, column))) => [row, column],
            (Some(Role::Column), Some(Role::Row), Some((column, row))) => [row, column],
            (Some(Role::Axis), Some(Role::Axis), Some((row, column))) if first != second => {
                context.remark_once("axes", || format!("{first} is read as the row"));
                [row, column]
            }
            _ => return Err(Mistake::expected(part, "a row and a column, as whole numbers")),
        };
        points.add(part, &numbers, &[rows, columns])?;
    }

    context.dialect = Dialect::Pairs(false);
    Tokens::new(text).finish().map(|()| points.place(context))
}
