//! The reading of one position.

use std::io::Read;

use super::{forms::*, line::*, log::*, note, recognise::*, shared::*, source::*, title, unpack};
use crate::{Board, Problem, Shape, notation::read::shared::Notation::*};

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
        // Programs send many short lines, and those need no stream.
        if let Some(problem) = self.plain_chessboard(text).map(Problem::from) {
            let problem = problem.with_queens(self.queens.unwrap_or(8));
            Ok(Position { problem, remarks: Vec::new() })
        } else if text.len() < LONGEST && is_tidy(text) {
            read(text, &mut Context::new(self, true)).map_err(|it| it.locate(Place::top(text)))
        } else {
            self.read_position(text.as_bytes())
        }
    }

    /// A line such as `b4 d5` or `0x802000000`, which needs no recognising.
    fn plain_chessboard(&self, line: &str) -> Option<Board> {
        let is_plain = line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
        (is_plain && self.shape.as_ref().is_none_or(|it| it.sides() == [8, 8])).then_some(())?;
        match (line.strip_prefix("0x"), self.notation) {
            (Some(hex), None | Some(Mask)) => {
                u64::from_str_radix(hex, 16).ok().map(Board::from_bits)
            }
            (None, None | Some(Squares)) => line.parse().ok().filter(|it: &Board| !it.is_empty()),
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
        let mut source = Source::new(stream, self.most_bytes());
        while !source.is_ended {
            source.widen()?;
        }
        let place = source.window();
        read(place.rest, &mut Context::new(self, true)).map_err(|it| it.locate(place))
    }
}

fn read(text: &str, context: &mut Context) -> Parsed<Position> {
    let mut log = Log::new(text);
    let (title, first) = title::pass(&mut log, context)?;
    let data = trim_log(log.rest, first, context)?;
    unpack::read_bare(data, false, context, &|text, context| read_data(text, title, context))?;
    let (queens, blocked) = (context.take_position(data)?, std::mem::take(&mut context.blocked));
    title::doubt_size(before(text, log.rest), [8, queens.len() as u64, context.queens()], context)?;
    note::count_skipped(context);
    let (count, shape) = (context.queens(), context.options.shape.take());
    let problem = Problem::new(shape.unwrap_or_else(Shape::chessboard)).with_queens(count);
    let problem = problem.with_given(queens).and_then(|problem| problem.with_blocked(blocked));
    let problem = problem.expect("the forms keep to the board");
    Ok(Position { problem, remarks: std::mem::take(&mut context.remarks) })
}

/// Cuts off what a solver prints below its solution. Below bare data, that could be spoilt data.
fn trim_log<'a>(mut text: &'a str, first: Statement<'a>, context: &mut Context) -> Parsed<&'a str> {
    let (mut below, is_labelled) = (after(text, first.text), !first.label.is_empty());
    let is_log = || match is_labelled {
        true => opening_depth(first.data) > 0 || !grid::is_drawn(first.data),
        false => terms::find(head(text, LONGEST)).is_some() || literals::starts(text),
    };
    let is_log = !is_filler(below) && is_log();
    while let Some(last) = data_lines(below).next_back() {
        let is_footer = last.starts_with("```") || last.contains("dtype");
        let may_end = || is_log || is_footer || note::total(last).is_some();
        match classify(last, context).0 {
            Kind::Note if may_end() => note::skip(last, "line", context)?,
            _ if is_log && grid::is_banner(last) => {}
            _ => break,
        }
        (text, below) = (before(text, last), before(below, last));
    }
    let rest = if is_filler(below) { first.data } else { after(text, first.label) };
    Ok(if is_labelled { rest } else { text })
}

fn read_data(text: &str, title: &str, context: &mut Context) -> Parsed<()> {
    if is_filler(text) {
        remark!(context, "the input names no queens");
        return context.add(text, Ok(Vec::new()));
    } else if text.trim_ascii() == "[]" {
        // The empty board, in any notation.
        return context.add(text, Ok(Vec::new()));
    }
    let form = choose(text, context)?;
    title::doubt_header(title, text, form, context);
    unpack::read(form, text, 0, context)?;
    // A listing of solutions would otherwise pass for one position whose queens attack each other.
    let mut lines = data_lines(text).map(|it| (it, words(it).count())).skip_while(|it| it.1 < 2);
    if matches!(form, Form::Named(Squares | Codes))
        && matches!(&context.found[..], [(_, Ok(queens))] if queens.len() as u64 > context.queens())
        && let (Some((_, first @ 3..)), Some((line, second))) = (lines.next(), lines.next())
    {
        ensure(first != second, line, "starts a second position: expected one")?;
    }
    Ok(())
}
