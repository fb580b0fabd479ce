//! A game's moves, variations and players, which are stored as the text of a saved game.

use connect4_core::{Board, Column, Game};
use serde::{Deserialize, Serialize};

use crate::session::{LoadError, SavedGame, Seat};

/// Unlike a [`SavedGame`] it holds only one board, so thousands take little room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct GameTree {
    pub start: Board,
    /// X's and O's.
    pub players: [Seat; 2],
    /// The game's own moves, with those that can be redone.
    pub line: Vec<Column>,
    /// Each is from the start.
    pub variations: Vec<Vec<Column>>,
}

/// A board that is on show in place of the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shown {
    /// The moves of the variation that it is on, if it is on one.
    pub line: Option<Vec<Column>>,
    pub ply: usize,
}

impl GameTree {
    pub(crate) fn of(saved: &SavedGame) -> Self {
        Self {
            start: *saved.game.start(),
            players: saved.seats.clone(),
            line: saved.game.moves(),
            variations: saved.variations.clone(),
        }
    }

    /// An empty board like this game's, with the same starter.
    pub(crate) fn blank(board: &Board, players: [Seat; 2]) -> Self {
        let start = Board::new(board.size(), board.first());
        Self { start, players, line: Vec::new(), variations: Vec::new() }
    }

    pub(crate) fn saved(&self) -> SavedGame {
        SavedGame { variations: self.variations.clone(), ..self.saved_with(&self.line) }
    }

    /// The game of `moves` between its players.
    pub(crate) fn saved_with(&self, moves: &[Column]) -> SavedGame {
        let game = Game::replay(self.start, moves).expect("they were checked on reading");
        SavedGame::new(game, self.players.clone())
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

impl TryFrom<String> for GameTree {
    type Error = LoadError;

    fn try_from(text: String) -> Result<Self, LoadError> {
        Ok(Self::of(&text.parse()?))
    }
}

impl From<GameTree> for String {
    fn from(tree: GameTree) -> Self {
        tree.saved().to_string()
    }
}
