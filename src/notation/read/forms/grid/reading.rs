//! Rows to flat pictures, and pictures to boards.

use super::{style::*, symbols::*};
use crate::{Cell, Shape, notation::read::shared::*};

/// A flat grid, as far as it has been read.
#[derive(Default)]
struct Picture<'a> {
    /// The coordinates of its layer, or else its first row.
    start: &'a str,
    rows: usize,
    width: usize,
    /// The first row's label and the last one's.
    labels: [&'a str; 2],
    queens: Vec<Cell>,
    blocked: Vec<Cell>,
}

/// Adds every grid in `text`.
pub fn read(mut text: &str, context: &mut Context) -> Parsed<()> {
    if let Some((size, rest)) = split_size(text) {
        let sides = Vec::from_iter(words(size).filter_map(integer));
        if context.shape().dimensions() == 2 && !is_layer_title(rest) {
            context.state_shape(size, "a grid", &[sides[0], sides[sides.len() - 1]])?;
        }
        text = rest;
    }
    if is_listed(text, context) {
        let placed = read_list(text, context);
        return context.add(text.trim(), placed);
    }
    let style = Style::of(text, false, context)?;
    // A blank line may be a stray one, or come after every row, but may also part two grids.
    let lines = text.lines().skip_while(|line| style.is_blank(line));
    let is_gap = |&(above, line): &_| style.is_blank(above) && !style.is_blank(line);
    let gaps = Vec::from_iter(lines.clone().zip(lines.skip(1)).filter(is_gap).map(|it| it.1));
    let pictures = read_lines(text, &style, gaps.is_empty() && !context.is_position, context)?;
    if text.lines().any(is_layer_title) {
        return stack(pictures, context);
    }
    for Picture { start, rows, width, queens, blocked, .. } in pictures {
        if context.options.shape.is_none() && rows != width {
            let size = context.options.name(Setting::Shape);
            let deny = |is: bool, it, doubt| ensure(!is, it, format!("{doubt}: expected {size}"));
            let is_run_on = rows == 1 || rows > width && queens.len() > width;
            let is_indented = start.starts_with([',', ';']) && style.delimiter.is_none();
            let is_as_wide = |it: &&str| is_stroke(it) && it.matches(is_cell).count() == width;
            let stroke = text.lines().filter(is_as_wide).find(|line| style.is_frame(line));
            let second = gaps.first().filter(|_| gaps.len() + 1 < rows);
            deny(second.is_some(), *second.unwrap_or(&start), "may start a second grid")?;
            deny(is_run_on && !context.is_position, start, "starts a grid with no clear end")?;
            deny(is_indented, start, "starts with an empty field")?;
            deny(stroke.is_some(), stroke.unwrap_or(start), "could be a border or an empty row")?;
        }
        if context.options.shape.is_none() && !gaps.is_empty() {
            remark!(context, "the grid is one {rows}x{width} board, across its blank lines");
        }
        let outcome = context.state_shape(start, "a grid", &[rows, width]);
        context.add(start, outcome.map(|()| queens))?;
        context.blocked = blocked;
    }
    Ok(())
}

/// Rows are strings, or lists of single cells.
fn read_list(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let style = Style::of(text, true, context)?;
    let (mut tokens, mut it) = (Tokens::new(text), Picture::default());
    while let Some(first) = tokens.next() {
        let is_string = is_row(first.text);
        let depth = first.depth.saturating_sub((!is_string).into());
        let is_joined = first.shared_depth >= depth && (depth > 0 || first.gap != Gap::Break);
        ensure(is_joined || it.rows == 0, first.text, "starts a second grid: expected one")?;
        let cells = std::iter::from_fn(|| tokens.next_if(|it| !is_string && it.gap != Gap::Break));
        it.add_row(span(text, first.text, cells.last().unwrap_or(first).text), &style, context)?;
    }
    tokens.finish()?;
    let square = context.size().unwrap_or([it.width.isqrt(); 2]);
    let sides = if is_flattened(text, context) { square } else { [it.rows, it.width] };
    context.blocked = it.blocked;
    context.state_shape(text.trim(), "a grid", &sides).map(|()| it.queens)
}

/// Pictures may stand side by side and under titles, and those of known size `may_run_on`.
fn read_lines<'a>(
    text: &'a str,
    style: &Style,
    may_run_on: bool,
    context: &mut Context,
) -> Parsed<Vec<Picture<'a>>> {
    let (mut pictures, mut leftmost, mut is_titled) = (Vec::<Picture>::new(), 0, false);
    let new = |start| Picture { start, ..Picture::default() };
    for line in text.lines().filter(|line| !style.is_blank(line) && !style.is_frame(line)) {
        check_limit(line, pictures.len(), MOST_IN_LIST, "pictures")?;
        if is_layer_title(line) {
            let titles = line.split(char::is_alphabetic).map(str::trim).filter(|it| !it.is_empty());
            (leftmost, is_titled) = (pictures.len(), true);
            pictures.extend(titles.take(MOST_IN_LIST).map(new));
            continue;
        }
        let size = pictures.get(leftmost).map(|it| [it.rows, it.width]);
        if may_run_on && !is_titled && size == context.size() {
            leftmost = pictures.len();
        }
        let (label, row) = if style.has_row_labels { split_label(line) } else { ("", line) };
        let diagrams = style.diagrams(row.strip_prefix(':').unwrap_or(row), label);
        for (at, cells) in (leftmost..MOST_IN_LIST + 1).zip(diagrams) {
            pictures.extend((at == pictures.len()).then(|| new(line.trim())));
            if style.has_row_labels {
                pictures[at].add_label(label, line)?;
            }
            pictures[at].add_row(cells, style, context)?;
        }
    }
    for [first, last] in pictures.iter().map(|picture| picture.labels) {
        let is_whole = integer(first).min(integer(last)) <= Some(1);
        ensure(is_whole, last, "labels the last row: expected labels that reach 1")?;
        if style.has_file_labels && integer(first) < integer(last) {
            remark!(context, "the row labels count downward, but the last row is rank 1");
        }
    }
    Ok(pictures)
}

impl<'a> Picture<'a> {
    /// A label must follow the one before, so that no row is missed.
    fn add_label(&mut self, label: &'a str, line: &str) -> Parsed<()> {
        let [first, last] = if self.rows == 0 { [label; 2] } else { self.labels };
        let distance = |other| Some(integer(label)?.abs_diff(integer(other)?));
        let is_next = [first, last].map(distance) == [self.rows, self.rows.min(1)].map(Some);
        self.labels = [first, label];
        expect(is_next, line.trim(), format_args!("a row whose label follows {last:.20}"))
    }

    fn add_row(&mut self, row: &str, style: &Style, context: &Context) -> Parsed<()> {
        let (first, mut width) = (self.rows as u64 * self.width as u64, 0);
        for field in row.split(|c| style.is_delimiter(c)) {
            let before = width;
            for (c, part) in characters(field, style.has_floats) {
                match style.mark(c, part, context)? {
                    Some(Mark::Queen) => self.queens.push(Cell(first + width as u64)),
                    Some(Mark::Blocked) => self.blocked.push(Cell(first + width as u64)),
                    Some(_) => {}
                    None => continue,
                }
                width += 1;
                check_size(part, self.queens.len() + self.blocked.len())?;
            }
            width += usize::from(width == before && style.delimiter.is_some());
        }
        let above = std::mem::replace(&mut self.width, width);
        self.rows += 1;
        let is_even = self.rows == 1 || width == above;
        ensure(is_even, row.trim(), format_args!("has {width} cells: expected {above}, as above"))
    }
}

/// The last layer's coordinates give the board, and the others must lead up to them.
fn stack(layers: Vec<Picture>, context: &mut Context) -> Parsed<()> {
    let (&Picture { start, rows, width, .. }, mut all) = (&layers[0], Picture::default());
    let base = usize::from(start.starts_with('1'));
    let place = |it| words(it).filter(|&it| it != ":").map(|it| whole(it)?.checked_sub(base));
    let last = place(layers[layers.len() - 1].start).take(Shape::MAX_DIMENSIONS);
    let mut sides = Vec::from_iter(last.map(|at| at.map_or(0, |at| at.saturating_add(1))));
    sides.extend([rows, width]);
    context.state_shape(start, "layers", &sides)?;
    for (layer, first) in layers.into_iter().zip((0..).map(|at| at * rows as u64 * width as u64)) {
        let point = context.shape().point(Cell(first));
        let is_next = place(layer.start).eq(point[..sides.len() - 2].iter().copied().map(Some));
        expect(is_next, layer.start, "the next layer in reading order")?;
        expect([layer.rows, layer.width] == [rows, width], layer.start, "layers of one size")?;
        all.queens.extend(layer.queens.iter().map(|cell| Cell(first + cell.0)));
        all.blocked.extend(layer.blocked.iter().map(|cell| Cell(first + cell.0)));
        check_size(layer.start, all.queens.len() + all.blocked.len())?;
    }
    context.blocked = all.blocked;
    context.add(start, Ok(all.queens))
}
