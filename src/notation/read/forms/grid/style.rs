//! How one grid is drawn, judged from all its lines, and what each line and symbol is in that light.

use memchr::memchr_iter;

use super::symbols::*;
use crate::notation::read::shared::*;

#[derive(Default)]
pub struct Style {
    /// Whether each row starts with its number.
    pub has_row_labels: bool,
    pub has_file_labels: bool,
    pub has_floats: bool,
    /// What ends each cell, where an empty one is left blank.
    pub delimiter: Option<char>,
    /// The first few different symbols of its cells, but for `#`.
    palette: Vec<char>,
    /// What the symbols leave no doubt about.
    implied: Option<(char, Mark)>,
    /// Among solutions, the cells in a row. A stroke of another length parts them.
    width: Option<usize>,
}

impl Style {
    pub fn of(text: &str, is_listed: bool, context: &mut Context) -> Parsed<Self> {
        let (start, is_log) = (head(text, 4096), !context.is_position);
        let is_zero = |word: &str| word == "0." || word.starts_with("0.0");
        let has_floats = start.contains("0.") && words(start).any(is_zero);
        let has_file_labels = text.lines().any(is_file_labels);
        let is_rule =
            |line: &str| is_layer_title(line) || is_stroke(line) || is_log && is_banner(line);
        let rows = text.lines().filter(|it| !is_filler(it) && !is_rule(it) && !is_frame(it, 3));
        let known = context.size().map(|[_, width]| width);
        let width = is_log.then(|| known.or_else(|| rows.clone().next().map(length)).unwrap_or(0));
        let mut it = Self { has_floats, has_file_labels, width, ..Self::default() };
        let delimiter = it.survey(rows, !is_listed, has_file_labels || is_layer_title(text));
        it.check_numbers(text)?;
        let is_twice = |c| text.replace(' ', "").contains(&format!("{c}{c}"));
        let has_blank_field = !it.has_empty() && delimiter.is_some_and(is_twice);
        if is_listed || data_lines(text).nth(1).is_some() {
            it.imply(has_blank_field, context);
        }
        if !is_listed && !it.has_empty() && (has_blank_field || !it.has(Symbol::Unsettled)) {
            it.delimiter = delimiter;
            it.check_margin(text)?;
        }
        Ok(it)
    }

    /// Finds the palette and the row labels, and gives what may delimit the cells.
    fn survey<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a str>,
        mut may_be_labelled: bool,
        is_headed: bool,
    ) -> Option<char> {
        let (mut has_high_label, mut delimiter, has_floats) = (false, None, self.has_floats);
        for row in rows {
            let (label, cells) = split_label(row);
            let is_drawn = !has_floats && cells.contains(|c: char| !c.is_numeric() && !is_gap(c));
            has_high_label |= has_high_digit(label);
            may_be_labelled &= !label.is_empty() || !is_drawn;
            let is_label = is_drawn && cells.starts_with([' ', '|', ':', ',', '\t']);
            for (c, _) in characters(if is_label { cells } else { row }, has_floats) {
                match Symbol::of(c) {
                    Symbol::Bar => delimiter = Some(c),
                    Symbol::Spacing if SEPARATORS.contains(&c) => delimiter = delimiter.or(Some(c)),
                    Symbol::Spacing if c == ']' && row.contains("[ ]") => delimiter = Some(c),
                    Symbol::Spacing => {}
                    _ if matches!(c, '#' | ':' | '2'..='9') || self.palette.contains(&c) => {}
                    _ => self.palette.extend((self.palette.len() < 16).then_some(c)),
                }
            }
        }
        let is_drawn = self.palette.iter().any(|c| !c.is_numeric());
        self.has_row_labels = may_be_labelled && (has_high_label || is_drawn && is_headed);
        delimiter
    }

    /// `-1` or `0.1` would otherwise pass for several cells.
    fn check_numbers(&self, text: &str) -> Parsed<()> {
        let is_number = |it: &&str| *it == "-1" || it.contains("0.") || it.contains(".0");
        let may_mix = self.palette.contains(&'0') && self.palette.iter().any(|c| ".-".contains(*c));
        let number = (may_mix && !self.has_floats).then(|| words(text).find(is_number)).flatten();
        expect(number.is_none(), number.unwrap_or(text), "one character for each cell")
    }

    /// Spaces for empty cells would otherwise pass for a narrow grid.
    fn check_margin(&self, text: &str) -> Parsed<()> {
        let margin = |line: &str| line.len() - line.trim_start().len();
        let mut rows = text.lines().filter(|line| line.trim_start().starts_with(is_cell));
        let first = rows.next().map(margin);
        let stray = rows.find(|&row| Some(margin(row)) != first);
        let is_even = stray.is_none() || self.delimiter.is_some() || self.has_row_labels;
        expect(is_even, stray.unwrap_or(text), "a character such as . for each empty cell")
    }

    fn has(&self, symbol: Symbol) -> bool {
        self.palette.iter().any(|&c| Symbol::of(c) == symbol)
    }

    fn has_empty(&self) -> bool {
        self.has(Symbol::Cell(Mark::Empty)) || self.implied.is_some_and(|it| it.1 == Mark::Empty)
    }

    /// Of two symbols, if one is a queen the other is empty. A solution has queens, so there the
    /// reverse holds too.
    fn imply(&mut self, has_blank_field: bool, context: &mut Context) {
        let mut strangers = self.palette.iter().filter(|&&c| !is_cell(c) || "*xX×".contains(c));
        let (Some(&c), None) = (strangers.next(), strangers.next()) else { return };
        let has_queen = self.has(Symbol::Cell(Mark::Queen));
        let (mark, meaning) = match self.has_empty() || has_blank_field {
            _ if is_cell(c) && stated(c, context).0.is_some() => return,
            false if has_queen || c == '\u{fffd}' => (Mark::Empty, "an empty cell"),
            true if !has_queen && !context.is_position && is_cell(c) => (Mark::Queen, "a queen"),
            _ => return,
        };
        remark!(context, "{c:?} is read as {meaning}");
        self.implied = Some((c, mark));
    }

    /// What `c`, which is written as `part`, puts on the board.
    #[inline]
    pub fn mark(&self, c: char, part: &str, context: &Context) -> Parsed<Option<Mark>> {
        const CELLS: &str = "a grid's cell: Q or 1 for a queen, . or 0 for empty, # for blocked";
        let (mark, setting) = match (Symbol::of(c), self.implied) {
            (Symbol::Cell(mark), _) => return Ok(Some(mark)),
            (Symbol::Spacing | Symbol::Bar, _) => return Ok(None),
            (_, Some((implied, mark))) if c == implied => return Ok(Some(mark)),
            (Symbol::Unsettled, _) => stated(c, context),
            _ => return given(None, part, CELLS),
        };
        mark.map(Some).ok_or_else(|| {
            let settings = [Mark::Queen, Mark::Empty, Mark::Blocked].map(setting);
            let [a, b, c] = settings.map(|setting| context.options.name(setting));
            Mistake::new(part, format!("is in doubt: expected {a}, {b} or {c} to say what it is"))
        })
    }

    pub fn is_delimiter(&self, c: char) -> bool {
        self.delimiter.is_some_and(|it| it == c || [it, c].map(Symbol::of) == [Symbol::Bar; 2])
    }

    /// Outer bars are a frame, but a line's ends close fields as commas do.
    fn unframed<'a>(&self, row: &'a str) -> &'a str {
        let is_bar = |c| self.is_delimiter(c) && !SEPARATORS.contains(&c);
        let is_first = |c| is_bar(c) || self.has_row_labels && self.is_delimiter(c);
        let row = row.trim_matches(' ').strip_prefix(is_first).unwrap_or(row).trim_end_matches(' ');
        row.strip_suffix(is_bar).unwrap_or(row)
    }

    /// The cells of each diagram in a row after its `label`, which comes again before each further one.
    pub fn diagrams<'a>(&self, mut row: &'a str, label: &str) -> impl Iterator<Item = &'a str> {
        // A wide gap tells a label from a cell.
        let has_letter = self.palette.iter().any(|c| matches!(c, 'Q' | 'q' | '♛' | '♕'));
        let (gap, mut is_first) = (if label > "1" || has_letter { "" } else { "    " }, true);
        std::iter::from_fn(move || {
            (std::mem::take(&mut is_first) || row.contains(is_cell)).then_some(())?;
            let is_label = |&at: &usize| row[at..].starts_with(label) && row[..at].ends_with(gap);
            let next =
                label.bytes().next().and_then(|it| memchr_iter(it, row.as_bytes()).find(is_label));
            let end = next.map_or(&row[row.len()..], |at| &row[at..at + label.len()]);
            let cells = before(row, end);
            row = after(row, end);
            Some(self.unframed(cells))
        })
    }

    pub fn is_blank(&self, line: &str) -> bool {
        let is_delimited = self.delimiter.is_some_and(|delimiter| line.contains(delimiter));
        !is_delimited && (is_filler(line) || line.trim_ascii_start().starts_with("|]"))
    }

    /// Whether `line` is a border or column labels. Dashes alone are a row of empty cells, unless
    /// the other rows draw those differently.
    pub fn is_frame(&self, line: &str) -> bool {
        let is_diagram =
            self.has_row_labels && self.palette.iter().any(|c| !c.is_numeric() && *c != '_');
        let could_be_cells = || {
            let is_only_choice = !self.has_empty() && self.delimiter.is_none();
            !self.has_row_labels
                && self.width.is_none_or(|width| length(line) == width)
                && (is_only_choice || line.contains(&self.palette[..]) || line.contains(['#', '*']))
        };
        is_frame(line, if is_diagram { 1 } else { 3 })
            && self.implied.is_none_or(|(c, _)| !line.contains(c))
            || (is_stroke(line) || self.width.is_some() && is_banner(line)) && !could_be_cells()
    }
}

fn length(line: &str) -> usize {
    line.matches(|c| !is_gap(c)).count()
}

/// A border, files, or at least so many `numbers` of columns.
fn is_frame(line: &str, numbers: usize) -> bool {
    is_border(line) || is_file_labels(line) || is_number_labels(line, numbers)
}

/// What the options say that `*` or `x` is, and the setting for that.
fn stated(c: char, Context { options, .. }: &Context) -> (Option<Mark>, fn(Mark) -> Setting) {
    if c == '*' { (options.star, Setting::Star) } else { (options.cross, Setting::Cross) }
}

/// A row's leading digits, and the rest of it.
pub fn split_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_gap);
    line.split_at(line.bytes().take_while(u8::is_ascii_digit).count())
}
