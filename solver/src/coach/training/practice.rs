//! An exercise under way: where it stands, and what to tell the player.

use connect4_core::text::count;
use connect4_core::{Board, Cell, Column, Game, Voice};
use serde::{Deserialize, Serialize};

use super::exercise::{Exercise, Kind};
use crate::basis::Score;
use crate::coach::why::{Theme, Why};

/// What came of the last task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Feedback {
    None,
    /// The move was right, and this was the answer to it.
    Right {
        answer: Option<Column>,
    },
    Wrong {
        column: Column,
        score: Score,
        why: Option<Box<Why>>,
    },
    ThemeHint(Theme),
    CellsHint(Vec<Cell>),
    MoveHint(Column),
}

/// An exercise being played. Only a [`Trainer`](super::Trainer) changes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Practice {
    pub(super) exercise: Exercise,
    pub(super) game: Game,
    /// The player's score with best play.
    pub(super) score: Score,
    pub(super) feedback: Feedback,
    /// The hints that were given for the present move.
    pub(super) hints: usize,
    pub(super) is_flawless: bool,
    pub(super) is_solved: bool,
    /// For a drill that has slipped, the position to come back to.
    pub(super) slip: Option<Exercise>,
}

impl PartialEq for Practice {
    fn eq(&self, other: &Self) -> bool {
        self.exercise == other.exercise
            && self.board() == other.board()
            && self.feedback == other.feedback
    }
}

impl Practice {
    /// What is being practised.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn board(&self) -> &Board {
        self.game.board()
    }

    /// Whether the player may move. A solved defence or mistake can be played on.
    pub fn awaits_move(&self) -> bool {
        !self.board().is_over() && self.slip.is_none()
    }

    /// Whether what it asks for has been done.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether it was solved with no wrong move and no hint, once that is settled.
    pub fn result(&self) -> Option<bool> {
        (self.is_solved || !self.is_flawless).then_some(self.is_flawless)
    }

    /// Notes a wrong move or a hint. Once it is solved, the player may try anything.
    pub(super) fn note_slip(&mut self) {
        if !self.is_solved {
            self.is_flawless = false;
        }
    }

    /// What should come back later if this was failed: a drill's slip, or else the exercise.
    pub(crate) fn lesson(&self) -> &Exercise {
        self.slip.as_ref().unwrap_or(&self.exercise)
    }

    /// Why the last move was wrong.
    pub fn why(&self) -> Option<&Why> {
        if let Feedback::Wrong { why, .. } = &self.feedback { why.as_deref() } else { None }
    }

    /// The cells that a hint points to.
    pub fn hinted_cells(&self) -> &[Cell] {
        if let Feedback::CellsHint(cells) = &self.feedback { cells } else { &[] }
    }

    /// The move that a hint has given away.
    pub fn hinted_move(&self) -> Option<Column> {
        if let Feedback::MoveHint(column) = self.feedback { Some(column) } else { None }
    }

    /// What the player has to do now, with no full stop.
    pub fn task(&self) -> String {
        self.task_as(Voice::default())
    }

    /// The [`task`](Self::task) in another voice.
    pub fn task_as(&self, voice: Voice) -> String {
        let mover = voice.side(self.board().to_move());
        match self.exercise.kind {
            _ if self.slip.is_some() => "The win is gone".to_owned(),
            _ if self.is_solved => "Solved!".to_owned(),
            Kind::Win => format!(
                "{mover} to play and win in {}",
                count(self.score.moves(self.board()), "move")
            ),
            Kind::Defence => format!("{mover} to play: only one column does not lose"),
            Kind::Drill => format!("{mover} to play and keep the win"),
            Kind::Mistake => format!("Find a better move for {mover}"),
        }
    }

    /// The answer to the last move or hint. After a wrong move, [`why`](Self::why) has more.
    pub fn remark(&self) -> Option<String> {
        self.remark_as(Voice::default())
    }

    /// The [`remark`](Self::remark) in another voice.
    pub fn remark_as(&self, voice: Voice) -> Option<String> {
        let board = self.board();
        let is_danger = self.exercise.kind == Kind::Defence || self.score.0 <= 0;
        Some(match &self.feedback {
            Feedback::None => format!("Rated about {}.", self.exercise.rating?),
            Feedback::Right { answer: None } => format!("The idea was {}.", self.exercise.theme?),
            Feedback::Right { answer: Some(answer) } => {
                let onward =
                    if self.is_solved && self.awaits_move() { " You can play it out." } else { "" };
                format!(
                    "Right. {} answers in column {}.{onward}",
                    voice.side(board.to_move().opponent()),
                    voice.column(*answer)
                )
            }
            Feedback::Wrong { column, score, .. } => {
                let slow = if score.0 > 0 { ", which is too slow" } else { "" };
                format!(
                    "No: column {} {}{slow}.",
                    voice.column(*column),
                    score.describe_move(board)
                )
            }
            Feedback::ThemeHint(theme) if is_danger => format!("Hint: the danger is {theme}."),
            Feedback::ThemeHint(theme) => format!("Hint: look for {theme}."),
            Feedback::CellsHint(cells) => {
                let names: Vec<_> = cells.iter().map(Cell::to_string).collect();
                format!("Hint: it turns on {}.", names.join(" and "))
            }
            Feedback::MoveHint(column) => format!("Hint: play column {}.", voice.column(*column)),
        })
    }
}
