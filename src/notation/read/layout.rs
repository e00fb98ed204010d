//! Which statements of a stream make one solution, as a sample from its start shows.

use super::{forms::Form::*, forms::*, label::*, line::*, log::*, recognise::*, shared::*};
use crate::notation::read::{shared::Notation::*, title, unpack};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A solution takes a statement.
    Lines,
    /// Each queen has a line. A blank line, a note or a count parts the solutions, or else this
    /// many lines do.
    Blocks(u64),
    Grids,
    /// A 0 ends each solution.
    Terminated,
    /// With no queens to place, the empty line is the solution.
    BlankLines,
}

pub type Plan = (Form, Layout);

/// Passes what is above the data, and finds how to read the rest.
pub fn plan(log: &mut Log, context: &mut Context) -> Parsed<Plan> {
    let all = log.rest;
    let (title, start) = title::pass(log, context).map(|(title, first)| (title, first.data))?;
    let (rest, sample) = (log.rest, sample(log, context));
    let form = match choose(&sample, context) {
        _ if csplib::is_instance(rest) => Named(Csplib),
        Err(_) if lone_number(&sample).is_some() => Named(Columns),
        form => form.map_err(|it| Mistake { address: address(start.trim_start()), ..it })?,
    };
    expect(form != Named(Csplib), start, "solutions, not a CSPLib instance")?;
    // The length of most lists gives the board, since the very first may be faulty.
    if form == Named(Columns) && context.size().is_none() && opening_depth(&sample) < 2 {
        let mut lengths = Vec::from_iter(data_lines(&sample).map(|line| words(line).count()));
        lengths.sort_unstable();
        if let (Some(&side @ 4..1000), 2..) = (lengths.get(lengths.len() / 2), lengths.len()) {
            context.state_shape(start, "a column list", &[side; 2])?;
        }
    }
    title::doubt_header(title, &sample, form, context);
    // Only now can a damaged first solution be told from a title.
    let damaged = data_lines(before(all, rest)).find(|line| is_like_solutions(line, context));
    log.rest = damaged.map_or(rest, |line| &all[before(all, line).len()..]);
    Ok((form, Layout::of(&sample, form, context)))
}

/// The data of the first statements, each on a line, and a blank line for whatever parts them.
fn sample(log: &mut Log, context: &mut Context) -> String {
    let (mut lines, all, [mut found, mut lists, mut pictures]) = (vec![], log.rest.len(), [0; 3]);
    while found < SAMPLE_LINES && lines.len() < SAMPLE_BYTES && all - log.rest.len() < 1 << 20 {
        let Statement { kind, label, data, .. } = log.next(context);
        let data = if kind == Kind::Data { head(data, 2 * SAMPLE_BYTES).trim_end() } else { "" };
        let is_shown = label.is_empty() && is_picture(data);
        let is_numeric = has_high_digit(data) && !is_shown && !grid::is_drawn(data);
        if is_numeric && context.label.is_empty() && label.contains(char::is_alphabetic) {
            context.label = label.trim_start().replace(char::is_numeric, "");
        }
        lists += usize::from(is_numeric && is_list(data) && !grid::is_number_labels(data, 3));
        pictures += usize::from(is_shown);
        found += if kind == Kind::End { SAMPLE_LINES } else { usize::from(kind == Kind::Data) };
        let copy = unpack::bare(data, false, context).unwrap_or(Some(String::new()));
        lines.push((copy.as_deref().unwrap_or(data).replace('\n', " ") + "\n", is_shown));
    }
    context.has_pictures = lists > 0 && pictures > 3 * lists && context.header.is_none();
    lines.into_iter().filter(|it| !(it.1 && context.has_pictures)).map(|it| it.0).collect()
}

impl Layout {
    fn of(sample: &str, form: Form, context: &Context) -> Self {
        let (queens, depth) = (context.queens(), opening_depth(sample));
        let (dimensions, is_empty) = (context.shape().dimensions(), words(sample).next().is_none());
        let numbers = |line| words(line).filter(|word| has_digit(word)).take(12).count();
        let is_one_cell = |line| match form {
            // A term may have a value, and a record a number of its own.
            Terms => {
                depth < 2 && numbers(line) <= dimensions + 1 && !sample.starts_with(['[', '{'])
            }
            Records => depth < 2 && numbers(line) <= dimensions + 1,
            Named(Pairs) => depth < 2 && numbers(line) <= dimensions,
            _ => matches!(form, Named(Squares | Codes)) && depth == 0 && numbers(line) <= 1,
        };
        let below_count = split_count(sample).map_or(sample, |(_, rest)| rest);
        let is_counted = form != Named(Codes) && below_count != sample;
        let is_run_on = |run: &str| run.trim().lines().count() as u64 / 2 >= queens && !is_counted;
        match form {
            Named(Grid) if !grid::is_listed(below_count, context) => Self::Grids,
            Literals if depth == 0 && words(sample).any(|it| it == "0") => Self::Terminated,
            _ if sample.trim().is_empty() && queens == 0 => Self::BlankLines,
            _ if is_empty || queens == 1 && !is_counted => Self::Lines,
            _ if !data_lines(sample).all(is_one_cell) => Self::Lines,
            _ if form != Terms && sample.split("\n\n").any(is_run_on) => Self::Blocks(queens),
            _ => Self::Blocks(0),
        }
    }

    /// The next note, or the statements of the next solution as one.
    pub fn cut<'a>(self, log: &mut Log<'a>, context: &Context) -> Statement<'a> {
        let (all, is_grid, mut first) = (log.rest, self == Self::Grids, log.next(context));
        while self.is_blank(first) && (self != Self::BlankLines || !first.text.trim().is_empty())
            || first.kind == Kind::Banner && !is_grid
        {
            first = log.next(context);
        }
        let is_line = matches!(self, Self::Lines | Self::BlankLines) || first.kind >= Kind::Note;
        if is_line || is_grid && first.label.is_empty() && is_count(first.data, context) {
            return first;
        }
        let last = self.last(first, log, context);
        log.rest = after(all, last.text);
        Statement { data: span(all, first.data, last.data), ..first }
    }

    /// A row of empty fields may be a grid's.
    fn is_blank(self, it: Statement) -> bool {
        it.kind == Kind::Blank && (self != Self::Grids || !it.text.contains(SEPARATORS))
    }

    /// The last statement of the solution that starts with `first`.
    fn last<'a>(self, first: Statement<'a>, log: &mut Log<'a>, context: &Context) -> Statement<'a> {
        let (is_grid, rows, stated) =
            (self == Self::Grids, context.rows(), context.options.notation);
        let is_layered = is_grid && grid::is_layer_title(first.data);
        let is_counted = lone_number(first.data).is_some() && stated != Some(Codes);
        let (mut last, mut lines, mut blanks, mut spacing, mut is_even) = (first, 1, 0, None, true);
        let is_ended = |data: &str| self == Self::Terminated && data.trim_end().ends_with(" 0");
        while self != Self::Blocks(lines as u64) && !is_ended(last.data) {
            let next = log.next(context);
            blanks = if self.is_blank(next) { blanks + 1 } else { 0 };
            let is_parted = match next.kind {
                Kind::Note | Kind::End => true,
                _ if !next.label.is_empty() && (is_grid || last.label.is_empty()) => true,
                _ if is_layered => next.text == first.data,
                _ if is_grid && blanks > 0 => rows.is_none_or(|rows| lines >= rows),
                // The reader of grids parts those that run on, but a stream must not pile up.
                _ if is_grid && is_even && lines > 999 => rows.is_some_and(|it| lines % it == 0),
                _ if is_grid => is_count(next.text, context),
                Kind::Banner => true,
                _ if is_counted => split_count(next.text).is_some(),
                // Where a blank line follows each line, it takes two to part.
                _ => blanks > *spacing.get_or_insert(blanks),
            };
            if is_parted {
                break;
            }
            is_even &= next.text.len() == first.text.len();
            (last, lines) = (next, lines + usize::from(blanks == 0));
        }
        last
    }
}

/// Whether `line` is a lone number, and no row or label of a grid.
pub fn is_count(line: &str, context: &Context) -> bool {
    let is_narrow = |it: &str| context.size().map_or(it.len() < 3, |[_, width]| it.len() != width);
    lone_number(line)
        .is_some_and(|it| has_high_digit(it) || is_narrow(it) && !has_any(line, b",;\t"))
}
