//! Rows to flat pictures, and pictures to a board of layers.

use super::{
    style::{Style, split_label},
    symbols::{Symbol, take_char},
};
use crate::{
    Cell, Shape,
    notation::read::{
        Mark, Reader,
        context::{Context, Placed},
        error::{Mistake, Parsed},
        items::{integer, words},
    },
};

pub(super) const MOST_SIDE_BY_SIDE: usize = 1000;

/// A flat grid, as far as it has been read.
#[derive(Default)]
pub(super) struct Picture<'a> {
    pub first_row: &'a str,
    pub rows: usize,
    pub width: usize,
    pub placed: Placed,
    /// The cells so far, an unfinished row's included.
    cells: usize,
}

impl<'a> Picture<'a> {
    fn add_cell(&mut self, mark: Mark, part: &str) -> Parsed<()> {
        let cell = Cell(self.cells as u64);
        match mark {
            Mark::Queen => self.placed.queens.push(cell),
            Mark::Blocked => self.placed.blocked.push(cell),
            Mark::Empty => {}
        }
        self.cells += 1;
        self.placed.check_size(part)
    }

    fn end_row(&mut self, row: &'a str) -> Parsed<()> {
        let found = self.cells - self.rows * self.width;
        if self.rows == 0 {
            (self.first_row, self.width) = (row, found);
        } else if found != self.width {
            return Err(Mistake::new(
                row,
                format!("has {found} cells: expected {}, as in the first row", self.width),
            ));
        }
        self.rows += 1;
        Ok(())
    }
}

/// Pictures side by side, which gain their rows together.
#[derive(Default)]
pub(super) struct Band<'a> {
    pub pictures: Vec<Picture<'a>>,
    /// The first row's label, and the last one's with its text.
    labels: Option<(usize, usize, &'a str)>,
}

impl<'a> Band<'a> {
    pub fn rows(&self) -> usize {
        self.pictures.first().map_or(0, |picture| picture.rows)
    }

    pub fn add_row(&mut self, line: &'a str, style: &Style, options: &Reader) -> Parsed<()> {
        let (label, mut rest) =
            if style.has_row_labels { self.pass_label(line)? } else { ("", line) };
        if line.contains("-1")
            && words(line).nth(1).is_some()
            && let Some(number) = words(line).find(|&word| word == "-1")
        {
            return Err(Mistake::expected(number, "one character for each cell"));
        }
        let (is_first_row, mut place) = (self.pictures.is_empty(), 0);
        if is_first_row {
            self.pictures.push(Picture::default());
        }
        // The label comes again before each further diagram. A wide gap tells it from a cell.
        let could_be_cell = !style.has_letter_queens && matches!(label, "0" | "1");
        let follows_gap = |rest: &str| line[..line.len() - rest.len()].ends_with("    ");
        // Outer bars are a frame, but a line's ends close fields as commas do.
        let is_fielded = style.delimiter.is_some_and(|c| Symbol::of(c) != Symbol::Bar);
        let (mut is_field_empty, mut last) = (is_fielded && label.is_empty(), ' ');
        loop {
            if !label.is_empty()
                && let Some(others) = rest.strip_prefix(label)
                && (!could_be_cell || follows_gap(rest))
            {
                rest = others;
                if !rest.contains(|c| Symbol::of(c).is_cell()) {
                    continue;
                }
                place += 1;
                if is_first_row && place < MOST_SIDE_BY_SIDE {
                    self.pictures.push(Picture::default());
                } else if place >= self.pictures.len() {
                    return Err(Mistake::expected(rest.trim(), "the end of the row"));
                }
            }
            let Some((c, part)) = take_char(&mut rest) else { break };
            let is_delimiter = style.delimiter == Some(c);
            let mark = if is_delimiter {
                is_field_empty.then_some(Mark::Empty)
            } else {
                mark(c, part, options)?
            };
            // `1.0` is no run of cells.
            if matches!((last, c), ('0', '.') | ('.', '0')) {
                return Err(Mistake::expected(line.trim(), "one character for each cell"));
            }
            if let Some(mark) = mark {
                self.pictures[place].add_cell(mark, part)?;
            }
            (is_field_empty, last) = (is_delimiter || (is_field_empty && mark.is_none()), c);
        }
        if is_fielded && is_field_empty {
            self.pictures[place].add_cell(Mark::Empty, line)?;
        }
        self.pictures.iter_mut().try_for_each(|picture| picture.end_row(line.trim()))
    }

    /// Splits off a row's label, which must follow the one before, so that no row is missed.
    fn pass_label(&mut self, line: &'a str) -> Parsed<(&'a str, &'a str)> {
        let (label, rest) = split_label(line);
        let number = integer(label)
            .ok_or_else(|| Mistake::expected(line.trim(), "a label, as other rows have"))?;
        let (first, last, _) = self.labels.unwrap_or((number, number, label));
        if self.labels.is_some()
            && (number.abs_diff(last) != 1 || number.abs_diff(first) != self.rows())
        {
            return Err(Mistake::expected(label, format!("the label that follows {last}")));
        }
        self.labels = Some((first, number, label));
        Ok((label, rest.strip_prefix(':').unwrap_or(rest)))
    }

    /// Checks that the labels are those of a whole board.
    pub fn check_labels(&self, style: &Style, context: &mut Context) -> Parsed<()> {
        let Some((first, last, label)) = self.labels else { return Ok(()) };
        if first.min(last) > 1 {
            return Err(Mistake::new(label, "labels the last row: expected labels that reach 1"));
        }
        if first < last && style.has_file_labels {
            context.remark_once("labels", || {
                "the row labels count downward, but ranks count from the bottom: the last row is rank 1".into()
            });
        }
        Ok(())
    }
}

fn mark(c: char, part: &str, options: &Reader) -> Parsed<Option<Mark>> {
    let unsettled = |option: &str| {
        let choices = format!("{option} queen, {option} empty or {option} blocked");
        Mistake::new(
            part,
            format!(
                "may be a queen, an empty cell or a blocked one: expected {choices} to say which"
            ),
        )
    };
    match Symbol::of(c) {
        Symbol::Cell(mark) => Ok(Some(mark)),
        Symbol::Star => options.star.map(Some).ok_or_else(|| unsettled("--star")),
        Symbol::Cross => options.cross.map(Some).ok_or_else(|| unsettled("--cross")),
        Symbol::Spacing | Symbol::Bar => Ok(None),
        Symbol::Rule | Symbol::Unknown => Err(Mistake::expected(
            part,
            "a grid's cell: Q or 1 for a queen, . or 0 for empty, # for blocked",
        )),
    }
}

/// The layers of a board in more dimensions, as far as they have been read.
pub(super) struct Stack<'a> {
    pub first_title: &'a str,
    base: usize,
    last: Vec<usize>,
    highest: Vec<usize>,
    size: (usize, usize),
    layers: usize,
    placed: Placed,
}

/// The numbers in a title such as `0,1`.
fn layer_place(title: &str) -> Parsed<Vec<usize>> {
    let numbers = words(title.trim_end_matches(':')).take(Shape::MAX_DIMENSIONS).map(integer);
    let place = numbers.collect::<Option<Vec<_>>>().filter(|place| !place.is_empty());
    place.ok_or_else(|| Mistake::expected(title, "a layer's coordinates, such as 0 or 0,1"))
}

impl<'a> Stack<'a> {
    pub fn new(title: &'a str, picture: Picture) -> Parsed<Self> {
        let place = layer_place(title)?;
        let base = place[0];
        if base > 1 || place.iter().any(|&at| at != base) {
            return Err(Mistake::expected(title, "the first layer"));
        }
        let size = (picture.rows, picture.width);
        Ok(Self {
            first_title: title,
            base,
            highest: place.clone(),
            last: place,
            size,
            layers: 1,
            placed: picture.placed,
        })
    }

    pub fn add(&mut self, title: &str, picture: Picture) -> Parsed<()> {
        let place = layer_place(title)?;
        if place.len() != self.last.len()
            || place <= self.last
            || place.iter().any(|&at| at < self.base)
        {
            return Err(Mistake::expected(title, "the next layer"));
        }
        let (rows, width) = self.size;
        if (picture.rows, picture.width) != self.size {
            let complaint = format!(
                "starts a layer of {}x{}: expected {rows}x{width}, as the first is",
                picture.rows, picture.width
            );
            return Err(Mistake::new(picture.first_row, complaint));
        }
        let moved = |cell: Cell| Cell(cell.0 + (self.layers * rows * width) as u64);
        self.placed.queens.extend(picture.placed.queens.into_iter().map(moved));
        self.placed.blocked.extend(picture.placed.blocked.into_iter().map(moved));
        self.highest.iter_mut().zip(&place).for_each(|(highest, &at)| *highest = at.max(*highest));
        (self.last, self.layers) = (place, self.layers + 1);
        self.placed.check_size(title)
    }

    pub fn finish(self, context: &mut Context) -> Parsed<Placed> {
        let mut sides: Vec<usize> =
            self.highest.iter().map(|at| (at - self.base).saturating_add(1)).collect();
        let expected = sides.iter().fold(1, |layers: usize, &side| layers.saturating_mul(side));
        if expected != self.layers {
            return Err(Mistake::new(
                self.first_title,
                format!("starts {} layers: expected {expected}", self.layers),
            ));
        }
        sides.extend([self.size.0, self.size.1]);
        context.state_shape(self.first_title, "layers", &sides)?;
        Ok(self.placed)
    }
}
