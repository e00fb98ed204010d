//! Grids: bare, bordered, labelled, side by side, in layers, or listed as JSON.

mod picture;
mod style;
mod symbols;

pub(super) use symbols::{
    is_binary, is_drawn, is_layer_title, is_listed, is_mostly_cells, is_own_line, split_size,
};

use super::{
    context::{Context, Purpose, Sink},
    error::{Mistake, Parsed},
    items::{Gap, Items, integer, span, words},
    title,
};
use picture::{Band, Picture, Stack};
use style::{Line, Style, is_stroke};
use symbols::count_cells;

/// How many lines of a stream recognition sees, if the stream has them.
pub(super) const SAMPLE_ROWS: usize = 32;

/// Reads every grid in `text`.
pub(super) fn read(mut text: &str, context: &mut Context, sink: &mut Sink) -> Parsed<()> {
    if let Some((size, rest)) = split_size(text) {
        let sides: Vec<usize> = words(size).filter_map(integer).collect();
        let is_cube = context.shape().dimensions() > 2
            || rest.trim_start().lines().next().is_some_and(is_layer_title);
        if !is_cube {
            context.state_shape(size, "a grid", &[sides[0], sides[sides.len() - 1]])?;
        }
        text = rest;
    }
    let is_listed = is_listed(text);
    let style = if is_listed { Style::default() } else { Style::of(text)? };
    let mut grids = Grids {
        context,
        sink,
        style,
        band: Band::default(),
        gaps: Gaps::default(),
        titles: Vec::new(),
        stack: None,
        shortest_stroke: None,
    };
    if is_listed {
        grids.read_list(text)?
    } else {
        grids.read_lines(text)?
    }
    grids.end_board()
}

/// The blank lines inside the open band.
#[derive(Default)]
struct Gaps {
    count: usize,
    rows_at_first: usize,
    rows_at_last: usize,
}

struct Grids<'a, 'c, 's> {
    context: &'c mut Context,
    sink: &'c mut Sink<'s>,
    style: Style,
    band: Band<'a>,
    gaps: Gaps,
    /// The coordinates of the open band's layers.
    titles: Vec<&'a str>,
    stack: Option<Stack<'a>>,
    /// Of the lines of dashes that were taken for borders.
    shortest_stroke: Option<&'a str>,
}

impl<'a> Grids<'a, '_, '_> {
    fn read_lines(&mut self, text: &'a str) -> Parsed<()> {
        let mut is_after_blank = false;
        for line in text.lines() {
            match self.style.classify(line) {
                Line::Blank => is_after_blank = true,
                Line::Frame if is_stroke(line) => {
                    let strokes = self.shortest_stroke.into_iter().chain([line]);
                    self.shortest_stroke = strokes.min_by_key(|stroke| count_cells(stroke));
                }
                Line::Frame => {}
                Line::Layers => self.start_layers(line)?,
                Line::Row if title::pass_caption(line, self.context) => self.end_board()?,
                Line::Row => {
                    self.before_row(std::mem::take(&mut is_after_blank))?;
                    self.band.add_row(line, &self.style, &self.context.options)?;
                }
            }
        }
        Ok(())
    }

    /// Rows are strings, or lists of single cells.
    fn read_list(&mut self, text: &'a str) -> Parsed<()> {
        let mut items = Items::new(text).peekable();
        while let Some(first) = items.next().transpose()? {
            let (mut last, mut row_depth) = (first.text, first.depth);
            if !symbols::is_row(first.text) {
                row_depth = row_depth.saturating_sub(1);
                while let Some(Ok(cell)) =
                    items.next_if(|next| next.as_ref().is_ok_and(|next| next.gap != Gap::Break))
                {
                    last = cell.text;
                }
            }
            if first.shared_depth < row_depth || (row_depth == 0 && first.gap == Gap::Break) {
                self.end_board()?;
            }
            self.band.add_row(span(text, first.text, last), &self.style, &self.context.options)?;
        }
        Ok(())
    }

    /// Decides whether the next row starts a new flat grid. A blank line may part two grids, but
    /// may also be a stray one, or come after every row.
    fn before_row(&mut self, is_after_blank: bool) -> Parsed<()> {
        let Some(&Picture { rows, width, .. }) =
            self.band.pictures.first().filter(|_| self.titles.is_empty())
        else {
            return Ok(());
        };
        let is_full = match self.context.known_rows() {
            Some(known) if is_after_blank => rows >= known,
            Some(_) => {
                self.context.purpose == Purpose::Solutions
                    && self.context.shape().sides() == [rows, width]
                    && self.gaps.count == 0
                    && !self.style.has_row_labels
            }
            None => {
                is_after_blank
                    && (self.style.has_row_labels || rows >= width)
                    && rows - self.gaps.rows_at_last > 1
            }
        };
        if is_full {
            return self.end_band();
        }
        if is_after_blank {
            let rows_at_first = if self.gaps.count == 0 { rows } else { self.gaps.rows_at_first };
            self.gaps = Gaps { count: self.gaps.count + 1, rows_at_first, rows_at_last: rows };
        }
        Ok(())
    }

    fn start_layers(&mut self, line: &'a str) -> Parsed<()> {
        self.end_band()?;
        let titles = line.trim().split_inclusive(['r', 'R']).skip(1);
        let titles = titles.map(|title| title.trim_end_matches(char::is_alphabetic).trim());
        self.titles.extend(titles.take(picture::MOST_SIDE_BY_SIDE + 1));
        Ok(())
    }

    fn end_band(&mut self) -> Parsed<()> {
        let (band, gaps, titles) = (
            std::mem::take(&mut self.band),
            std::mem::take(&mut self.gaps),
            std::mem::take(&mut self.titles),
        );
        band.check_labels(&self.style, self.context)?;
        let Some(&first_title) = titles.first() else {
            return band.pictures.into_iter().try_for_each(|picture| self.end_flat(picture, &gaps));
        };
        if titles.len() != band.pictures.len() {
            let complaint = format!(
                "has {} grids below it: expected one under each layer's title",
                band.pictures.len()
            );
            return Err(Mistake::new(first_title, complaint));
        }
        for (title, picture) in titles.into_iter().zip(band.pictures) {
            match &mut self.stack {
                Some(stack) if stack.first_title != title => stack.add(title, picture)?,
                _ => {
                    self.end_stack()?;
                    self.stack = Some(Stack::new(title, picture)?);
                }
            }
        }
        Ok(())
    }

    fn end_flat(&mut self, picture: Picture, gaps: &Gaps) -> Parsed<()> {
        let Picture { first_row, rows, width, .. } = picture;
        let is_known = self.context.known_shape.is_some();
        let is_one_board = gaps.count == 0
            || match is_known {
                true => self.context.shape().sides() == [rows, width],
                false => rows == width || gaps.count + 1 == rows,
            };
        if !is_one_board {
            self.context.state_shape(first_row, "a grid", &[gaps.rows_at_first, width])?;
            return Err(Mistake::new(
                first_row,
                "starts grids that blank lines part: expected one",
            )
            .with_advice("if they are one board, give its --board"));
        }
        if !is_known
            && self.context.purpose == Purpose::Solutions
            && (rows == 1 && width > 1 || rows > width && picture.placed.queens.len() > width)
        {
            return Err(Mistake::new(
                first_row,
                "starts a grid whose end is unclear: expected --board to give the size",
            ));
        }
        if !is_known
            && rows != width
            && first_row.starts_with([',', ';'])
            && self.style.delimiter.is_none()
        {
            return Err(Mistake::new(
                first_row,
                "starts with an empty field: expected a cell, or --board",
            ));
        }
        if !is_known
            && rows != width
            && let Some(stroke) = self.shortest_stroke.filter(|stroke| count_cells(stroke) == width)
        {
            return Err(Mistake::new(stroke, "could be a border or an empty row")
                .with_advice("expected the other rows' character for an empty cell, or --board"));
        }
        if !is_known && gaps.count > 0 {
            self.context.remark_once("gaps", || {
                format!("the grid is read as one {rows}x{width} board, across its blank lines")
            });
        }
        self.context.state_shape(first_row, "a grid", &[rows, width])?;
        (self.sink)(first_row, picture.placed)
    }

    fn end_stack(&mut self) -> Parsed<()> {
        let Some(stack) = self.stack.take() else { return Ok(()) };
        (self.sink)(stack.first_title, stack.finish(self.context)?)
    }

    fn end_board(&mut self) -> Parsed<()> {
        self.end_band()?;
        self.end_stack()
    }
}
