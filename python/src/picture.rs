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
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{}" viewBox="0 0 {width} {}">"#,
            (SCALE * width).min(WIDEST),
            height + 6
        ),
        format!(
            r##"<title>{}</title><rect width="{width}" height="{height}" rx="3" fill="#2563c9"/>"##,
            board.status()
        ),
    ];
    for column in size.columns() {
        let x = 10 * column.index() + 6;
        parts.push(format!(r##"<text x="{x}" y="{}" font-size="4" font-family="sans-serif" text-anchor="middle" fill="#888">{}</text>"##, height + 5, column.index()));
        for cell in (0..size.rows()).map(|row| Cell { column, row }) {
            let y = 10 * (size.rows() - cell.row) - 4;
            let (fill, mark) = match board.get(cell) {
                Ok(Some(Side::X)) => (
                    "#e5443c",
                    format!(
                        r##"<path d="M{x} {y}m-1.5-1.5l3 3m0-3l-3 3" stroke="#9e211c" stroke-width=".7"/>"##
                    ),
                ),
                Ok(Some(Side::O)) => (
                    "#fccb2e",
                    format!(
                        r##"<circle cx="{x}" cy="{y}" r="1.5" fill="none" stroke="#b8860b" stroke-width=".7"/>"##
                    ),
                ),
                _ => ("#e9edf4", String::new()),
            };
            let rim = if line.contains(&cell) || game.last_move() == Some(cell) {
                "#fff"
            } else {
                "#17428c"
            };
            parts.push(format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="{rim}" stroke-width=".6"/>{mark}"#));
        }
    }
    parts.concat() + "</svg>"
}
