//! An exercise under way: where it stands, and what to tell the player.

use connect4_core::text::{count, joined};
use connect4_core::{Board, Cell, Column, Game, Voice};
use connect4_solver::{Score, Verdict};
use serde::{Deserialize, Serialize};

use super::exercise::{Exercise, Kind};
use crate::why::{Idea, Theme, Why};

/// What came of the last task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Feedback {
    None,
    /// The move was right, and this was the answer to it.
    Right {
        answer: Option<Column>,
    },
    /// The move was no slip, but earns no praise, as in a lost game. This was the answer to it.
    Answered(Column),
    Wrong {
        column: Column,
        score: Score,
        why: Option<Box<Why>>,
    },
    /// The move was as good as a card's, but is not the one to learn.
    AlsoGood(Column),
    /// In a lost position, the move leaves this many right answers, which is more than a card's does.
    EasyToAnswer {
        column: Column,
        answers: usize,
    },
    /// A card's move has been played. In a lost position, it leaves this many right answers.
    Learnt {
        score: Score,
        answers: Option<usize>,
    },
    /// A new card's move is given away, at no cost.
    Taught(Column),
    ThemeHint(Theme),
    IdeaHint(Idea),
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
    /// The reason that the exercise is about, from when it is solved until the next move.
    pub(super) point: Option<Box<Why>>,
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
        let is_card_done = self.exercise.kind == Kind::Card && self.is_solved;
        !self.board().is_over() && self.slip.is_none() && !is_card_done
    }

    /// Whether what it asks for has been done.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether it was solved with no wrong move and no hint, once that is settled. A drill that is lost
    /// with neither has no result.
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
    pub fn lesson(&self) -> &Exercise {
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
        match self.feedback {
            Feedback::MoveHint(column) | Feedback::Taught(column) => Some(column),
            _ => None,
        }
    }

    /// What the player has to do now, with no full stop.
    pub fn task(&self, voice: Voice) -> String {
        let board = self.board();
        let mover = voice.side(board.to_move());
        let verdict = self.score.verdict();
        match self.exercise.kind {
            _ if self.slip.is_some() => match verdict {
                Verdict::Win => "The win is gone".to_owned(),
                Verdict::Draw => "The draw is gone".to_owned(),
                Verdict::Loss => "That loses to a short tactic".to_owned(),
            },
            _ if self.is_solved && self.is_lost() => {
                format!("{} in the end, but you solved it!", board.status_as(voice))
            }
            _ if self.is_solved && board.is_over() && verdict == Verdict::Draw => {
                "A draw. Solved!".to_owned()
            }
            _ if self.is_solved => "Solved!".to_owned(),
            _ if board.is_over() => board.status_as(voice),
            Kind::Win => {
                format!("{mover} to play and win in {}", count(self.score.moves(board), "move"))
            }
            Kind::Defence => format!("{mover} to play: only one move does not lose"),
            Kind::Drill if verdict == Verdict::Loss => {
                format!("{mover} to play: hold out, and wait for a mistake")
            }
            Kind::Drill => format!("{mover} to play and keep the {verdict}"),
            Kind::Mistake => format!("Find the better move for {mover}"),
            Kind::Keep => format!("{mover} to play and {verdict}"),
            Kind::Card if verdict == Verdict::Loss => format!("{mover} to play: set a trap"),
            Kind::Card => format!("{mover} to play the card's move"),
        }
    }

    /// Whether the opponent has made a line. The player is the side to move at the start.
    pub(super) fn is_lost(&self) -> bool {
        self.board().winner() == Some(self.exercise.game.board().to_move().opponent())
    }

    /// The answer to the last move or hint. After a wrong move, [`why`](Self::why) has more.
    pub fn remark(&self, voice: Voice) -> Option<String> {
        let Some(why) = &self.point else { return self.feedback_in_words(voice) };
        let player = self.exercise.game.board().to_move();
        let reply = match self.feedback {
            Feedback::Right { answer: Some(_) } => {
                format!(" {} answers at {}.", voice.side(player.opponent()), self.game.last_move()?)
            }
            _ => String::new(),
        };
        let point = why.short_as(voice);
        let played = self.game.moves().get(self.exercise.game.moves().len()).copied();
        // The reply is told straight after the move that it answers.
        Some(match self.exercise.subject {
            Some(subject) if Some(subject) != played => {
                let is_sound = why.side == (self.score.verdict() == Verdict::Win).then_some(player);
                let what = if is_sound { "Another right move" } else { "The trap" };
                let subject = voice.one_move(self.exercise.game.board(), subject);
                format!("Right.{reply} {what} was {subject}: {point}")
            }
            _ => format!("Right. {point}{reply}"),
        })
    }

    fn feedback_in_words(&self, voice: Voice) -> Option<String> {
        let start = self.exercise.game.board();
        let opponent = voice.side(start.to_move().opponent());
        let named = |column: &Column| voice.one_move(self.board(), *column);
        let hint = |idea: Idea| match (self.exercise.kind, self.score.verdict()) {
            (Kind::Defence, _) if !self.is_solved => format!("Hint: the danger is {idea}."),
            // The idea of these two kinds may be that of the right move, or that of a wrong one.
            (Kind::Mistake | Kind::Keep, _) | (_, Verdict::Draw) => {
                format!("Hint: this is about {idea}.")
            }
            (_, Verdict::Win) => format!("Hint: look for {idea}."),
            (_, Verdict::Loss) => format!("Hint: the danger is {idea}."),
        };
        Some(match &self.feedback {
            Feedback::None => format!("Rated about {}.", self.exercise.rating?),
            Feedback::Right { answer: None } => match self.exercise.idea {
                Some(idea) if idea.is_short() => format!("The idea was {idea}."),
                _ => format!("The idea was {}.", self.exercise.idea_of_theme()?),
            },
            Feedback::Right { answer: Some(_) } => {
                let can_go_on = self.is_solved && self.awaits_move();
                let onward = if can_go_on { " You can play it out." } else { "" };
                format!("Right. {opponent} answers at {}.{onward}", self.game.last_move()?)
            }
            Feedback::Answered(_) => {
                format!("{opponent} answers at {}.", self.game.last_move()?)
            }
            Feedback::Wrong { column, score, .. } => {
                let slow = if score.verdict() == Verdict::Win { ", which is too slow" } else { "" };
                let worth = score.describe_move(self.board());
                format!("No: {} {worth}{slow}.", named(column))
            }
            Feedback::AlsoGood(column) => format!(
                "{} is as good, but the card has another move, with less to learn.",
                named(column)
            ),
            Feedback::EasyToAnswer { column, answers } => format!(
                "No: {} leaves {opponent} {}, and another leaves fewer.",
                named(column),
                count(*answers, "right answer")
            ),
            Feedback::Learnt { answers: Some(answers), .. } => format!(
                "Right. Every move loses to perfect play, but this leaves {opponent} only {}.",
                count(*answers, "right answer")
            ),
            Feedback::Learnt { score, .. } => format!("Right: it {}.", score.describe_move(start)),
            Feedback::Taught(column) => {
                format!("A new card: play {}, and remember it.", named(column))
            }
            Feedback::ThemeHint(_) => hint(self.exercise.idea_of_theme()?),
            Feedback::IdeaHint(idea) if idea.is_a_fault() => format!("Hint: avoid {idea}."),
            Feedback::IdeaHint(idea) => hint(*idea),
            Feedback::CellsHint(cells) => format!("Hint: look at {}.", joined(cells, " and ")),
            Feedback::MoveHint(column) => format!("Hint: play {}.", named(column)),
        })
    }
}
