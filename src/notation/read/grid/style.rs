//! How one grid is drawn, judged from all its lines, and what each line is in that light.

use super::symbols::{Symbol, characters, is_file_labels, is_layer_title, is_number_labels};
use crate::notation::read::{
    Mark,
    error::{Mistake, Parsed},
    items::{SEPARATORS, is_filler},
};

#[derive(Default)]
pub(super) struct Style {
    /// Whether each row starts with its number.
    pub has_row_labels: bool,
    pub has_file_labels: bool,
    /// Whether the cells are drawn with other characters than digits.
    pub has_letter_queens: bool,
    /// What ends each cell, where an empty one is left blank.
    pub delimiter: Option<char>,
    /// The characters that stand for an empty cell, outside lines that may be borders.
    empties: Vec<char>,
}

pub(super) enum Line {
    Blank,
    Layers,
    /// A border or column labels.
    Frame,
    Row,
}

impl Style {
    pub fn of(text: &str) -> Parsed<Self> {
        let mut style = Self::default();
        let (mut has_layers, mut has_high_label, mut are_all_numbered) = (false, false, true);
        let (mut delimiter, mut has_unsettled) = (None, false);
        for line in text.lines().filter(|line| !is_filler(line)) {
            has_layers |= is_layer_title(line);
            style.has_file_labels |= is_file_labels(line);
            if is_layer_title(line)
                || is_file_labels(line)
                || is_number_labels(line, 3)
                || is_border(line)
                || is_stroke(line)
            {
                continue;
            }
            let (label, cells) = split_label(line);
            let has_symbols =
                characters(cells).any(|c| !c.is_ascii_digit() && Symbol::of(c).is_cell());
            has_high_label |= label.contains(|c| c > '1');
            are_all_numbered &= !label.is_empty() || !has_symbols;
            for c in characters(
                if has_symbols && label.len() < line.trim().len() && cells.starts_with([' ', '|']) {
                    cells
                } else {
                    line
                },
            ) {
                match Symbol::of(c) {
                    Symbol::Cell(Mark::Empty) if !style.empties.contains(&c) => {
                        style.empties.push(c)
                    }
                    Symbol::Cell(Mark::Queen) => style.has_letter_queens |= c != '1',
                    Symbol::Star | Symbol::Cross => has_unsettled = true,
                    Symbol::Bar => delimiter = Some(c),
                    Symbol::Spacing if SEPARATORS.contains(&c) => delimiter = delimiter.or(Some(c)),
                    _ => {}
                }
            }
        }
        let is_drawn = style.has_letter_queens || style.empties.iter().any(|&c| c != '0');
        let is_diagram = (has_layers || style.has_file_labels) && are_all_numbered && is_drawn;
        style.has_row_labels = has_high_label && are_all_numbered || is_diagram;
        if style.empties.is_empty() && !has_unsettled {
            style.delimiter = delimiter;
            if delimiter.is_none() && !style.has_row_labels {
                check_margin(text)?;
            }
        }
        Ok(style)
    }

    pub fn classify(&self, line: &str) -> Line {
        let is_blank =
            is_filler(line) && !self.delimiter.is_some_and(|delimiter| line.contains(delimiter));
        let fewest_labels =
            if self.has_row_labels && (self.has_letter_queens || self.empties.contains(&'.')) {
                1
            } else {
                3
            };
        if is_blank {
            Line::Blank
        } else if is_layer_title(line) {
            Line::Layers
        } else if is_border(line)
            || is_file_labels(line)
            || is_number_labels(line, fewest_labels)
            || (is_stroke(line) && !self.could_be_cells(line))
        {
            Line::Frame
        } else {
            Line::Row
        }
    }

    /// Dashes alone are a row of empty cells, unless the other rows draw those differently.
    fn could_be_cells(&self, stroke: &str) -> bool {
        let is_only_choice = self.empties.is_empty() && self.delimiter.is_none();
        !self.has_row_labels && (is_only_choice || stroke.contains(&self.empties[..]))
    }
}

/// A row's leading digits, and the rest of it.
pub(super) fn split_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(|c| matches!(Symbol::of(c), Symbol::Spacing | Symbol::Bar));
    line.split_at(line.bytes().take_while(u8::is_ascii_digit).count())
}

/// A line such as `+---+---+` or `|---|---|`.
fn is_border(line: &str) -> bool {
    let is_part = |c| {
        "-_:".contains(c) || matches!(Symbol::of(c), Symbol::Rule | Symbol::Bar | Symbol::Spacing)
    };
    line.chars().all(is_part)
        && (line.contains(|c| Symbol::of(c) == Symbol::Rule)
            || line.contains("-|-") && line.contains("--"))
}

/// Dashes or underscores alone: a border or an empty row.
pub(super) fn is_stroke(line: &str) -> bool {
    let is_part = |c| "-_".contains(c) || matches!(Symbol::of(c), Symbol::Bar | Symbol::Spacing);
    line.chars().all(is_part) && line.contains(['-', '_'])
}

/// Spaces for empty cells would otherwise pass for a narrow grid.
fn check_margin(text: &str) -> Parsed<()> {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let mut rows =
        text.lines().filter(|line| line.trim_start().starts_with(|c| Symbol::of(c).is_cell()));
    let first = rows.next().map(margin);
    match rows.find(|&row| Some(margin(row)) != first) {
        Some(row) => Err(Mistake::expected(row, "a character such as . for each empty cell")),
        None => Ok(()),
    }
}
