//! A board as an SVG picture, for notebooks. One cell is ten units wide.

use connect4_core::{Cell, Game, Outcome, Side};

/// Pixels to a unit, unless that would make the picture wider than [`WIDEST`].
const SCALE: usize = 4;
const WIDEST: usize = 560;

pub(crate) fn svg(game: &Game) -> String {
    let board = game.board();
    let size = board.size();
    let line = match board.outcome() {
        Some(Outcome::Win { cells, .. }) => cells,
        _ => Vec::new(),
    };
    let width = 10 * size.cols() + 2;
    let height = 10 * size.rows() + 2;
    let shown_width = (SCALE * width).min(WIDEST);
    let full_height = height + 6;
    let status = board.status();
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{shown_width}" viewBox="0 0 {width} {full_height}">"#
        ),
        format!(
            r##"<title>{status}</title><rect width="{width}" height="{height}" rx="3" fill="#2563c9"/>"##
        ),
    ];
    for column in size.columns() {
        let x = 10 * column.index() + 6;
        parts.push(format!(r##"<text x="{x}" y="{}" font-size="4" font-family="sans-serif" text-anchor="middle" fill="#888">{}</text>"##, height + 5, column.index()));
        for cell in (0..size.rows()).map(|row| Cell { column, row }) {
            let y = 10 * (size.rows() - cell.row) - 4;
            let disc = board.get(cell).ok().flatten();
            let fill = disc.map_or("#e9edf4", |side| ["#e5443c", "#fccb2e"][side.index()]);
            let mark = match disc {
                Some(Side::X) => format!(
                    r##"<path d="M{x} {y}m-1.5-1.5l3 3m0-3l-3 3" stroke="#9e211c" stroke-width=".7"/>"##
                ),
                Some(Side::O) => format!(
                    r##"<circle cx="{x}" cy="{y}" r="1.5" fill="none" stroke="#b8860b" stroke-width=".7"/>"##
                ),
                None => String::new(),
            };
            let stands_out = line.contains(&cell) || game.last_move() == Some(cell);
            let rim = if stands_out { "#fff" } else { "#17428c" };
            parts.push(format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="{rim}" stroke-width=".6"/>{mark}"#));
        }
    }
    parts.concat() + "</svg>"
}
