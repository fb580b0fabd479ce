//! Writing positions.

use super::cells::Order;
use super::{Format, Layout};
use crate::text::joined;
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
    let lines = board.size().columns().map(|column| joined(board.discs(column), ""));
    format!("{}\n{}\n", joined(lines, "\n"), board.to_move())
}

/// Kaggle numbers the players by who started, so a game that O started reads back as X's.
fn kaggle(board: &Board) -> String {
    let (_, cells) = Layout::Kaggle.write(board);
    let mark = 1 + board.ply() % 2;
    format!("{{\"board\":{},\"mark\":{mark}}}\n", serde_json::json!(cells))
}

fn uci(board: &Board) -> String {
    let sign = |cell| board.get(cell).ok().flatten().map_or("b", |side| ["x", "o"][side.index()]);
    let cells = Order::ColumnsFromBottom.cells(board.size());
    joined(cells.into_iter().map(sign), ",") + "\n"
}

impl Layout {
    /// The shape and the numbers of `board` in this layout. One with a number for each cell is flat.
    pub fn write(self, board: &Board) -> (Vec<usize>, Vec<i8>) {
        let size = board.size();
        let cells = Order::of(self).cells(size);
        let discs = cells.into_iter().map(|cell| board.get(cell).ok().flatten());
        let first = board.first();
        match self {
            Self::PettingZoo | Self::Pgx => {
                let sides = [board.to_move(), board.to_move().opponent()];
                let flags = discs.flat_map(|disc| sides.map(|side| i8::from(disc == Some(side))));
                (vec![size.rows(), size.cols(), 2], flags.collect())
            }
            Self::OpenSpiel => {
                let plane = |content| discs.clone().map(move |disc| i8::from(disc == content));
                let flags = [Some(first), Some(first.opponent()), None].into_iter().flat_map(plane);
                (vec![3, size.rows(), size.cols()], flags.collect())
            }
            _ => {
                let second = if self == Self::Signed { -1 } else { 2 };
                let number = |side| if side == first { 1 } else { second };
                (vec![size.cells()], discs.map(|disc| disc.map_or(0, number)).collect())
            }
        }
    }
}
