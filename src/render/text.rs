//! Labelled tables of characters, side by side.

use anstyle::Style;

use super::layers::{Layer, Layers};
use crate::Cell;

const GAP: usize = 3;

/// One diagram. Each of its lines is `width` characters wide on the screen.
pub(super) struct Panel {
    lines: Vec<String>,
    width: usize,
}

/// Draws a board's layers and sets them in bands, with an empty line between two bands.
pub(super) struct Typesetter {
    pub board: Layers,
    pub cell_width: usize,
    has_colour: bool,
    line_width: usize,
    is_after_band: bool,
}

impl Typesetter {
    pub fn new(board: Layers, has_colour: bool, line_width: usize) -> Self {
        Self { board, cell_width: "[Q]".len(), has_colour, line_width, is_after_band: false }
    }

    /// Draws `layer`; `paint` is given each cell and whether it is dark.
    pub fn panel(
        &self,
        title: &str,
        layer: &Layer,
        paint: impl Fn(Cell, bool) -> (String, Style),
    ) -> Panel {
        let (board, cell_width) = (&self.board, self.cell_width);
        let margin = board.row_labels.iter().map(String::len).max().unwrap_or(0) + 1;
        let table_width = margin + cell_width * board.column_labels.len();
        let width = table_width.max(title.len());
        let padding = " ".repeat(width - table_width);
        // Numbers line up on their last digit, one space short of the cell's edge.
        let aligned = |text: &str| match text.strip_suffix(']') {
            Some(_) => format!("{text:>cell_width$}"),
            None => format!("{text:>0$} ", cell_width - 1),
        };

        let mut lines = Vec::from_iter((!title.is_empty()).then(|| format!("{title:width$}")));
        for (row, (label, cells)) in board.row_labels.iter().zip(&layer.rows).enumerate() {
            let painted = cells.iter().enumerate().map(|(column, &cell)| {
                let (text, style) = paint(cell, board.is_dark(row, column));
                let style = if self.has_colour { style } else { Style::new() };
                format!("{style}{}{style:#}", aligned(&text))
            });
            lines.push(format!(
                "{label:>0$} {1}{padding}",
                margin - 1,
                painted.collect::<String>()
            ));
        }
        let labels: String = board.column_labels.iter().map(|label| aligned(label)).collect();
        lines.push(format!("{:margin$}{labels}{padding}", ""));
        Panel { lines, width }
    }

    /// How many panels like this one fit side by side.
    pub fn fitting(&self, panel: &Panel) -> usize {
        (self.line_width.saturating_add(GAP) / (panel.width + GAP)).max(1)
    }

    /// Every layer of one board, under `heading` if there is one.
    pub fn layers(
        &mut self,
        heading: Option<&str>,
        paint: impl Fn(Cell, bool) -> (String, Style),
    ) -> String {
        let panels: Vec<_> =
            self.board.layers.iter().map(|layer| self.panel(&layer.title, layer, &paint)).collect();
        let mut text =
            heading.map_or(String::new(), |heading| format!("{}{heading}\n", self.gap()));
        let fitting = panels.last().map_or(1, |widest| self.fitting(widest));
        let bands = panels.chunks(self.board.run).flat_map(|run| run.chunks(fitting));
        text.extend(bands.map(|band| self.band(band)));
        text
    }

    pub fn band(&mut self, panels: &[Panel]) -> String {
        let Some(first) = panels.first() else { return String::new() };
        let mut text = self.gap().to_owned();
        self.is_after_band = true;
        for line in 0..first.lines.len() {
            let parts: Vec<&str> = panels.iter().map(|panel| &*panel.lines[line]).collect();
            text.extend([parts.join(&" ".repeat(GAP)).trim_end(), "\n"]);
        }
        text
    }

    fn gap(&mut self) -> &'static str {
        if std::mem::take(&mut self.is_after_band) { "\n" } else { "" }
    }
}
