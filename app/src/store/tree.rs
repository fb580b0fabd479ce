//! A game's moves, variations and players, which are stored as the text of a saved game.

use connect4_core::{Board, Column, Game, MoveError, Side};
use connect4_solver::session::{LoadError, SavedGame, Seat};
use serde::{Deserialize, Serialize};

/// Unlike a [`SavedGame`] it holds only one board, so thousands take little room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Tree {
    pub start: Board,
    /// X's and O's.
    pub players: [Seat; 2],
    /// The game's own moves, with those that can be redone.
    pub line: Vec<Column>,
    /// Each is from the start.
    pub variations: Vec<Vec<Column>>,
}

impl Tree {
    pub(crate) fn of(saved: &SavedGame) -> Self {
        Self {
            start: *saved.game().start(),
            players: Side::BOTH.map(|side| saved.seat(side).clone()),
            line: saved.game().moves(),
            variations: saved.variations().to_vec(),
        }
    }

    /// An empty board like this game's, with the same starter.
    pub(crate) fn blank(board: &Board, players: [Seat; 2]) -> Self {
        let start = Board::new(board.size(), board.first());
        Self { start, players, line: Vec::new(), variations: Vec::new() }
    }

    pub(crate) fn saved(&self) -> SavedGame {
        self.saved_with(&self.line).with_variations(self.variations.clone())
    }

    /// The game of `moves` between its players. Whatever holds moves has checked them on reading.
    pub(crate) fn saved_with(&self, moves: &[Column]) -> SavedGame {
        let mut game = Game::new(self.start);
        let _ = moves.iter().try_for_each(|&column| game.play(column).map(drop));
        SavedGame::new(game, self.players.clone())
    }

    pub(crate) fn board_after(&self, moves: &[Column]) -> Result<Board, MoveError> {
        moves.iter().try_fold(self.start, |board, &column| board.after(column))
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &Vec<Column>> {
        [&self.line].into_iter().chain(&self.variations)
    }

    /// Whether `moves` are one of its lines, or the start of one.
    pub(crate) fn has(&self, moves: &[Column]) -> bool {
        self.lines().any(|line| line.starts_with(moves))
    }

    /// Adds a variation, in place of any that it carries on.
    pub(crate) fn add(&mut self, moves: &[Column]) {
        if !self.has(moves) {
            self.variations.retain(|variation| !moves.starts_with(variation));
            self.variations.push(moves.to_vec());
        }
    }
}

impl TryFrom<String> for Tree {
    type Error = LoadError;

    fn try_from(text: String) -> Result<Self, LoadError> {
        Ok(Self::of(&text.parse()?))
    }
}

impl From<Tree> for String {
    fn from(tree: Tree) -> Self {
        tree.saved().to_string()
    }
}
