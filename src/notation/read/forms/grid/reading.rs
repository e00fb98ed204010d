//! Rows to flat pictures, and pictures to boards.

use std::mem;

use super::{
    style::{Style, is_stroke, split_label},
    symbols::*,
};
use crate::{Cell, Shape, notation::read::shared::*};

const MOST_SIDE_BY_SIDE: usize = 1000;

/// Reads every grid in `text`.
pub fn read(mut text: &str, context: &mut Context, sink: &mut Sink) -> Parsed<()> {
    if let Some((size, rest)) = split_size(text) {
        let sides: Vec<usize> = words(size).filter_map(integer).collect();
        if context.shape().dimensions() == 2 && !is_layer_title(rest) {
            context.state_shape(size, "a grid", &[sides[0], sides[sides.len() - 1]])?;
        }
        text = rest;
    }
    let is_flattened = is_flattened(text, context);
    let is_listed = is_flattened || is_listed(text);
    let style = Style::of(text, is_listed, context)?;
    let mut grids = Grids {
        context,
        sink,
        style,
        is_flattened,
        band: Band::default(),
        stack: None,
        strokes: Vec::new(),
    };
    if is_listed {
        grids.read_list(text)?
    } else {
        grids.read_lines(text)?
    }
    grids.end_band()?;
    grids.end_stack()
}

/// A flat grid, as far as it has been read.
#[derive(Default)]
struct Picture<'a> {
    first_row: &'a str,
    width: usize,
    cells: usize,
    placed: Placed,
}

/// Pictures side by side, which gain their rows together.
#[derive(Default)]
struct Band<'a> {
    pictures: Vec<Picture<'a>>,
    rows: usize,
    /// The coordinates of its layers.
    titles: Vec<&'a str>,
    /// The first row's label and the last one's.
    labels: Option<(usize, &'a str)>,
    /// How many blank lines are inside it, and how many rows are above the last.
    gaps: (usize, usize),
}

struct Grids<'a, 'c, 's> {
    context: &'c mut Context,
    sink: &'c mut Sink<'s>,
    style: Style,
    is_flattened: bool,
    band: Band<'a>,
    /// The layers so far of a board in more dimensions: their titles, and their rows as one picture.
    stack: Option<(Vec<&'a str>, Picture<'a>)>,
    /// The first lines of dashes that were taken for borders.
    strokes: Vec<&'a str>,
}

impl<'a> Grids<'a, '_, '_> {
    fn read_lines(&mut self, text: &'a str) -> Parsed<()> {
        let mut is_after_blank = false;
        for line in text.lines() {
            if self.style.is_blank(line) {
                is_after_blank = true;
            } else if is_layer_title(line) {
                self.end_band()?;
                let titles =
                    line.trim().split_inclusive(['r', 'R']).skip(1).take(MOST_SIDE_BY_SIDE + 1);
                self.band.titles = titles
                    .map(|title| title.trim_end_matches(char::is_alphabetic).trim())
                    .collect();
            } else if self.style.is_frame(line) {
                self.strokes.extend((is_stroke(line) && self.strokes.len() < 64).then_some(line));
            } else {
                self.before_row(mem::take(&mut is_after_blank))?;
                self.add_row(line)?;
            }
        }
        Ok(())
    }

    /// Rows are strings, or lists of single cells.
    fn read_list(&mut self, text: &'a str) -> Parsed<()> {
        let mut tokens = Tokens::new(text);
        while let Some(first) = tokens.next() {
            let is_string = is_row(first.text) && !self.style.has_floats;
            let cells =
                std::iter::from_fn(|| tokens.next_if(|next| !is_string && next.gap != Gap::Break));
            let row_depth = first.depth.saturating_sub((!is_string).into());
            if first.shared_depth < row_depth || (row_depth == 0 && first.gap == Gap::Break) {
                self.end_band()?;
            }
            self.add_row(span(text, first.text, cells.last().unwrap_or(first).text))?;
        }
        tokens.finish()
    }

    /// Decides whether the next row starts a new flat grid. A blank line may part two grids, but
    /// may also be a stray one, or come after every row.
    fn before_row(&mut self, is_after_blank: bool) -> Parsed<()> {
        let Band { rows, gaps: (gaps, above_gap), .. } = self.band;
        let Some(first) = self.band.pictures.first().filter(|_| self.band.titles.is_empty()) else {
            return Ok(());
        };
        let is_full = match self.context.known_size() {
            Some([height, _]) if is_after_blank => rows >= height,
            Some(size) => !self.context.is_position && size == [rows, first.width] && gaps == 0,
            None => {
                is_after_blank
                    && (self.style.has_row_labels || rows >= first.width)
                    && rows - above_gap > 1
            }
        };
        self.band.gaps = if is_after_blank && !is_full { (gaps + 1, rows) } else { self.band.gaps };
        if is_full { self.end_band() } else { Ok(()) }
    }

    fn add_row(&mut self, line: &'a str) -> Parsed<()> {
        let (label, mut rest) =
            if self.style.has_row_labels { self.pass_label(line)? } else { ("", line) };
        let (style, Band { pictures, rows, .. }) = (&self.style, &mut self.band);
        if line.contains("-1")
            && words(line).nth(1).is_some()
            && let Some(number) = words(line).find(|&word| word == "-1")
        {
            return Err(Mistake::expected(number, "one character for each cell"));
        }
        // The label comes again before each further diagram. A wide gap tells it from a cell.
        let could_be_cell =
            matches!(label, "0" | "1") && !style.palette.iter().any(|c| "Qq♛♕".contains(*c));
        // Outer bars are a frame, but a line's ends close fields as commas do.
        let is_fielded = style.delimiter.is_some_and(|c| Symbol::of(c) != Symbol::Bar);
        let (mut is_field_empty, mut last, mut place) = (is_fielded && label.is_empty(), ' ', 0);
        loop {
            if !label.is_empty()
                && let Some(others) = rest.strip_prefix(label)
                && (!could_be_cell || before(line, rest).ends_with("    "))
            {
                (rest, place) = (others, place + usize::from(others.contains(is_cell)));
            }
            if place == pictures.len() && *rows == 0 && place < MOST_SIDE_BY_SIDE {
                pictures.push(Picture { first_row: line.trim(), ..Picture::default() });
            }
            let picture = pictures
                .get_mut(place)
                .ok_or_else(|| Mistake::expected(rest.trim(), "the end of the row"))?;
            let (start, c) = (rest, take_char(&mut rest, style.has_floats));
            let is_delimiter = c.map_or(is_fielded, |c| style.delimiter == Some(c));
            let mark = match c {
                Some(c) if matches!((last, c), ('0', '.') | ('.', '0')) => {
                    return Err(Mistake::expected(line.trim(), "one character for each cell"));
                }
                Some(c) if !is_delimiter => style.mark(c, before(start, rest), self.context)?,
                _ => (is_delimiter && is_field_empty).then_some(Mark::Empty),
            };
            match mark {
                Some(Mark::Queen) => picture.placed.queens.push(Cell(picture.cells as u64)),
                Some(Mark::Blocked) => picture.placed.blocked.push(Cell(picture.cells as u64)),
                _ => {}
            }
            picture.cells += usize::from(mark.is_some());
            picture.placed.check_size(start)?;
            let Some(c) = c else { break };
            (is_field_empty, last) = (is_delimiter || (is_field_empty && mark.is_none()), c);
        }
        for Picture { width, cells, .. } in pictures {
            let found = *cells - *rows * *width;
            if std::mem::replace(width, found) != found && *rows > 0 {
                let expected = (*cells - found) / *rows;
                let complaint =
                    format!("has {found} cells: expected {expected}, as in the first row");
                return Err(Mistake::new(line.trim(), complaint));
            }
        }
        *rows += 1;
        Ok(())
    }

    /// Splits off a row's label, which must follow the one before, so that no row is missed.
    fn pass_label(&mut self, line: &'a str) -> Parsed<(&'a str, &'a str)> {
        let (label, rest) = split_label(line);
        let number = integer(label)
            .ok_or_else(|| Mistake::expected(line.trim(), "a label, as other rows have"))?;
        let (first, last) = self.band.labels.unwrap_or((number, label));
        let step = number.abs_diff(integer(last).unwrap_or(0));
        if self.band.rows > 0 && (step != 1 || number.abs_diff(first) != self.band.rows) {
            return Err(Mistake::expected(label, format!("the label that follows {last:.20}")));
        } else if first < number && self.style.has_file_labels {
            let remark = "the row labels count downward, but ranks count from the bottom: the last row is rank 1";
            self.context.remark_once("labels", || remark.into());
        }
        self.band.labels = Some((first, label));
        Ok((label, rest.strip_prefix(':').unwrap_or(rest)))
    }

    fn end_band(&mut self) -> Parsed<()> {
        let Band { pictures, rows, titles, labels, gaps: (gaps, _) } = mem::take(&mut self.band);
        if let Some((_, last)) =
            labels.filter(|&(first, last)| first > 1 && integer(last) > Some(1))
        {
            return refuse!(last, "labels the last row: expected labels that reach 1");
        } else if titles.is_empty() {
            return pictures.into_iter().try_for_each(|picture| self.end_flat(picture, rows, gaps));
        } else if titles.len() != pictures.len() {
            return Err(Mistake::expected(titles[0], "one grid under each layer's title"));
        }
        for (title, Picture { first_row, width, cells, placed }) in titles.into_iter().zip(pictures)
        {
            if self.stack.as_ref().is_some_and(|(titles, _)| titles[0] == title) {
                self.end_stack()?;
            }
            let empty =
                || (Vec::new(), Picture { first_row, width, cells, placed: Placed::default() });
            let (titles, all) = self.stack.get_or_insert_with(empty);
            if (width, cells) != (all.width, all.cells) || width == 0 {
                return refuse!(first_row, "starts a layer: expected the first one's size");
            }
            let moved = |cell: Cell| Cell(cell.0 + (titles.len() * cells) as u64);
            all.placed.queens.extend(placed.queens.into_iter().map(moved));
            all.placed.blocked.extend(placed.blocked.into_iter().map(moved));
            all.placed.check_size(title)?;
            titles.push(title);
        }
        Ok(())
    }

    fn end_flat(&mut self, picture: Picture, mut rows: usize, gaps: usize) -> Parsed<()> {
        let (Picture { first_row, mut width, placed, .. }, context) = (picture, &mut *self.context);
        if rows == 1 && self.is_flattened {
            [rows, width] = context.known_size().unwrap_or([width.isqrt(); 2]);
        }
        if context.options.shape.is_none() && rows != width {
            let is_as_wide = |stroke: &&str| stroke.matches(is_cell).count() == width;
            let is_run_on = rows == 1 || rows > width && placed.queens.len() > width;
            let doubts = [
                (gaps > 0 && gaps + 1 != rows)
                    .then_some((first_row, "starts grids that blank lines part")),
                (is_run_on && !context.is_position)
                    .then_some((first_row, "starts a grid whose end is unclear")),
                (first_row.starts_with([',', ';']) && self.style.delimiter.is_none())
                    .then_some((first_row, "starts with an empty field")),
                self.strokes
                    .iter()
                    .copied()
                    .find(is_as_wide)
                    .zip(Some("could be a border or an empty row")),
            ];
            if let Some((part, doubt)) = doubts.into_iter().flatten().next() {
                let setting = context.options.name(Setting::Shape);
                return refuse!(part, "{doubt}: expected {setting} to give the size");
            }
        }
        if context.options.shape.is_none() && gaps > 0 {
            let remark =
                format!("the grid is read as one {rows}x{width} board, across its blank lines");
            context.remark_once("gaps", || remark);
        }
        let outcome = context.state_shape(first_row, "a grid", &[rows, width]);
        (self.sink)(first_row, outcome.map(|()| placed))
    }

    /// The last layer's coordinates give the board, and the others must lead up to them.
    fn end_stack(&mut self) -> Parsed<()> {
        let Some((titles, all)) = self.stack.take() else { return Ok(()) };
        let base = usize::from(titles[0].starts_with('1'));
        let place = |title| {
            Tokens::new(title).filter(|at| !at.is_equals()).map(|at| at.number?.checked_sub(base))
        };
        let last = place(titles[titles.len() - 1]).take(Shape::MAX_DIMENSIONS);
        let mut sides: Vec<_> = last.map(|at| at.map_or(0, |at| at.saturating_add(1))).collect();
        let axes = sides.len();
        sides.extend([all.cells / all.width, all.width]);
        self.context.state_shape(titles[0], "layers", &sides)?;
        for (layer, &title) in titles.iter().enumerate() {
            let point = self.context.shape().point(Cell((layer * all.cells) as u64));
            if !place(title).eq(point[..axes].iter().copied().map(Some)) {
                return Err(Mistake::expected(title, "the next layer in reading order"));
            }
        }
        (self.sink)(titles[0], Ok(all.placed))
    }
}
