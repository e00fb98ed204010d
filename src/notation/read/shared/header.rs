//! The header of a table: which fields hold the queens, and in which order.

use super::{error::*, lex::*, text::*};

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
        const VITAL: &str = "layer z level blocked value type kind state";
        let role = |part: &str| match part.to_ascii_lowercase().as_str() {
            "row" | "rows" | "r" | "i" => Some(Self::Row),
            "col" | "cols" | "column" | "columns" | "c" | "j" => Some(Self::Column),
            "x" | "y" => Some(Self::Axis),
            "file" | "rank" => Some(Self::Chess),
            "square" | "queens" | "position" | "placement" => Some(Self::Queens),
            other => is_one_of(other, VITAL).then_some(Self::Vital),
        };

        name.split(|c: char| !c.is_alphabetic()).filter(|_| !has_digit(name)).find_map(role)
    }

    /// The first two of `names` that are coordinates, if together they give a cell.
    pub fn pair<'a>(names: impl Iterator<Item = &'a str>) -> Option<[Self; 2]> {
        use Role::*;
        let mut axes = names.filter_map(Self::of).filter(|role| !matches!(role, Queens | Vital));
        let pair = [axes.next()?, axes.next()?];
        matches!(pair, [Row, Column] | [Column, Row] | [Axis, Axis] | [Chess, Chess])
            .then_some(pair)
    }
}

pub struct Header {
    pub text: String,
    /// The roles of the two names that give a cell, in the order written.
    pub order: Option<[Role; 2]>,
    /// The fields that hold data; none unless the rows must be [narrowed](Self::narrow).
    pub kept: Vec<usize>,
    pub width: usize,
    /// `None` where spaces part the fields.
    delimiter: Option<char>,
}

const MOST_FIELDS: usize = 1 << 14;

impl Header {
    /// Reads `line` as the header of a table whose first row is `row`.
    pub fn of(line: &str, row: &str, dimensions: usize) -> Option<Self> {
        (line.len() < 8 * MOST_FIELDS && !has_any(line, b"[{=")).then_some(())?;
        let delimiter = ['|', '\t', ';', ','].into_iter().find(|&mark| line.contains(mark));
        let (mut names, values) = (fields(line, delimiter), fields(row, delimiter));
        // A printed frame has no name above its index, and spaces do not part a list in it.
        let width = values.iter().position(|it| it.starts_with('[')).map_or(0, |at| at + 1);
        let width = if delimiter.is_none() && width > 0 { width } else { values.len() };
        let has_index = width == names.len() + 1
            && (words(row).count() == width || row.ends_with(']'))
            && matches!(values[0].trim_matches('"'), "0" | "1")
            && (line.starts_with(' ') || !has_digit(line));
        names.splice(..0, has_index.then_some(""));
        let named = |roles: &[Role]| {
            let has_role = |&at: &usize| Role::of(names[at]).is_some_and(|it| roles.contains(&it));
            Vec::from_iter((0..names.len()).filter(has_role))
        };
        // A title may name queens too, but then the other fields below it look like that one.
        let worded = (0..width).filter(|&at| has_digit(values[at]) && whole(values[at]).is_none());
        let is_column = |kept: &Vec<usize>| worded.eq(kept.iter().copied()) && width == names.len();
        let column = Some(named(&[Role::Queens])).filter(is_column);
        let is_parted = width > 1 && (has_index || delimiter.is_some() || row.ends_with(']'));
        let column = column.filter(|kept| !kept.is_empty() && is_parted && !has_digit(line));
        let is_table = width >= names.len() && named(&[Role::Vital]).is_empty();
        let order = Role::pair(words(line)).filter(|_| !Tokens::new(line).any(Token::is_value));
        let kept = match order {
            Some(order) if is_table && dimensions == 2 && names.len() > 2 => named(&order),
            Some(_) => Vec::new(),
            None if !is_table || line.contains(':') => return None,
            None => column.or_else(|| numbered_fields(&names, &values))?,
        };
        Some(Self { text: line.trim().into(), order, kept, width: names.len(), delimiter })
    }

    /// Whether `line` is one of the table's rows, however spoilt.
    pub fn has_row(&self, line: &str) -> bool {
        let is_numbered = !self.kept.is_empty() && line.trim_start().starts_with(char::is_numeric);
        let width = if self.kept.is_empty() { 2 } else { self.width };
        (self.delimiter.is_some() && !line.contains(": ") || is_numbered)
            && fields(line, self.delimiter).len() >= width
    }

    /// The fields of `row` that place queens.
    pub fn narrow(&self, row: &str) -> Parsed<String> {
        if row.chars().all(|c| "|-:+,;\"\t ".contains(c)) {
            return Ok(String::new());
        }
        let values = fields(row, self.delimiter);
        let is_sum = |value: &&str| is_one_of(value.trim_matches('"'), "total sum mean");
        ensure(!values.iter().any(is_sum), row.trim(), "sums up the table: expected queens only")?;
        let extra = values.get(self.width..).unwrap_or_default();
        let is_whole = self.kept.iter().all(|&at| at < values.len());
        let is_even = self.kept.len() == 1 || extra.iter().all(|value| is_filler(value));
        expect(is_whole && is_even, row.trim(), "a value under each name of the header")?;
        let kept = self.kept.iter().map(|&at| values[at]);
        let odd = kept.clone().find(|value| words(value).count() != 1 && self.kept.len() > 1);
        expect(odd.is_none(), odd.unwrap_or(row), "one value in this field")?;
        Ok(Vec::from_iter(kept.chain(extra.iter().copied())).join(" "))
    }
}

/// The places of the `names` with numbers, if those count up, as in `id,q2,q1,q3` or `0 1 2`.
pub fn numbered(names: &[&str]) -> Option<Vec<usize>> {
    let name = |at: usize| names[at].trim_matches('"');
    let mut places = Vec::from_iter((0..names.len()).filter(|&at| has_digit(names[at])));
    let stem = name(*places.get(1)?).trim_end_matches(char::is_numeric);
    let number = |at| name(at).strip_prefix(stem).and_then(integer);
    // Bare numbers in any other order are data.
    places.sort_by_key(|&at| number(at).filter(|_| !stem.is_empty()));
    let first = number(places[0]).filter(|&first| first <= 1 && !has_digit(stem))?;
    places.iter().zip(first..).all(|(&at, next)| number(at) == Some(next)).then_some(places)
}

/// Bare numbers are a header only beside an index, or above a grid.
fn numbered_fields(names: &[&str], values: &[&str]) -> Option<Vec<usize>> {
    let places = numbered(names).filter(|_| values.len() == names.len())?;
    let entry =
        |at: usize| Tokens::new(values[at]).next().filter(|it| it.is_value() && it.text != "_");
    let entries = Vec::from_iter(places.iter().filter_map(|&at| entry(at)));
    let is_grid = entries.len() > 2 && entries.iter().all(|it| it.bit().is_some());
    let has_index = (0..places[0]).any(|at| entry(at).is_some());
    // Under names with letters, the first row may well be damaged.
    let (is_named, damaged) = (letters(names[places[0]]).count() > 0, places.len() - entries.len());
    (is_named && damaged < entries.len() || damaged == 0 && (is_grid || has_index))
        .then_some(places)
}

/// The fields of `row`, trimmed but with their quotes.
fn fields(row: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return row.split_whitespace().take(MOST_FIELDS).collect();
    };
    // To set a CSV reader up takes far longer than to read a row.
    if !row.contains('"') {
        return row.split(delimiter).map(str::trim).take(MOST_FIELDS).collect();
    }
    let mut csv = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut rest, mut unquoted) = (Some(row.trim_end_matches('\n')), vec![0; row.len() + 1]);
    let field = || {
        let text = rest?;
        let (outcome, length, _) = csv.read_field(text.as_bytes(), &mut unquoted);
        let is_parted = length > 0 && matches!(outcome, csv_core::ReadFieldResult::Field { .. });
        rest = text.get(length..).filter(|_| is_parted);
        text.get(..length - usize::from(is_parted)).map(str::trim)
    };
    std::iter::from_fn(field).take(MOST_FIELDS).collect()
}
