//! Writing positions.

use super::{Format, Layout};
use crate::{Board, Game, Side};

impl Format {
    /// Writes the game's present position, ending in a newline.
    ///
    /// A game that did not start from the empty board has no move string, so `Moves` draws it.
    /// `Uci` cannot say that O started when both sides have as many discs.
    pub fn write(self, game: &Game) -> String {
        let board = game.board();
        match self {
            Self::Moves => game.move_string().map_or_else(|| grid(board), |moves| moves + "\n"),
            Self::Grid => grid(board),
            Self::Columns => columns(board),
            Self::Kaggle => kaggle(board),
            Self::Uci => uci(board),
        }
    }
}

fn grid(board: &Board) -> String {
    // A full board does not show who started, so its caption says.
    let is_drawn_game = board.is_over() && board.winner().is_none();
    let starter = if is_drawn_game && board.first() == Side::O { ", O started" } else { "" };
    format!("{board}{}{starter}\n", board.status())
}

fn columns(board: &Board) -> String {
    let line = |column| board.discs(column).map(|side| side.to_string()).collect::<String>() + "\n";
    format!("{}{}\n", board.size().columns().map(line).collect::<String>(), board.to_move())
}

/// Kaggle numbers the players by who started, so a game that O started reads back as X's.
fn kaggle(board: &Board) -> String {
    let (_, cells) = Layout::Kaggle.write(board);
    let mark = 1 + board.ply() % 2;
    format!("{{\"board\":{},\"mark\":{mark}}}\n", serde_json::json!(cells))
}

fn uci(board: &Board) -> String {
    let column = |column| {
        let discs = board.discs(column).map(|side| ["x", "o"][side.index()]);
        discs.chain(std::iter::repeat("b")).take(board.size().rows())
    };
    board.size().columns().flat_map(column).collect::<Vec<_>>().join(",") + "\n"
}
