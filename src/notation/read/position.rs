//! The reading of one position.

use std::io::Read;

use super::{
    forms::{Form, grid},
    line::{self, Kind},
    log::Log,
    note, recognise,
    shared::*,
    unpack,
};
use crate::{Board, Problem, Shape};

/// A position that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The full problem on the board, with the text's queens given and its blocked cells.
    pub problem: Problem,
    /// What was skipped or assumed, for the user.
    pub remarks: Vec<String>,
}

impl Reader {
    /// Reads the one position in `text`.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_position`].
    pub fn parse_position(&self, text: &str) -> Result<Position, ReadError> {
        if let Some(board) = self.plain_chessboard(text) {
            let problem = Problem::from(board).with_queens(self.queens.unwrap_or(8));
            return Ok(Position { problem, remarks: Vec::new() });
        }
        // Programs send many short lines of bare data, and those need no stream.
        let mut context = Context::new(self, true);
        let may_be_size = text.contains(['x', 'X']) && !text.starts_with("0x");
        let is_bare = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'=';
        if text.len() < line::LONGEST
            && !may_be_size
            && text.strip_suffix('\n').unwrap_or(text).bytes().all(is_bare)
            && line::classify(text, &context) == (Kind::Data, 0)
            && let Ok(placed) = read_data(text, "", &mut context)
        {
            return Ok(Position::new(placed, context));
        }
        self.read_position(text.as_bytes())
    }

    /// A line such as `b4 d5` or `0x802000000`, which needs no recognising.
    fn plain_chessboard(&self, line: &str) -> Option<Board> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b' ';
        if self.shape.as_ref().is_some_and(|shape| shape.sides() != [8, 8])
            || !line.bytes().all(is_plain)
        {
            return None;
        }
        match (line.strip_prefix("0x"), self.notation) {
            (Some(digits), None | Some(Notation::Mask)) => {
                u64::from_str_radix(digits, 16).ok().map(Board::from_bits)
            }
            (None, None | Some(Notation::Squares)) => {
                line.parse().ok().filter(|board: &Board| !board.is_empty())
            }
            _ => None,
        }
    }

    /// Reads the one position in `stream`.
    ///
    /// # Errors
    ///
    /// If the stream fails, or the text is malformed, ambiguous, off the board or past a limit.
    /// Queens that attack each other are no error: that problem has no solution.
    pub fn read_position(&self, stream: impl Read) -> Result<Position, ReadError> {
        let mut log = Log::new(stream, self, true);
        while log.source.widen()? {}
        let first = log.advance(true, |_| false)?;
        let Log { source, mut context, title, titled_queens } = log;
        let start = if first.is_labelled() { first.data.start } else { 0 };
        let text = trim_log(&source.window()[start..], first.is_labelled(), &mut context);
        let is_one = first.is_labelled() && start + text.trim_end().len() <= first.end;
        let text = if is_one { &source.window()[first.data] } else { text };
        let copy = context.table().map(|table| table.narrow(text)).transpose();
        let copy = copy.map_err(|mistake| source.locate(mistake))?;
        let data = copy.as_deref().unwrap_or(text);
        let placed = read_data(data, &title, &mut context);
        let placed = placed.map_err(|it| it.locate(&mut source.places().within(text, data)))?;
        if let Some((queens, doubt)) = titled_queens.filter(|_| context.known_size().is_none())
            && ![8, placed.queens.len() as u64, context.queens()].contains(&queens)
        {
            return Err(doubt);
        }
        drop((source, copy));
        note::count_skipped(&mut context);
        Ok(Position::new(placed, context))
    }
}

impl Position {
    fn new(placed: Placed, context: Context) -> Self {
        let (queens, shape) = (context.queens(), context.options.shape);
        let problem = Problem::new(shape.unwrap_or_else(Shape::chessboard)).with_queens(queens);
        let problem =
            problem.with_given(placed.queens).and_then(|it| it.with_blocked(placed.blocked));
        Self { problem: problem.expect("the forms keep to the board"), remarks: context.remarks }
    }
}

/// Cuts off what a solver prints below its solution. Below bare data, that could be spoilt data.
fn trim_log<'a>(mut text: &'a str, is_labelled: bool, context: &mut Context) -> &'a str {
    let is_log = match recognise::recognise(text, context) {
        Ok(Form::Named(Notation::Grid)) => is_labelled && opening_depth(text) > 0,
        form => is_labelled || matches!(form, Ok(Form::Terms | Form::Literals)),
    };
    while let Some(last) = data_lines(text).next_back().filter(|it| it.len() < text.trim().len()) {
        let is_footer =
            || last.starts_with("```") || last.starts_with("dtype") || note::total(last).is_some();
        match line::classify(last, context).0 {
            Kind::Note if is_log || is_footer() => note::skip(last, "line", context),
            _ if is_log && grid::is_banner(last) => {}
            _ => break,
        }
        text = before(text, last);
    }
    text
}

fn read_data(text: &str, title: &str, context: &mut Context) -> Parsed<Placed> {
    if is_filler(text) {
        context.remarks.push("the input names no queens".into());
        return Ok(Placed::default());
    }
    let form = recognise::choose(text, context)?;
    if form == Form::Named(Notation::Pairs) {
        note::doubt_header(title, text, true, context);
    }
    let placed = unpack::read_one(text, |sink| unpack::read(form, text, 0, context, sink))?;
    // A listing of solutions would otherwise pass for one position whose queens attack each other.
    let mut lines = data_lines(text).skip_while(|&line| words(line).nth(1).is_none());
    if matches!(form, Form::Named(Notation::Squares | Notation::Codes))
        && placed.queens.len() as u64 > context.queens()
        && let (Some(first), Some(second)) = (lines.next(), lines.next())
        && words(first).count() == words(second).count()
        && words(first).count() > 2
    {
        return refuse!(second, "starts a second position: expected one");
    }
    placed.on_board()
}
