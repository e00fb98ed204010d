//! Labelled boards on an SVG page. Queens are paths, so no font needs to have one.

use std::io::{self, Write};

use chessqueens::Cell;

use super::{Mark, layers::Layers};
use crate::console::Console;

/// The side of a cell, and the unit of all margins.
const CELL: usize = 32;
const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#c9a27a";

const DEFINITIONS: &str = r##"<defs>
<g id="queen"><path d="M9 22 5.5 10.5 11.5 16 11.5 7.5 16 15 20.5 7.5 20.5 16 26.5 10.5 23 22ZM8.5 23.5h15v3h-15Z"/><circle cx="5.5" cy="9.5" r="1.8"/><circle cx="11.5" cy="6.5" r="1.8"/><circle cx="20.5" cy="6.5" r="1.8"/><circle cx="26.5" cy="9.5" r="1.8"/></g>
<g id="blocked"><rect width="32" height="32" fill="#8c8c8c"/><path d="M10 10 22 22M22 10 10 22" stroke="#4d4d4d" stroke-width="2"/></g>
</defs>"##;

/// How a cell looks.
pub struct Look {
    pub mark: Mark,
    /// In place of the chequered ground: a colour, a number on it, and that number's colour.
    pub heat: Option<(&'static str, u128, &'static str)>,
}

/// Prints a page of `titles.len()` boards; `look` is given a board's number and one of its cells.
pub fn print_page(
    mut console: &Console,
    board: &Layers,
    titles: &[String],
    look: impl Fn(usize, Cell) -> Look,
) -> io::Result<()> {
    let (rows, columns) = (board.row_labels.len(), board.column_labels.len());
    let title = |number: usize, layer: usize| {
        let parts = [&*titles[number], &*board.layers[layer].title];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    };
    let title_width = 8 * title(titles.len() - 1, board.layers.len() - 1).len();
    let (panel_width, panel_height) = ((columns * CELL).max(title_width) + CELL, (rows + 2) * CELL);

    let (across, per_band) = arrangement(board, titles.len());
    let place = |panel: usize| {
        (
            panel % per_band % across,
            panel / per_band * per_band.div_ceil(across) + panel % per_band / across,
        )
    };
    let panels = titles.len() * board.layers.len();
    let (width, height) = (across * panel_width + CELL, (place(panels - 1).1 + 1) * panel_height);
    writeln!(
        console,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
    )?;
    writeln!(console, "{DEFINITIONS}")?;
    writeln!(console, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for panel in 0..panels {
        let (number, layer) = (panel / board.layers.len(), panel % board.layers.len());
        let (left, top) =
            (place(panel).0 * panel_width + CELL, place(panel).1 * panel_height + CELL);
        writeln!(console, r#"<g transform="translate({left} {top})">"#)?;
        print_frame(console, board, &title(number, layer))?;
        for (row, cells) in board.layers[layer].rows.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                print_cell(console, column * CELL, row * CELL, look(number, cell))?;
            }
        }
        writeln!(console, "</g>")?;
    }
    writeln!(console, "</svg>")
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
fn print_frame(mut console: &Console, board: &Layers, title: &str) -> io::Result<()> {
    let (rows, columns) = (board.row_labels.len(), board.column_labels.len());
    let (width, height) = (columns * CELL + 1, rows * CELL + 1);
    if !title.is_empty() {
        writeln!(console, r#"<text y="-9" font-size="14" text-anchor="start">{title}</text>"#)?;
    }
    writeln!(
        console,
        r##"<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="{LIGHT}" stroke="#6b5338"/>"##
    )?;
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let square =
        |(row, column)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column * CELL, row * CELL);
    let dark: String =
        cells.filter(|&(row, column)| board.is_dark(row, column)).map(square).collect();
    writeln!(console, r#"<path fill="{DARK}" d="{dark}"/>"#)?;
    for (row, label) in board.row_labels.iter().enumerate() {
        write!(
            console,
            r#"<text x="-6" y="{}" text-anchor="end">{label}</text>"#,
            row * CELL + CELL / 2 + 4
        )?;
    }
    for (column, label) in board.column_labels.iter().enumerate() {
        write!(
            console,
            r#"<text x="{}" y="{}">{label}</text>"#,
            column * CELL + CELL / 2,
            height + 16
        )?;
    }
    writeln!(console)
}

fn print_cell(mut console: &Console, x: usize, y: usize, look: Look) -> io::Result<()> {
    if let Some((ground, number, ink)) = look.heat {
        write!(
            console,
            r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{ground}" stroke="#ddd"/>"##
        )?;
        if number > 0 && look.mark == Mark::Empty {
            let size = (46 / number.to_string().len()).min(13);
            let (x, y) = (x + CELL / 2, y + CELL / 2 + size / 3);
            write!(
                console,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{number}</text>"#
            )?;
        }
        writeln!(console)?;
    }
    let (shape, ink) = match look.mark {
        Mark::Empty => return Ok(()),
        Mark::Blocked => ("blocked", "none"),
        Mark::Queen => ("queen", "#1c1c1c"),
        Mark::Given => ("queen", "#b3141c"),
    };
    writeln!(console, r##"<use xlink:href="#{shape}" x="{x}" y="{y}" fill="{ink}"/>"##)
}
