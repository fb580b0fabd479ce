//! What comes of reading: positions and titles.

use super::legend::Legend;
use crate::{Base, Board, Column, Game, Side};

/// Something that a [`Reader`](super::Reader) found.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every entry is a position")]
pub enum Entry {
    /// A position.
    Position(Position),
    /// A title, reported so that nothing is skipped unseen.
    Title {
        /// Its line, counted from 1.
        line: usize,
        /// What it says.
        text: String,
    },
}

/// The answer that a file gives beside a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The exact score for the side to move.
    Score(i32),
    /// Who wins with perfect play; `None` is a draw.
    Winner(Option<Side>),
}

/// A position that has been read.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) line: usize,
    pub(super) board: Board,
    /// The board that `moves` start from, if that is not the empty one.
    pub(super) start: Option<Box<Board>>,
    pub(super) moves: Vec<Column>,
    pub(super) moves_text: Option<String>,
    pub(super) label: Option<Label>,
    /// What its signs were taken for, if it was given cell by cell.
    pub(super) legend: Option<Box<Legend>>,
    /// Whether its moves are numbers that were read from 1, though nobody said that they count so.
    pub(super) assumes_base: bool,
}

impl Position {
    pub(super) fn set_up(board: Board) -> Self {
        Self { start: Some(Box::new(board)), ..Self::played(board, Vec::new()) }
    }

    /// The board that `moves` lead to from the empty one.
    pub(super) fn played(board: Board, moves: Vec<Column>) -> Self {
        Self {
            line: 1,
            board,
            start: None,
            moves,
            moves_text: None,
            label: None,
            legend: None,
            assumes_base: false,
        }
    }

    pub(super) fn labelled(self, label: Option<Label>) -> Self {
        Self { label: label.or(self.label), ..self }
    }

    /// Gives a bare board the moves of `other`, if they lead to it.
    pub(super) fn learn_moves_from(&mut self, other: &Self) {
        if self.moves.is_empty() && other.start.is_none() && other.board == self.board {
            self.start = None;
            self.moves.clone_from(&other.moves);
        }
    }

    /// Names it by a plain move string, for moves that came in a longer form.
    pub(super) fn renamed(self, base: Base) -> Self {
        Self { moves_text: Some(base.notation(self.board.size(), &self.moves)), ..self }
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The position itself.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A move string as it was given, without any score; the moves of a list, a link or a replay
    /// as a move string; `None` for a board.
    pub fn moves_text(&self) -> Option<&str> {
        self.moves_text.as_deref()
    }

    /// The answer that came with it.
    pub fn label(&self) -> Option<Label> {
        self.label
    }

    /// A game at this position, with the moves that led to it if they were given.
    pub fn game(&self) -> Game {
        let empty = || Board::new(self.board.size(), self.board.first());
        let start = self.start.as_deref().copied().unwrap_or_else(empty);
        Game::replay(start, &self.moves).expect("the moves were played when they were read")
    }
}
