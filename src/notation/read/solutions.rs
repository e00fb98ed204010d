//! Another solver's solutions, one at a time.

use std::{collections::VecDeque, fmt, io::Read};

use super::{
    forms::Form,
    layout::{self, Layout},
    line::{self, Kind},
    log::Log,
    note,
    shared::*,
    unpack,
};
use crate::{Cell, Fault, Shape};

/// A solution as it is written, for a [`Verifier`](crate::Verifier) to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The line where it starts, from 1.
    pub line: u64,
    /// Its queens in the order written, or the first part of it that is damaged or off the board.
    pub queens: Result<Vec<Cell>, ReadError>,
}

/// The solutions in a stream, from [`Reader::read_solutions`]. An error is its last item.
pub struct Candidates<R> {
    log: Log<R>,
    form: Form,
    layout: Layout,
    /// What is left of the last record, which may hold several side by side or in a list.
    waiting: VecDeque<Candidate>,
    is_any_readable: bool,
    /// A lone number and its line, until what follows shows whether it is a total.
    number: Option<(u64, u128)>,
    error: Option<ReadError>,
    is_ended: bool,
}

/// The most solutions in one list, since a list is read whole.
const MOST_IN_LIST: usize = 1 << 20;

impl Reader {
    /// Streams the solutions in `stream`, holding one at a time. All are in one notation, and
    /// titles, statistics and separators around them are skipped.
    ///
    /// ```
    /// use chessqueens::{Problem, notation::Reader};
    ///
    /// let log = "q = [0, 1, 2, 3];\nFound 2 solutions";
    /// let mut candidates = Reader::new().read_solutions(log.as_bytes())?;
    /// let problem = Problem::new(candidates.shape().clone());
    /// let fault = problem.check(&candidates.next().unwrap()?.queens?).unwrap_err();
    /// assert_eq!(candidates.describe(fault), "row 0 column 0 attacks row 1 column 1");
    /// assert!(candidates.next().is_none());
    /// assert_eq!(candidates.stated_total().map(|total| total.count), Some(2));
    /// # Ok::<(), chessqueens::notation::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the stream fails, the notation is unclear, or the first three solutions are malformed.
    pub fn read_solutions<R: Read>(&self, stream: R) -> Result<Candidates<R>, ReadError> {
        let mut log = Log::new(stream, self, false);
        let (form, layout) = layout::plan(&mut log)?;
        let (waiting, is_any_readable, number, error, is_ended) = Default::default();
        let mut it =
            Candidates { log, form, layout, waiting, is_any_readable, number, error, is_ended };
        while !it.is_any_readable && it.waiting.len() < 3 && !it.is_ended {
            it.read_on();
        }
        if !it.is_any_readable
            && let Some(first) = it.next()
        {
            first?.queens?;
        }
        let (shape, context) = (it.shape().clone(), &mut it.log.context);
        if self.shape.is_none() && !context.is_chessboard() {
            context.remarks.push(format!("the board is {shape}, as the input says"));
        }
        context.options.shape = Some(shape);
        Ok(it)
    }
}

impl<R: Read> Candidates<R> {
    /// The board: the reader's, or else the text's, or else the chessboard.
    pub fn shape(&self) -> &Shape {
        self.log.context.shape()
    }

    /// Takes the remarks made since the last call: what was skipped or assumed, for the user.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log.context.remarks)
    }

    /// After the last item, the number of solutions that the text states. Of several, it is one
    /// that disagrees with the number listed, if any does.
    pub fn stated_total(&self) -> Option<Total> {
        self.log.context.tally.stated()
    }

    /// The fault in words, with its cells named as the text names them.
    pub fn describe(&self, fault: Fault) -> String {
        let (shape, context) = (self.shape(), &self.log.context);
        fault.describe_with(shape, |cell| context.dialect.cell(shape, context.base(), cell))
    }

    /// A placement on this board, on one line and in the text's notation. For grids, FEN and masks
    /// that is squares.
    pub fn spell(&self, queens: &[Cell]) -> String {
        self.log.context.dialect.placement(self.shape(), self.log.context.base(), queens)
    }

    fn read_on(&mut self) {
        let outcome = self.read_record();
        (self.is_ended, self.error) = (outcome != Ok(true), outcome.err());
        if self.is_ended {
            note::count_skipped(&mut self.log.context);
        }
    }

    /// Reads the next record, unless the stream has ended.
    fn read_record(&mut self) -> Result<bool, ReadError> {
        let first = self.log.advance(false, |line| self.layout.starts_at(line))?;
        if first.kind == Kind::End {
            self.number
                .take()
                .into_iter()
                .for_each(|(line, count)| self.log.context.tally.state(line, count));
            return Ok(false);
        }
        let last = self.layout.last(&first, &mut self.log)?;
        let Self { log: Log { source, context, .. }, waiting, is_any_readable, .. } = self;
        let record = &source.window()[first.data.start..last.data.end];

        if let Some(count) =
            lone_total(record, self.form, context).filter(|&it| it == 0 || !first.is_labelled())
        {
            let line = source.places().line_of(record);
            if let Some((line, count)) = self.number.replace((line, count)) {
                context.tally.state(line, count);
            }
            note::skip(record.trim(), "count", context);
        } else {
            let has_labels = first.is_labelled() && matches!(self.layout, Layout::Blocks(_));
            let copy = context.table().map(|table| table.narrow(record));
            let copy = copy.or_else(|| has_labels.then(|| Ok(without_labels(record, context))));
            let text = copy.as_ref().and_then(|copy| copy.as_deref().ok()).unwrap_or(record);
            let (mut places, waited) = (source.places().within(record, text), waiting.len());
            let mut accept = |start: &str, outcome: Parsed<Placed>| {
                *is_any_readable |= outcome.is_ok();
                // What has no letter or digit is not even a damaged solution.
                let is_junk = outcome.is_err() && !text.contains(char::is_alphanumeric);
                let queens = match outcome.and_then(Placed::on_board) {
                    Err(mistake) if mistake.is_final || is_junk => return Err(mistake),
                    _ if waiting.len() == MOST_IN_LIST => {
                        return Err(Mistake::past_limit(
                            start,
                            MOST_IN_LIST,
                            "solutions in one list",
                        ));
                    }
                    outcome => outcome.map(|placed| placed.queens),
                };
                let line = places.line_of(start);
                waiting.push_back(Candidate {
                    line,
                    queens: queens.map_err(|it| it.locate(&mut places)),
                });
                Ok(())
            };
            let outcome = match &copy {
                Some(Err(mistake)) => Err(mistake.clone()),
                _ => unpack::read(self.form, text, 0, context, &mut accept),
            };
            outcome
                .or_else(|mistake| accept(text.trim(), Err(mistake)))
                .map_err(|it| it.locate(&mut places))?;
            // Above the first solution or any grid, a number may be the board's side.
            let side = context
                .known_rows()
                .filter(|_| context.tally.found == 0 || self.layout == Layout::Grids);
            if let Some((line, count)) =
                self.number.take().filter(|it| side != it.1.try_into().ok())
            {
                context.tally.state(line, count);
            }
            context.tally.found += (waiting.len() - waited) as u128;
            if let Some((address, count)) = context.member_total.take() {
                context.tally.state(places.find(address).0, count);
            }
        }
        source.pass(last.end);
        Ok(true)
    }
}

/// The number of solutions that a record states, if it is a lone number or a lone empty list.
fn lone_total(record: &str, form: Form, context: &Context) -> Option<u128> {
    if record.trim() == "[]" {
        let is_alone = form == Form::Named(Notation::Pairs) && context.tally.found == 0;
        return (is_alone && context.queens() > 0).then_some(0);
    }
    let (number, rows) = (lone_number(record)?, context.known_rows());
    let is_packed = rows.map_or(number.len() > 3, |rows| rows == number.len() && rows <= 10);
    let is_solution = match form {
        Form::Named(Notation::Codes | Notation::Mask) => true,
        Form::Named(Notation::Grid) => !layout::is_count(record, context),
        _ => rows == Some(1) || form == Form::Named(Notation::Columns) && is_packed,
    };
    (!is_solution).then(|| number.parse().unwrap_or(u128::MAX))
}

/// A copy of `record` with spaces in place of its labels.
fn without_labels(record: &str, context: &Context) -> String {
    let blanked = |line: &str| {
        let (_, label) = line::classify(line, context);
        " ".repeat(label) + &line[label..]
    };
    record.split_inclusive('\n').map(blanked).collect()
}

impl<R: Read> Iterator for Candidates<R> {
    type Item = Result<Candidate, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.is_empty() && !self.is_ended {
            self.read_on();
        }
        self.waiting.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl<R> fmt::Debug for Candidates<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidates").field("form", &self.form).finish_non_exhaustive()
    }
}
