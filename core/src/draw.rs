//! The ASCII drawing of a board.

use std::fmt;

use crate::{Board, Cell, Side, Voice};

impl Board {
    /// Draws the board with `paint` filling each cell. It must return three visible characters.
    pub fn draw_with(&self, paint: impl Fn(Cell, Option<Side>) -> String) -> String {
        let size = self.size();
        let mut text = String::new();
        for row in (0..size.rows()).rev() {
            let cells = size.columns().map(|column| Cell { column, row });
            let cells: String = cells.map(|c| paint(c, self.get(c).ok().flatten())).collect();
            text += &format!("|{cells}|\n");
        }
        let labels: String = size.columns().map(|column| format!("{column:>2} ")).collect();
        format!("{text}+{}+\n {}\n", "---".repeat(size.cols()), labels.trim_end())
    }

    /// A few words on where the game stands: `O to move`, `X wins` or `Draw`.
    pub fn status(&self) -> String {
        self.status_as(Voice::default())
    }

    /// The [`status`](Self::status) in another voice.
    pub fn status_as(&self, voice: Voice) -> String {
        match self.winner() {
            Some(winner) => format!("{} wins", voice.side(winner)),
            None if self.is_over() => "Draw".to_owned(),
            None => format!("{} to move", voice.side(self.to_move())),
        }
    }
}

/// Draws the board, top row first, with the column numbers beneath.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paint =
            |_, disc: Option<Side>| disc.map_or(" . ".to_owned(), |side| format!(" {side} "));
        f.write_str(&self.draw_with(paint))
    }
}
