//! How one grid is drawn, judged from all its lines, and what each line and symbol is in that light.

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
    pub palette: Vec<char>,
    /// What the symbols leave no doubt about.
    implied: Option<(char, Mark)>,
    /// Among solutions, the cells in a row. A stroke of another length parts them.
    width: Option<usize>,
}

impl Style {
    pub fn of(text: &str, is_listed: bool, context: &mut Context) -> Parsed<Self> {
        let has_floats =
            words(head(text, 4096)).any(|word| word == "0." || word.starts_with("0.0"));
        let width =
            (!context.is_position).then(|| context.known_size().map_or(0, |[_, width]| width));
        let mut style = Self { has_floats, width, ..Self::default() };
        let (mut has_layers, mut has_high_label, mut are_all_numbered) = (false, false, !is_listed);
        let (mut delimiter, mut has_blank_field) = (None, false);
        for line in text.lines().filter(|line| !is_filler(line)) {
            let (is_title, is_files) = (is_layer_title(line), is_file_labels(line));
            (has_layers, style.has_file_labels) =
                (has_layers | is_title, style.has_file_labels | is_files);
            if is_title
                || is_files
                || is_number_labels(line, 3)
                || is_border(line)
                || is_stroke(line)
                || !context.is_position && is_banner(line)
            {
                continue;
            }
            let cells = || line.chars().filter(|&c| !is_gap(c)).count();
            style.width = style.width.map(|width| if width == 0 { cells() } else { width });
            let (label, cells) = split_label(line);
            let is_drawn = !has_floats && cells.contains(|c: char| !c.is_numeric() && !is_gap(c));
            has_high_label |= label.contains(|c| c > '1');
            are_all_numbered &= !label.is_empty() || !is_drawn;
            let is_label = is_drawn && cells.starts_with([' ', '|', ':', ',', '\t']);
            let mut last = ' ';
            for c in
                characters(if is_label { cells } else { line }, has_floats).filter(|&c| c != ' ')
            {
                match Symbol::of(c) {
                    Symbol::Bar => delimiter = Some(c),
                    Symbol::Spacing => {
                        delimiter = delimiter.or(SEPARATORS.contains(&c).then_some(c))
                    }
                    _ if matches!(c, '#' | ':' | '2'..='9') || style.palette.contains(&c) => {}
                    _ => style.palette.extend((style.palette.len() < 16).then_some(c)),
                }
                has_blank_field |= std::mem::replace(&mut last, c) == c && delimiter == Some(c);
            }
        }
        let is_drawn = style.palette.iter().any(|c| !c.is_numeric());
        style.has_row_labels = are_all_numbered
            && (has_high_label || (has_layers || style.has_file_labels) && is_drawn);
        if is_listed || data_lines(text).nth(1).is_some() {
            style.imply(has_blank_field, context);
        }
        let is_unsettled = style.palette.iter().any(|&c| Symbol::of(c) == Symbol::Unsettled);
        if !is_listed
            && !style.has(Mark::Empty)
            && style.implied.is_none()
            && (!is_unsettled || has_blank_field)
        {
            style.delimiter = delimiter;
            if delimiter.is_none() && !style.has_row_labels {
                check_margin(text)?;
            }
        }
        Ok(style)
    }

    fn has(&self, mark: Mark) -> bool {
        self.palette.iter().any(|&c| Symbol::of(c) == Symbol::Cell(mark))
    }

    /// Of two symbols, if one is a queen the other is empty. A solution has queens, so there the
    /// reverse holds too.
    fn imply(&mut self, has_blank_field: bool, context: &mut Context) {
        let is_stated = |c| {
            if c == '*' {
                context.options.star
            } else {
                context.options.cross.filter(|_| is_cell(c))
            }
        };
        let mut strangers =
            self.palette.iter().copied().filter(|&c| !matches!(Symbol::of(c), Symbol::Cell(_)));
        let (Some(c), None) = (strangers.next(), strangers.next()) else { return };
        let (mark, meaning) =
            match (self.has(Mark::Queen), self.has(Mark::Empty) || has_blank_field) {
                _ if is_stated(c).is_some() => return,
                (has_queen, false) if has_queen || c == '\u{fffd}' => {
                    (Mark::Empty, "an empty cell")
                }
                (false, true) if !context.is_position && is_cell(c) => (Mark::Queen, "a queen"),
                _ => return,
            };
        context.remark_once("symbol", || format!("{c:?} is read as {meaning}"));
        self.implied = Some((c, mark));
    }

    /// What `c`, which is written as `part`, puts on the board.
    #[inline]
    pub fn mark(&self, c: char, part: &str, context: &Context) -> Parsed<Option<Mark>> {
        let (stated, setting): (_, fn(_) -> _) = match (Symbol::of(c), self.implied) {
            (Symbol::Cell(mark), _) => return Ok(Some(mark)),
            (Symbol::Spacing | Symbol::Bar, _) => return Ok(None),
            (_, Some((implied, mark))) if c == implied => return Ok(Some(mark)),
            (Symbol::Unsettled, _) if c == '*' => (context.options.star, Setting::Star),
            (Symbol::Unsettled, _) => (context.options.cross, Setting::Cross),
            _ => {
                let cells = "a grid's cell: Q or 1 for a queen, . or 0 for empty, # for blocked";
                return Err(Mistake::expected(part, cells));
            }
        };
        stated.map(Some).ok_or_else(|| {
            let [a, b, c] = [Mark::Queen, Mark::Empty, Mark::Blocked]
                .map(|mark| context.options.name(setting(mark)));
            let doubt = "may be a queen, an empty cell or a blocked one";
            Mistake::new(part, format!("{doubt}: expected {a}, {b} or {c} to say which"))
        })
    }

    pub fn is_blank(&self, line: &str) -> bool {
        let is_delimited = self.delimiter.is_some_and(|delimiter| line.contains(delimiter));
        !is_delimited && (is_filler(line) || line.trim().starts_with("|]"))
    }

    /// Whether `line` is a border or column labels. Dashes alone are a row of empty cells, unless
    /// the other rows draw those differently.
    pub fn is_frame(&self, line: &str) -> bool {
        let is_diagram = self.has_row_labels && self.palette.iter().any(|c| ".Qq♛♕".contains(*c));
        let could_be_cells = || {
            let is_only_choice =
                !self.has(Mark::Empty) && self.implied.is_none() && self.delimiter.is_none();
            let length = line.chars().filter(|&c| !is_gap(c)).count();
            let is_even = self
                .width
                .is_none_or(|width| length == width || width == 0 && line.trim().contains(' '));
            !self.has_row_labels
                && is_even
                && (is_only_choice || line.contains(&self.palette[..]) || line.contains(['#', '*']))
        };
        let is_empty_row = self.implied.is_some_and(|(c, _)| line.contains(c));
        is_border(line) && !is_empty_row
            || is_file_labels(line)
            || is_number_labels(line, if is_diagram { 1 } else { 3 })
            || (is_stroke(line) || self.width.is_some() && is_banner(line)) && !could_be_cells()
    }
}

/// A row's leading digits, and the rest of it.
pub fn split_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_gap);
    line.split_at(line.bytes().take_while(u8::is_ascii_digit).count())
}

/// Dashes or underscores alone: a border or an empty row.
pub fn is_stroke(line: &str) -> bool {
    line.chars().all(|c| c == '-' || c == '_' || is_gap(c)) && line.contains(['-', '_'])
}

/// One mark of punctuation, three times or more, perhaps between bars.
pub fn is_banner(line: &str) -> bool {
    let line = line.trim().trim_matches('|');
    line.len() > 2 && "-*~#_".chars().any(|mark| line.chars().all(|c| c == mark))
}

/// Spaces for empty cells would otherwise pass for a narrow grid.
fn check_margin(text: &str) -> Parsed<()> {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let mut rows = text.lines().filter(|line| line.trim_start().starts_with(is_cell));
    let first = rows.next().map(margin);
    let stray = rows.find(|&row| Some(margin(row)) != first);
    stray.map_or(Ok(()), |row| {
        Err(Mistake::expected(row, "a character such as . for each empty cell"))
    })
}
