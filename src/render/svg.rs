//! Labelled boards on an SVG page. Queens are paths, so no font needs to have one.

use std::fmt::{self, Formatter};

use super::{heat::Heat, layers::Layers, mark::Mark};
use crate::{Cell, Problem};

/// The side of a cell, and the unit of all margins.
const CELL: usize = 32;
const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#c9a27a";

const DEFINITIONS: &str = r##"<defs>
<g id="queen"><path d="M9 22 5.5 10.5 11.5 16 11.5 7.5 16 15 20.5 7.5 20.5 16 26.5 10.5 23 22ZM8.5 23.5h15v3h-15Z"/><circle cx="5.5" cy="9.5" r="1.8"/><circle cx="11.5" cy="6.5" r="1.8"/><circle cx="20.5" cy="6.5" r="1.8"/><circle cx="26.5" cy="9.5" r="1.8"/></g>
<g id="blocked"><rect width="32" height="32" fill="#8c8c8c"/><path d="M10 10 22 22M22 10 10 22" stroke="#4d4d4d" stroke-width="2"/></g>
</defs>"##;

pub(super) struct Page<'a> {
    pub problem: &'a Problem,
    pub board: Layers,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Position,
    Solutions(&'a [Vec<Cell>]),
    Heat(Heat<'a>),
}

impl Page<'_> {
    /// With no solution, the one board shows the position.
    fn boards(&self) -> usize {
        if let Content::Solutions(all) = self.content { all.len().max(1) } else { 1 }
    }

    fn title(&self, number: usize, layer: usize) -> String {
        let board = match &self.content {
            Content::Solutions([_, _, ..]) => format!("solution {}", number + 1),
            Content::Solutions([]) => "no solution".into(),
            Content::Heat(heat) if heat.hint.solutions() == 1 => "1 completion".into(),
            Content::Heat(heat) => format!("{} completions", heat.hint.solutions()),
            _ => String::new(),
        };
        let parts = [&*board, &*self.board.layers[layer].title];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    fn write_cell(
        &self,
        f: &mut Formatter,
        (x, y): (usize, usize),
        number: usize,
        cell: Cell,
    ) -> fmt::Result {
        let placement = match self.content {
            Content::Solutions(all) if !all.is_empty() => &all[number][..],
            _ => &[],
        };
        let mark = Mark::of(cell, self.problem, placement);
        if let Content::Heat(heat) = &self.content {
            let ((ground, ink), uses) = (heat.colours(cell), heat.hint.count_using(cell));
            write!(
                f,
                r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{ground}" stroke="#ddd"/>"##
            )?;
            if uses > 0 && mark == Mark::Empty {
                let size = (46 / uses.to_string().len()).min(13);
                let (x, y) = (x + CELL / 2, y + CELL / 2 + size / 3);
                write!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{uses}</text>"#
                )?;
            }
            writeln!(f)?;
        }
        let (shape, ink) = match mark {
            Mark::Empty => return Ok(()),
            Mark::Blocked => ("blocked", "none"),
            Mark::Queen => ("queen", "#1c1c1c"),
            Mark::Given => ("queen", "#b3141c"),
        };
        writeln!(f, r##"<use xlink:href="#{shape}" x="{x}" y="{y}" fill="{ink}"/>"##)
    }
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (board, boards, layers) = (&self.board, self.boards(), self.board.layers.len());
        let (rows, columns) = (board.row_labels.len(), board.column_labels.len());
        let title_width = 8 * self.title(boards - 1, layers - 1).len();
        let panel_width = (columns * CELL).max(title_width) + CELL;
        let panel_height = (rows + 2) * CELL;

        let (across, per_band) = arrangement(board, boards);
        let corner = |panel: usize| {
            let down = panel / per_band * per_band.div_ceil(across) + panel % per_band / across;
            (panel % per_band % across * panel_width, down * panel_height)
        };
        let width = across * panel_width + CELL;
        let height = corner(boards * layers - 1).1 + panel_height;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
        )?;
        writeln!(f, "{DEFINITIONS}")?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        for panel in 0..boards * layers {
            let (number, layer, (left, top)) = (panel / layers, panel % layers, corner(panel));
            writeln!(f, r#"<g transform="translate({} {})">"#, left + CELL, top + CELL)?;
            write_frame(f, board, &self.title(number, layer))?;
            for (row, cells) in board.layers[layer].rows.iter().enumerate() {
                for (column, &cell) in cells.iter().enumerate() {
                    self.write_cell(f, (column * CELL, row * CELL), number, cell)?;
                }
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

/// How many panels go across the page, and after how many a new row starts regardless.
fn arrangement(board: &Layers, boards: usize) -> (usize, usize) {
    let roughly_square =
        |panels: usize| if panels <= 4 { panels } else { (panels - 1).isqrt() + 1 };
    let per_band = if board.is_flat() { boards } else { board.run };
    let is_one_band = boards * board.layers.len() == per_band;
    (if is_one_band { roughly_square(per_band) } else { per_band }, per_band)
}

/// The title, the chequered ground and the labels.
fn write_frame(f: &mut Formatter, board: &Layers, title: &str) -> fmt::Result {
    let (rows, columns) = (board.row_labels.len(), board.column_labels.len());
    let (width, height) = (columns * CELL + 1, rows * CELL + 1);
    if !title.is_empty() {
        writeln!(f, r#"<text y="-9" font-size="14" text-anchor="start">{title}</text>"#)?;
    }
    writeln!(
        f,
        r##"<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="{LIGHT}" stroke="#6b5338"/>"##
    )?;
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let square =
        |(row, column)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column * CELL, row * CELL);
    let dark: String =
        cells.filter(|&(row, column)| board.is_dark(row, column)).map(square).collect();
    writeln!(f, r#"<path fill="{DARK}" d="{dark}"/>"#)?;
    for (row, label) in board.row_labels.iter().enumerate() {
        let y = row * CELL + CELL / 2 + 4;
        write!(f, r#"<text x="-6" y="{y}" text-anchor="end">{label}</text>"#)?;
    }
    for (column, label) in board.column_labels.iter().enumerate() {
        let (x, y) = (column * CELL + CELL / 2, height + 16);
        write!(f, r#"<text x="{x}" y="{y}">{label}</text>"#)?;
    }
    writeln!(f)
}
