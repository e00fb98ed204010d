//! Cuts a stream of solutions into pieces that can each be parsed alone.

use std::{io::Read, ops::Range};

use super::{
    Notation,
    context::Context,
    error::{Mistake, ReadError},
    grid,
    items::{Nesting, UNCLOSED, is_filler, split_count},
    source::Source,
    title,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A solution takes a line, or as many as its brackets stay open.
    Lines,
    /// Each queen has a line, and a blank line, a caption or a count parts the solutions.
    Blocks,
    Grids,
    /// With no queens to place, the empty line is the solution.
    BlankLines,
}

/// Reads enough lines to recognise the notation, and returns their length.
pub(super) fn sample(source: &mut Source<impl Read>) -> Result<usize, ReadError> {
    const ENOUGH_BYTES: usize = 1 << 20;
    let (mut length, mut lines) = (0, 0);
    while lines < 2 * grid::SAMPLE_ROWS && (length < ENOUGH_BYTES || lines == 0) {
        match source.line_at(length) {
            Ok("") => break,
            Ok(line) => {
                (length, lines) = (length + line.len(), lines + usize::from(!is_filler(line)))
            }
            Err(error) if lines == 0 => return Err(error),
            // It comes again once the solutions above it are read.
            Err(_) => break,
        }
    }
    Ok(length)
}

/// A copy of `text` with spaces in place of its captions and labels.
pub(super) fn without_captions(text: &str, context: &mut Context) -> String {
    let mut copy = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let skipped = skipped_start(line, context).min(line.trim_end().len());
        copy.extend(std::iter::repeat_n(' ', skipped));
        copy.push_str(&line[skipped..]);
    }
    copy
}

/// How much of `line` is a caption or a label.
fn skipped_start(line: &str, context: &mut Context) -> usize {
    // Nearly every line is data, and most data has none of these characters.
    if !line.bytes().fold(false, |found, byte| found | matches!(byte, b'l' | b'L' | b'`')) {
        0
    } else if title::pass_caption(line, context) {
        line.len()
    } else {
        title::label(line).len()
    }
}

/// The next piece of the source's window, or `None` at the end of the stream.
pub(super) fn next(
    source: &mut Source<impl Read>,
    layout: Layout,
    context: &mut Context,
) -> Result<Option<Range<usize>>, ReadError> {
    let mut start = 0;
    let first = loop {
        let line = source.line_at(start)?;
        if line.is_empty() {
            return Ok(None);
        }
        let skipped = skipped_start(line, context);
        let is_passed = match layout {
            Layout::BlankLines => skipped == line.len(),
            Layout::Grids => is_blank_among_grids(&line[skipped..]),
            _ => is_between(&line[skipped..]),
        };
        if !is_passed {
            break start + skipped..start + line.len();
        }
        start += line.len();
    };
    let end = match layout {
        Layout::Lines | Layout::BlankLines => close_brackets(source, first.clone())?,
        Layout::Blocks => end_block(source, first.clone(), context)?,
        Layout::Grids => end_grids(source, first.clone(), context)?,
    };
    Ok(Some(first.start..end))
}

/// Less than filler, since a row of empty fields may be a grid's.
fn is_blank_among_grids(line: &str) -> bool {
    line.trim_matches([' ', '\n', '=']).is_empty()
}

/// Filler, or a rule of dashes.
fn is_between(line: &str) -> bool {
    is_filler(if line.starts_with("---") { line.trim_start_matches('-') } else { line })
}

fn close_brackets(source: &mut Source<impl Read>, first: Range<usize>) -> Result<usize, ReadError> {
    if !source.window()[first.clone()].trim_start().starts_with(['[', '{', '(']) {
        return Ok(first.end);
    }
    let (mut nesting, mut end) = (Nesting::default(), first.start);
    loop {
        let line = source.line_at(end)?;
        if line.is_empty() {
            let opener = &source.window()[first].trim_start()[..1];
            return Err(source.locate(Mistake::new(opener, UNCLOSED)));
        }
        line.bytes().for_each(|byte| nesting.pass(byte));
        end += line.len();
        if !nesting.is_open() {
            return Ok(end);
        }
    }
}

fn end_block(
    source: &mut Source<impl Read>,
    first: Range<usize>,
    context: &mut Context,
) -> Result<usize, ReadError> {
    let is_counted = split_count(&source.window()[first.clone()]).is_some()
        && context.options.notation != Some(Notation::Codes);
    // Where a blank line follows the first line, one follows every line, and it takes two to part.
    let is_double_spaced = is_filler(source.line_at(first.end)?);
    let (mut end, mut blanks) = (first.end, 0);
    loop {
        let line = source.line_at(end)?;
        blanks = if is_between(line) { blanks + 1 } else { 0 };
        let is_parted = if is_counted {
            split_count(line).is_some()
        } else {
            blanks > usize::from(is_double_spaced)
        };
        let is_rule = blanks > 0 && !is_filler(line);
        if line.is_empty() || is_parted || is_rule || skipped_start(line, context) > 0 {
            return Ok(end);
        }
        end += line.len();
    }
}

fn end_grids(
    source: &mut Source<impl Read>,
    first: Range<usize>,
    context: &mut Context,
) -> Result<usize, ReadError> {
    /// Grids with nothing between them are cut apart by their height, this many bytes at a time.
    const BATCH_BYTES: usize = 1 << 16;
    let first_line = &source.window()[first.clone()];
    let first_title = grid::is_layer_title(first_line).then(|| first_line.trim().to_owned());
    let rows = context.known_rows();
    let (mut end, mut lines, mut is_even) = (first.end, 1, true);
    loop {
        let line = source.line_at(end)?;
        let is_blank = is_blank_among_grids(line);
        let is_parted = match &first_title {
            Some(title) => line.trim() == title,
            None if is_blank => rows.is_none_or(|rows| lines >= rows),
            None => {
                is_even
                    && end - first.start > BATCH_BYTES
                    && rows.is_some_and(|rows| lines % rows == 0)
            }
        };
        if line.is_empty() || is_parted || skipped_start(line, context) > 0 {
            return Ok(end);
        }
        is_even &= line.len() == first.len();
        (end, lines) = (end + line.len(), lines + usize::from(!is_blank));
    }
}
