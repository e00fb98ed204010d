//! Another solver's solutions, one at a time.

use std::{collections::VecDeque, fmt, io::Read};

use super::{forms::Form, layout::*, line::*, log::*, note, shared::*, source::*, tally::*};
use crate::{Cell, Fault, Shape, notation::read::unpack::*};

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
    source: Source<R>,
    context: Context,
    plan: Plan,
    tally: Tally,
    /// What is left of the last statement, which may hold several side by side or in a list.
    waiting: VecDeque<Result<Candidate, ReadError>>,
    damaged: usize,
    is_ended: bool,
}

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
        let mut source = Source::new(stream, self.most_bytes());
        let (plan, rest, context) = loop {
            source.widen()?;
            let (place, mut context) = (source.window(), Context::new(self, false));
            let mut log = Log::new(place.rest);
            let plan = plan(&mut log, &mut context).map_err(|mistake| mistake.locate(place));
            if !log.is_starved || source.is_ended {
                break (plan?, log.rest.len(), context);
            }
        };
        let (tally, waiting, damaged, is_ended) = Default::default();
        let mut it = Candidates { source, context, plan, tally, waiting, damaged, is_ended };
        it.pass(rest);
        while it.waiting.len() == it.damaged && it.damaged < 3 && !it.is_ended {
            it.read_on();
        }
        if it.tally.found == it.damaged as u128 {
            it.next().transpose()?.map(|first| first.queens).transpose()?;
        }
        it.context.fix_shape();
        if self.shape.is_none() && !it.context.is_chessboard() {
            let shape = it.shape().clone();
            remark!(it.context, "the board is {shape}, as the input says");
        }
        Ok(it)
    }
}

impl<R: Read> Candidates<R> {
    /// The board: the reader's, or else the text's, or else the chessboard.
    pub fn shape(&self) -> &Shape {
        self.context.shape()
    }

    /// Takes the remarks made since the last call: what was skipped or assumed, for the user.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.remarks)
    }

    /// After the last item, the number of solutions that the text states. Of several, it is one
    /// that disagrees with the number listed, if any does.
    pub fn stated_total(&self) -> Option<Total> {
        self.tally.stated()
    }

    /// The fault in words, with its cells named as the text names them.
    pub fn describe(&self, fault: Fault) -> String {
        let (shape, context) = (self.shape(), &self.context);
        fault.describe_with(shape, |cell| context.dialect.cell(shape, context.base(), cell))
    }

    /// A placement on this board, on one line and in the text's notation. For grids, FEN and masks
    /// that is squares.
    pub fn spell(&self, queens: &[Cell]) -> String {
        self.context.dialect.placement(self.shape(), self.context.base(), queens)
    }

    /// Reads a note or a solution; or more text, if the window may end within that.
    fn read_on(&mut self) {
        let mut log = Log::new(self.source.window().rest);
        let next = self.plan.1.cut(&mut log, &self.context);
        let outcome = if log.is_starved && !self.source.is_ended {
            self.source.widen()
        } else {
            self.is_ended = next.kind == Kind::End;
            let outcome = take(next, self.plan, self.tally.found, &mut self.context);
            let outcome = outcome.map_err(|mistake| mistake.locate(self.source.window()));
            self.pass(log.rest.len());
            outcome
        };
        self.is_ended |= outcome.is_err();
        self.waiting.extend(outcome.err().map(Err));
        if self.is_ended {
            note::count_skipped(&mut self.context);
        }
    }

    /// Gives what was found its lines, and keeps only the `rest` of the window.
    fn pass(&mut self, rest: usize) {
        let (mut place, rows) = (self.source.window(), self.context.rows());
        for (start, placed) in self.context.found.drain(..) {
            // Above the first solution or any grid, a number may be the board's side.
            self.tally.add(rows.filter(|_| self.tally.found == 0 || self.plan.1 == Layout::Grids));
            self.damaged += usize::from(matches!(&placed, Err(it) if it.gravity == Damage));
            place = place.at(start);
            let queens = placed.map_err(|it| it.locate(place));
            self.waiting.push_back(Ok(Candidate { line: place.line, queens }));
        }
        place = self.source.window();
        for (address, count, wording) in self.context.totals.drain(..) {
            place = place.at(address);
            self.tally.state(Total { line: place.line, count }, wording);
        }
        self.source.keep(rest);
    }
}

/// Reads what `it` says, after so many solutions were `found`.
fn take(it: Statement, (form, layout): Plan, found: u128, context: &mut Context) -> Parsed<()> {
    let (data, is_labelled) = (it.data, !it.label.is_empty());
    let is_none = form == Form::Named(Notation::Pairs) && found == 0 && context.queens() > 0;
    let count = lone_total(data, form, context).filter(|&count| count == 0 || !is_labelled);
    if it.kind >= Kind::Note {
        return if it.kind == Kind::End { Ok(()) } else { note::skip(it.text, "line", context) };
    } else if let Some(count) = count.or((is_none && data.trim() == "[]").then_some(0)) {
        context.totals.push((address(data), count, String::new()));
        return note::skip(data, "count", context);
    }
    context.notes_in_a_row = 0;
    let has_labels = is_labelled && matches!(layout, Layout::Blocks(_));
    let outcome = read_bare(data, has_labels, context, &|it, context| read(form, it, 0, context));
    outcome.or_else(|mistake| context.add(data.trim(), Err(mistake)))?;
    // What has no letter or digit is not even a damaged solution.
    let junk = context.found.pop_if(|it| it.1.is_err() && !data.contains(char::is_alphanumeric));
    junk.map_or(Ok(()), |(_, placed)| placed.map(drop))
}

/// The number of solutions that `data` states, if it is a lone number.
fn lone_total(data: &str, form: Form, context: &Context) -> Option<u128> {
    let (number, rows) = (lone_number(data)?, context.rows());
    let is_packed = rows.map_or(number.len() > 3, |rows| rows == number.len() && rows <= 10);
    let is_solution = match form {
        Form::Named(Notation::Codes | Notation::Mask) => true,
        Form::Named(Notation::Grid) => !is_count(data, context),
        _ => rows == Some(1) || form == Form::Named(Notation::Columns) && is_packed,
    };
    (!is_solution).then(|| number.parse().unwrap_or(u128::MAX))
}

impl<R: Read> Iterator for Candidates<R> {
    type Item = Result<Candidate, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.is_empty() && !self.is_ended {
            self.read_on();
        }
        self.waiting.pop_front()
    }
}

impl<R> fmt::Debug for Candidates<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidates").field("form", &self.plan.0).finish_non_exhaustive()
    }
}
