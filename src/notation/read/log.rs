//! A text as statements, and the passing of those that hold no data.

use std::{io::Read, ops::Range};

use super::{
    forms::{csplib, grid},
    line::{self, Kind, LONGEST},
    note,
    shared::*,
};

pub struct Log<R> {
    pub source: Source<R>,
    pub context: Context,
    /// The last title above the data.
    pub title: String,
    /// A number of queens that a title gives, which may be meant as the board's side.
    pub titled_queens: Option<(u64, ReadError)>,
}

/// A line; or as many as its brackets stay open; or one of the labelled lists in a line. Its
/// places are offsets in the source's window.
#[derive(Clone)]
pub struct Statement {
    pub kind: Kind,
    pub start: usize,
    /// What is left without a label, and without the punctuation that closes that.
    pub data: Range<usize>,
    pub end: usize,
}

impl Statement {
    pub fn is_labelled(&self) -> bool {
        self.data.start > self.start
    }
}

impl<R: Read> Log<R> {
    pub fn new(stream: R, options: &Reader, is_position: bool) -> Self {
        let (source, context) =
            (Source::new(stream, options.most_bytes()), Context::new(options, is_position));
        Self { source, context, title: String::new(), titled_queens: None }
    }

    pub fn text(&self, range: Range<usize>) -> &str {
        &self.source.window()[range]
    }

    pub fn statement(&mut self, start: usize) -> Result<Statement, ReadError> {
        let line = self.source.line_at(start)?;
        let (kind, label) = line::classify(line, &self.context);
        let (data, mut end) = (start + label, start + line.len());
        let (rest, mut nesting) = (line[label..].trim_start(), Nesting::default());
        let is_bracketed = rest.starts_with(OPENERS);
        // A time may follow a bare list: `(0.01 s)`.
        if kind == Kind::Data && !is_bracketed && line.trim_end().ends_with("s)") {
            let end = line.rfind(" (").filter(|&at| at > label).map_or(end, |at| start + at);
            return Ok(Statement { kind, start, data: data..end, end });
        } else if kind != Kind::Data || label == 0 && (!is_bracketed || self.context.is_position) {
            return Ok(Statement { kind, start, data: data..end, end });
        }
        // An open bracket carries it on to the next line, and so do a comma and an indent.
        let mut tail_of = |text: &str| match is_bracketed {
            true => nesting.close(text).map(|length| text.len() - length),
            false => (!text.trim_end().ends_with(',')).then_some(0),
        };
        let mut tail = tail_of(rest);
        // A line that starts as the first did is the next solution, and this one was cut short.
        let opening =
            head(line, LONGEST).find(char::is_numeric).filter(|&at| at > 0 && tail.is_none());
        let opening = opening.map(|at| line[..at].to_owned());
        while tail.is_none() {
            let line = self.source.line_at(end)?;
            let is_wrapped =
                line.starts_with([' ', '\t']) && line.trim_start().starts_with(char::is_numeric);
            let is_next = opening.as_ref().is_some_and(|opening| line.starts_with(opening));
            if line.is_empty() || is_next || !is_bracketed && !is_wrapped {
                break;
            }
            (tail, end) = (tail_of(line), end + line.len());
        }
        let close = end - tail.unwrap_or(0);
        let more = self.text(close..end).trim_start_matches([')', '.', ',', ';', ' ', '\t', '\n']);
        let is_more_data = more.starts_with(['(', '[', '{', ']', '}'])
            || label == 0 && !more.starts_with(char::is_alphabetic);
        let (close, end) = if is_more_data { (end, end) } else { (close, end - more.len()) };
        Ok(Statement { kind, start, data: data..close, end })
    }

    /// Passes all notes up to the next statement that `is_wanted`, or has data, and gives that.
    /// `is_above` says whether no data has come yet.
    pub fn advance(
        &mut self,
        is_above: bool,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Statement, ReadError> {
        const MOST_NOTES: usize = 1 << 17;
        let (mut offset, mut notes) = (0, 0);
        loop {
            let next = self.statement(offset)?;
            offset = match next.kind {
                Kind::End => return Ok(next),
                Kind::Blank | Kind::Banner if is_wanted(self.text(next.data.clone())) => {
                    return Ok(next);
                }
                // A title's underline goes with it.
                Kind::Blank if self.text(offset..next.end).contains('=') => {
                    self.source.pass(next.end);
                    0
                }
                Kind::Blank | Kind::Banner => next.end,
                Kind::Data if !is_above => return Ok(next),
                _ if notes == MOST_NOTES => {
                    let mistake = Mistake::past_limit(self.source.window(), notes, "lines to skip");
                    return Err(self.source.locate(mistake));
                }
                _ => {
                    let row = if is_above { self.row_below(next.end) } else { 0..0 };
                    let is_passed = self.take_note(&next, row, is_above);
                    if !is_passed.map_err(|mistake| self.source.locate(mistake))? {
                        return Ok(next);
                    }
                    self.source.pass(next.end);
                    notes += 1;
                    0
                }
            };
        }
    }

    /// The next line that is no filler or border. An error comes again when that line is read.
    fn row_below(&mut self, mut offset: usize) -> Range<usize> {
        while let Ok(line) = self.source.line_at(offset) {
            if line.is_empty() || !is_filler(line) && !grid::is_border(line) {
                return offset..offset + line.trim_end_matches('\n').len();
            }
            offset += line.len();
        }
        0..0
    }

    /// Takes what a statement says about the data, unless it is data itself.
    fn take_note(&mut self, next: &Statement, row: Range<usize>, is_above: bool) -> Parsed<bool> {
        let Self { source, context, .. } = self;
        let (whole, data) =
            (&source.window()[next.start..next.end], &source.window()[next.data.clone()]);
        let (line, is_note) = (head(whole.trim(), LONGEST), next.kind == Kind::Note);
        if is_above {
            let row = &source.window()[row];
            let may_be_size = is_note
                || line.contains(['x', 'X', '×', '\u{fffd}'])
                    && line.len() < 40
                    && line.starts_with(char::is_numeric);
            if csplib::is_instance(&source.window()[next.start..]) {
                return Ok(false);
            } else if context.header.is_none()
                && !row.is_empty()
                && note::take_header(whole.trim_end_matches('\n'), row, context)
                || may_be_size && !line::is_comment(line) && note::take_size(line, context)?
            {
                return Ok(true);
            } else if !is_note && (!context.is_position || line::names_queens(before(whole, data)))
                || context.is_position && row.is_empty() && is_note
            {
                return Ok(false);
            }
        }
        if context.is_position {
            if let Some(data) =
                (!is_note).then(|| data.trim()).or_else(|| note::suspect(line, context))
            {
                let advice = "expected a title or data, not both";
                return refuse!(
                    data,
                    "looks like data, so {} is not skipped as a title; {advice}",
                    quoted(line)
                );
            } else if let Some(queens) = note::queens_in_title(line) {
                let setting = context.options.name(Setting::Shape);
                let doubt = Mistake::new(
                    line,
                    format!("may give the board's size: expected {setting} to say it"),
                );
                self.titled_queens = Some((queens, source.locate(doubt)));
            }
        } else if let Some(count) = note::total(head(whole, LONGEST).trim_end()) {
            context.tally.state(source.places().line_of(line), count);
        }
        note::skip(line, if is_above { "title" } else { "line" }, context);
        self.title.replace_range(.., line);
        Ok(true)
    }
}
