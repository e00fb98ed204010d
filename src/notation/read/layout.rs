//! Which statements of a stream make one solution, as a sample from its start shows.

use std::io::Read;

use super::{
    forms::{Form, csplib, grid, records, terms},
    line::{self, Kind},
    log::{Log, Statement},
    note,
    recognise::{self, SAMPLE_BYTES, SAMPLE_LINES},
    shared::{Notation::*, *},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A solution takes a statement.
    Lines,
    /// Each queen has a line. A blank line, a note or a count parts the solutions, or else this
    /// many lines do.
    Blocks(u64),
    Grids,
    /// A 0 ends each solution.
    Literals,
    /// With no queens to place, the empty line is the solution.
    BlankLines,
}

/// Passes what is above the data, and finds how to read the rest.
pub fn plan(log: &mut Log<impl Read>) -> Result<(Form, Layout), ReadError> {
    let mut next = log.advance(true, |_| false)?;
    let (mut sample, start) = (String::new(), next.data.start);
    let (mut lines, mut run, mut longest_run) = (0, 0, 0);
    while next.kind != Kind::End && lines < SAMPLE_LINES && next.start < 16 * SAMPLE_BYTES + start {
        let (Log { source, context, .. }, is_data) = (&mut *log, next.kind == Kind::Data);
        let data = head(&source.window()[next.data.clone()], 2 * SAMPLE_BYTES);
        if next.is_labelled()
            && context.label.is_empty()
            && data.contains(|c| matches!(c, '2'..='9'))
            && !grid::is_drawn(data)
        {
            context.label = line::stem(&source.window()[next.start..next.data.start]);
            sample.truncate(if grid::is_drawn(&sample) { 0 } else { sample.len() });
        }
        let unwrapped =
            (next.is_labelled() && opening_depth(data) == 0).then(|| data.replace('\n', " "));
        let narrowed =
            context.table().map(|table| table.narrow(data).unwrap_or_default()).or(unwrapped);
        sample.extend(
            [narrowed.as_deref().unwrap_or(data).trim_end_matches('\n'), "\n"]
                .into_iter()
                .filter(|_| is_data),
        );
        (lines, run) = (lines + usize::from(is_data), if is_data { run + 1 } else { 0 });
        longest_run = longest_run.max(run);
        // An error comes again once the solutions above it are read.
        let Ok(following) = log.statement(next.end) else { break };
        next = following;
    }
    let Log { source, context, title, .. } = log;
    let first = source.window()[start..].trim_start();
    let form =
        settle(first, &sample, lines, context).map_err(|it| source.locate(it.moved_to(first)))?;
    if let Form::Named(notation @ (Pairs | Columns)) = form {
        note::doubt_header(title, &sample, notation == Pairs, context);
    }
    Ok((form, Layout::of(&sample, form, longest_run, context)))
}

/// The form of a `sample` of so many `statements`, and the board if they give it.
fn settle(text: &str, sample: &str, statements: usize, context: &mut Context) -> Parsed<Form> {
    let form = match recognise::choose(sample, context) {
        _ if csplib::is_instance(text) => Form::Named(Csplib),
        Err(_) if lone_number(sample).is_some() => Form::Named(Columns),
        form => form?,
    };
    if form == Form::Named(Csplib) {
        return Err(Mistake::expected(
            text,
            "solutions, not a CSPLib instance, which is a problem",
        ));
    }
    // The length of most lists gives the board, since the very first may be faulty.
    let are_lines = sample.len() < SAMPLE_BYTES && sample.lines().count() == statements;
    if form == Form::Named(Columns)
        && context.known_size().is_none()
        && are_lines
        && opening_depth(sample) < 2
    {
        let mut lengths: Vec<usize> = data_lines(sample).map(|line| words(line).count()).collect();
        lengths.sort_unstable();
        if let Some(&side @ 4..) = lengths.get(lengths.len() / 2).filter(|_| statements > 1) {
            context.state_shape(sample, "a column list", &[side; 2])?;
        }
    }
    Ok(form)
}

impl Layout {
    /// `run` is the most lines of data that nothing parts.
    fn of(sample: &str, form: Form, run: u64, context: &Context) -> Self {
        let (queens, is_empty) = (context.queens(), words(sample).next().is_none());
        let numbers = |line| words(line).filter(|word| has_digit(word)).take(12).count();
        let is_one_cell = |line| match form {
            Form::Terms => terms::is_one(line),
            Form::Records => records::is_one(line),
            Form::Named(Pairs) => numbers(line) <= context.shape().dimensions(),
            _ => matches!(form, Form::Named(Squares | Codes)) && numbers(line) <= 1,
        };
        let is_listed =
            opening_depth(sample) > usize::from(!matches!(form, Form::Named(Squares | Codes)));
        let is_counted = form != Form::Named(Codes) && split_count(sample).is_some();
        let may_be_blocks = (queens != 1 || is_counted)
            && !is_listed
            && !is_empty
            && !sample.starts_with(['[', '{']) | (form != Form::Terms);
        match form {
            Form::Named(Grid) if !grid::is_listed(sample) => Self::Grids,
            Form::Literals if opening_depth(sample) == 0 && words(sample).any(|it| it == "0") => {
                Self::Literals
            }
            _ if queens == 0 && is_empty => Self::BlankLines,
            _ if may_be_blocks && data_lines(sample).all(is_one_cell) => {
                Self::Blocks(if run / 2 >= queens && !is_counted && form != Form::Terms {
                    queens
                } else {
                    0
                })
            }
            _ => Self::Lines,
        }
    }

    /// Whether a solution may start at a `line` of punctuation, as a row of empty cells is.
    pub fn starts_at(self, line: &str) -> bool {
        self == Self::BlankLines && line.trim().is_empty()
            || self == Self::Grids && !is_blank_among_grids(line)
    }

    /// The last statement of the record that starts with `first`.
    pub fn last(self, first: &Statement, log: &mut Log<impl Read>) -> Result<Statement, ReadError> {
        /// Grids with nothing between them are cut apart by their height, this many bytes at a time.
        const BATCH_BYTES: usize = 1 << 16;
        let (text, is_grid) = (log.text(first.data.clone()), self == Self::Grids);
        if matches!(self, Self::Lines | Self::BlankLines)
            || is_grid
                && (is_count(text, &log.context)
                    || opening_depth(text) > 1
                    || grid::is_flattened(text, &log.context))
        {
            return Ok(first.clone());
        }
        let title = (is_grid && grid::is_layer_title(text)).then(|| text.to_owned());
        let is_counted = split_count(text).is_some() && log.context.options.notation != Some(Codes);
        let (mut last, mut lines, mut blanks, mut spacing) = (first.clone(), 1, 0, None);
        let (rows, mut is_even) = (log.context.known_rows(), true);
        while self != Self::Blocks(lines as u64)
            && !(self == Self::Literals && log.text(last.data.clone()).trim_end().ends_with(" 0"))
        {
            let next = log.statement(last.end)?;
            let text = log.text(next.start..next.end);
            let is_blank = next.kind == Kind::Blank && (!is_grid || is_blank_among_grids(text));
            blanks = if is_blank { blanks + 1 } else { 0 };
            let is_parted = match &title {
                _ if matches!(next.kind, Kind::Note | Kind::End) => true,
                _ if next.is_labelled() && (is_grid || !last.is_labelled()) => true,
                Some(title) => text == title,
                _ if is_grid && is_blank => rows.is_none_or(|rows| lines >= rows),
                _ if is_grid => {
                    is_count(text, &log.context)
                        || is_even
                            && last.end > BATCH_BYTES
                            && rows.is_some_and(|rows| lines % rows == 0)
                }
                _ if next.kind == Kind::Banner => true,
                _ if is_counted => split_count(text).is_some(),
                // Where a blank line follows the first line, one follows each, and it takes two to part.
                _ => blanks > *spacing.get_or_insert(blanks),
            };
            if is_parted {
                break;
            }
            is_even &= text.len() == first.end - first.start;
            (last, lines) = (next, lines + usize::from(!is_blank));
        }
        Ok(last)
    }
}

/// Less than filler, since a row of empty fields may be a grid's.
fn is_blank_among_grids(line: &str) -> bool {
    is_filler(line) && !line.contains(SEPARATORS)
}

/// Whether `line` is a lone number, and no row or label of a grid.
pub fn is_count(line: &str, context: &Context) -> bool {
    let is_row = |number: &str| {
        number.bytes().all(|digit| digit < b'2')
            && context
                .known_size()
                .is_none_or(|[_, width]| number.len() == width || line.contains(SEPARATORS))
    };
    lone_number(line).is_some_and(|number| !is_row(number))
}
