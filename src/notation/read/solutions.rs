//! Another solver's solutions, one at a time.

use std::{collections::VecDeque, fmt, io::Read, ops::Range};

use super::{
    Notation, Reader, columns,
    context::{Context, Placed, Purpose},
    error::{Mistake, Parsed, ReadError},
    grid,
    items::{data_lines, is_filler, opening_depth, split_count, words},
    parse, recognise,
    record::{self, Layout},
    source::Source,
    title,
};
use crate::{Cell, Shape};

/// A solution as it is written, for a [`Verifier`](crate::Verifier) to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The line where it starts, from 1.
    pub line: u64,
    /// Its queens in the order written, or the first that is off the board.
    pub queens: Result<Vec<Cell>, ReadError>,
}

/// The solutions in a stream, from [`Reader::read_solutions`]. An error is its last item.
pub struct Candidates<R> {
    source: Source<R>,
    context: Context,
    notation: Notation,
    layout: Layout,
    /// What is left of the last piece of text, which may hold several side by side or in a list.
    waiting: VecDeque<Candidate>,
    found: u64,
    error: Option<ReadError>,
    is_ended: bool,
}

/// The most solutions in one list, since a list is read whole.
const MOST_IN_LIST: usize = 1 << 20;

impl<R: Read> Candidates<R> {
    pub(super) fn open(options: &Reader, stream: R) -> Result<Self, ReadError> {
        let mut source = Source::new(stream, options.most_bytes());
        let mut context = Context::new(options, Purpose::Solutions);
        let length = record::sample(&mut source)?;
        let (skipped, notation, layout) = plan(&source.window()[..length], &mut context)
            .map_err(|mistake| source.locate(mistake))?;
        source.pass(skipped);
        let mut candidates = Self {
            source,
            context,
            notation,
            layout,
            waiting: VecDeque::new(),
            found: 0,
            error: None,
            is_ended: false,
        };
        candidates.read_on()?;
        let shape = candidates.shape().clone();
        if options.shape.is_none() && !candidates.context.is_chessboard() {
            candidates.context.remarks.push(format!("the board is {shape}, as the input says"));
        }
        candidates.context.known_shape = Some(shape);
        Ok(candidates)
    }

    /// The board: the reader's, or else the first solution's, or else the chessboard.
    pub fn shape(&self) -> &Shape {
        self.context.shape()
    }

    /// Takes the remarks made since the last call: what was skipped or assumed, for the user.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.remarks)
    }

    fn read_on(&mut self) -> Result<(), ReadError> {
        while self.waiting.is_empty() && !self.is_ended {
            match record::next(&mut self.source, self.layout, &mut self.context)? {
                Some(range) if self.is_total(range.clone()) => {
                    self.context
                        .remarks
                        .push(format!("skipped the last line, {}, as the count", self.found));
                    self.is_ended = true;
                }
                Some(range) => self.read_record(range)?,
                None => self.is_ended = true,
            }
        }
        Ok(())
    }

    /// Whether this piece is the stream's last line, and the number of solutions above it.
    fn is_total(&mut self, range: Range<usize>) -> bool {
        let line = &self.source.window()[range.clone()];
        let (name, number) = line.split_once([':', '=']).unwrap_or(("", line));
        let is_named = ["total", "count"].iter().any(|word| name.trim().eq_ignore_ascii_case(word));
        let is_bare = name.is_empty() && !is_number_a_solution(self.notation, &self.context);
        self.found > 0
            && (is_named || is_bare)
            && number.trim().parse() == Ok(self.found)
            && self.source.line_at(range.end) == Ok("")
    }

    fn read_record(&mut self, range: Range<usize>) -> Result<(), ReadError> {
        let (text, mut places) = (&self.source.window()[range.clone()], self.source.places());
        let waiting = &mut self.waiting;
        let outcome =
            parse(self.notation, text, &mut self.context, &mut |start, placed: Placed| {
                if waiting.len() == MOST_IN_LIST {
                    let complaint =
                        format!("is past the limit of {MOST_IN_LIST} solutions in one list");
                    return Err(Mistake::new(start, complaint).with_advice("expected one a line"));
                }
                let line = places.line_of(start);
                let queens = placed
                    .off_board
                    .map_or(Ok(placed.queens), |mistake| Err(mistake.locate(&mut places)));
                waiting.push_back(Candidate { line, queens });
                Ok(())
            });
        outcome.map_err(|mistake| self.source.locate(mistake))?;
        self.found += self.waiting.len() as u64;
        self.source.pass(range.end);
        Ok(())
    }
}

/// From the start of the stream: how many bytes come above the data, and how to read the rest.
fn plan(sample: &str, context: &mut Context) -> Parsed<(usize, Notation, Layout)> {
    let mut data = title::pass_preamble(sample, context)?;
    let bare = record::without_captions(data, context);
    let notation =
        recognise::choose(&bare, context).map_err(|mistake| mistake.moved(&bare, data))?;
    if notation == Notation::Csplib {
        return Err(Mistake::expected(
            data.trim(),
            "solutions, not a CSPLib instance, which is for --input",
        ));
    }
    if notation == Notation::Columns {
        columns::settle_by_majority(&bare, context)
            .map_err(|mistake| mistake.moved(&bare, data))?;
    }
    let layout = layout(&bare, notation, context);
    let is_labelled =
        !title::label(sample[..sample.len() - data.len()].rsplit('\n').next().unwrap_or_default())
            .is_empty();
    if let Some((count, rest)) = split_count(data)
        && !is_labelled
        && layout != Layout::Blocks
        && !is_number_a_solution(notation, context)
        && words(rest).next().is_some()
        && match notation {
            Notation::Grid => grid::split_size(data).is_some(),
            _ => data_lines(&bare[bare.len() - rest.len()..])
                .all(|line| split_count(line).is_none_or(|(other, _)| other.len() != count.len())),
        }
    {
        context.remarks.push(format!("skipped the first line, {count:.20}, as a count or a size"));
        data = rest;
    }
    // The window must start with a line, for columns to be right.
    let above = &sample[..sample.len() - data.len()];
    let is_line_spent = data.lines().next().is_none_or(is_filler);
    let skipped =
        if is_line_spent { above.len() } else { above.rfind('\n').map_or(0, |end| end + 1) };
    Ok((skipped, notation, layout))
}

fn is_number_a_solution(notation: Notation, context: &Context) -> bool {
    matches!(notation, Notation::Codes | Notation::Mask)
        || (notation != Notation::Grid && context.known_rows() == Some(1))
}

fn layout(data: &str, notation: Notation, context: &Context) -> Layout {
    let queens = context.options.queens.unwrap_or(context.shape().capacity());
    let words_in_cell = match notation {
        Notation::Grid if !grid::is_listed(data) => return Layout::Grids,
        _ if queens == 0 && words(data).next().is_none() => return Layout::BlankLines,
        Notation::Squares | Notation::Codes => 1,
        Notation::Pairs => context.shape().dimensions(),
        _ => return Layout::Lines,
    };
    let is_one_cell = |line| {
        words(line)
            .filter(|word| word.contains(|c: char| c.is_ascii_digit()))
            .nth(words_in_cell)
            .is_none()
    };
    let is_counted = notation != Notation::Codes && split_count(data).is_some();
    let is_listed = opening_depth(data) > usize::from(notation == Notation::Pairs);
    if (queens != 1 || is_counted) && !is_listed && data_lines(data).all(is_one_cell) {
        Layout::Blocks
    } else {
        Layout::Lines
    }
}

impl<R: Read> Iterator for Candidates<R> {
    type Item = Result<Candidate, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.read_on() {
            (self.error, self.is_ended) = (Some(error), true);
        }
        self.waiting.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl<R> fmt::Debug for Candidates<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidates").field("notation", &self.notation).finish_non_exhaustive()
    }
}
