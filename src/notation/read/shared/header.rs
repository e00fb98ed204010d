//! The header of a table: which fields hold the queens, and in which order.

use super::{error::*, lex::*};

/// What a name in a header or a record stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Row,
    Column,
    /// `x` or `y`, which does not say which is the row.
    Axis,
    /// A file or a rank, which do not count as columns and rows do.
    Chess,
    /// A square's name, or a whole placement.
    Queens,
    /// It would change what a row means, so it is never passed over.
    Vital,
}

impl Role {
    pub fn of(name: &str) -> Option<Self> {
        const NAMES: [(Role, &str); 6] = [
            (Role::Row, "row rows r i"),
            (Role::Column, "col cols column columns c j"),
            (Role::Axis, "x y"),
            (Role::Chess, "file rank"),
            (Role::Queens, "square queens position placement"),
            (Role::Vital, "layer z level blocked value type kind state"),
        ];
        let role = |part| NAMES.iter().find(|(_, names)| is_one_of(part, names)).map(|it| it.0);
        name.split(|c: char| !c.is_alphabetic()).find_map(role).filter(|_| !has_digit(name))
    }
}

pub struct Header {
    pub text: String,
    /// The roles of the two names that give a cell, in the order written.
    pub order: Option<[Role; 2]>,
    /// Whether each field holds data; empty unless the rows must be [narrowed](Self::narrow).
    pub kept: Vec<bool>,
    /// `None` where spaces part the fields.
    delimiter: Option<char>,
}

const MOST_FIELDS: usize = 1 << 14;

impl Header {
    /// Reads `line` as the header of a table whose first row is `row`.
    pub fn of(line: &str, row: &str, dimensions: usize) -> Option<Self> {
        (line.len() < 8 * MOST_FIELDS && !line.contains(['[', '{', '='])).then_some(())?;
        let delimiter =
            ['|', '\t', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter));
        let (mut names, values) = (fields(line, delimiter), fields(row, delimiter));
        // A printed frame has no name above its index.
        let has_index = (values.len() == names.len() + 1 && words(row).count() == values.len()
            || delimiter.is_none() && row.ends_with(']'))
            && matches!(values[0].trim_matches('"'), "0" | "1")
            && (line.starts_with(' ') || !has_digit(line));
        names.splice(..0, has_index.then_some(""));
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let mut axes = words(line).filter_map(Role::of);
        let mut axis = || axes.find(|role| !matches!(role, Role::Queens | Role::Vital));
        let order = axis().zip(axis()).map(<[Role; 2]>::from).filter(|&[first, second]| {
            let is_twin = |role| matches!(role, Role::Axis | Role::Chess);
            let are_mates = if is_twin(first) { first == second } else { first != second };
            are_mates
                && is_twin(first) == is_twin(second)
                && !Tokens::new(line).any(Token::is_value)
        });
        let wanted = order.unwrap_or([Role::Queens; 2]);
        let mut kept: Vec<_> =
            roles.iter().map(|it| it.is_some_and(|it| wanted.contains(&it))).collect();
        // A title may name queens too, but then the other fields below it look like that one.
        let is_apart = |(&is_kept, it): (&bool, &&str)| {
            is_kept == (has_digit(it) && whole(it.trim()).is_none())
        };
        let is_column =
            kept.contains(&true) && !has_digit(line) && kept.iter().zip(&values).all(is_apart);
        if order.is_none()
            && !(is_column && (has_index || delimiter.is_some() && values.len() == names.len()))
        {
            kept = numbered(&names, &values)?;
        }
        let is_table = values.len() >= names.len() && !roles.contains(&Some(Role::Vital));
        if order.is_some() && (!is_table || dimensions > 2 || names.len() <= 2) {
            kept.clear();
        }
        let is_header = order.is_some() || is_table && !line.contains(':');
        is_header.then(|| Self { text: line.trim().into(), order, kept, delimiter })
    }

    /// Whether `line` is one of the table's rows, however spoilt.
    pub fn has_row(&self, line: &str) -> bool {
        let is_numbered = !self.kept.is_empty() && line.trim_start().starts_with(char::is_numeric);
        (self.delimiter.is_some() && !line.contains(": ") || is_numbered)
            && fields(line, self.delimiter).len() >= self.kept.len().max(2)
    }

    /// A copy of the rows in `text`, with spaces in place of all that places no queen.
    pub fn narrow(&self, text: &str) -> Parsed<String> {
        let mut copy: String =
            text.bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect();
        let needed = self.kept.iter().rposition(|&is_kept| is_kept).unwrap_or(0);
        let is_single = !self.kept[..needed].contains(&true);
        for row in
            text.lines().filter(|row| !is_filler(row) && !row.chars().all(|c| "|-:+ ".contains(c)))
        {
            let values = fields(row, self.delimiter);
            if values
                .iter()
                .any(|value| is_one_of(value.trim_matches([' ', '"']), "total sum mean"))
            {
                return refuse!(row.trim(), "sums up the table: expected queens only");
            }
            let is_extra = values.iter().skip(self.kept.len()).any(|value| !is_filler(value));
            if values.len() <= needed || is_extra && !is_single {
                return Err(Mistake::expected(row.trim(), "a value under each name of the header"));
            }
            for (at, value) in values.iter().enumerate() {
                if *self.kept.get(at).unwrap_or(&is_single) {
                    if words(value).count() != 1 && !is_single {
                        return Err(Mistake::expected(value, "one value in this field"));
                    }
                    let start = before(text, value).len();
                    copy.replace_range(start..start + value.len(), value);
                }
            }
        }
        Ok(copy)
    }
}

/// Which of `names` are numbered, as in `id,q1,q2,q3` or a frame's `0 1 2`. Bare numbers are a
/// header only beside an index, or above a grid.
fn numbered(names: &[&str], values: &[&str]) -> Option<Vec<bool>> {
    let name = |at: usize| names[at].trim_matches([' ', '"']);
    let start = (0..names.len()).find(|&at| has_digit(name(at)))?;
    let (stem, first) = name(start)
        .strip_suffix('0')
        .zip(Some(0))
        .or(name(start).strip_suffix('1').zip(Some(1)))?;
    let is_next = |at| name(at).strip_prefix(stem).and_then(integer) == Some(first + at - start);
    let kept: Vec<bool> = (0..names.len()).map(|at| at >= start && has_digit(name(at))).collect();
    let places = || (0..names.len()).filter(|&at| kept[at]);
    let entry = |at: usize| Tokens::new(values.get(at)?).next().filter(|it| it.text != "_");
    let is_grid =
        places().count() > 2 && places().all(|at| entry(at).and_then(Token::bit).is_some());
    let has_index = (0..start).any(|at| entry(at).is_some_and(Token::is_value));
    let is_header = places().count() > 1
        && values.len() == names.len()
        && places().all(|at| is_next(at) && entry(at).is_some_and(Token::is_value))
        && (has_index || is_grid || !stem.is_empty() && !has_digit(stem));
    is_header.then_some(kept)
}

/// The fields of `row` as they are written, quotes and all.
fn fields(row: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return row.split_whitespace().take(MOST_FIELDS).collect();
    };
    if !row.contains('"') {
        return row.trim_end_matches('\n').split(delimiter).take(MOST_FIELDS).collect();
    }
    let mut csv = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
    let mut rest = Some(row.trim_end_matches('\n'));
    let mut unquoted = vec![0; row.len() + 1];
    let field = || {
        let text = rest?;
        let (outcome, length, _) = csv.read_field(text.as_bytes(), &mut unquoted);
        let is_parted = length > 0 && matches!(outcome, csv_core::ReadFieldResult::Field { .. });
        rest = text.get(length..).filter(|_| is_parted);
        text.get(..length - usize::from(is_parted))
    };
    std::iter::from_fn(field).take(MOST_FIELDS).collect()
}
