//! Questions and answers. All can be written as JSON, so that a Web Worker can do the thinking.

use std::time::Duration;

use connect4_coach::Traps;
use connect4_coach::review::Review;
use connect4_coach::training::{Practice, Task};
use connect4_coach::why::Why;
use connect4_core::{Board, Column, Game, Size};
use connect4_solver::{Analysis, Bounds, Chance, Choice, Count, Estimate, Strategy};
use serde::{Deserialize, Serialize};

/// The book has positions of up to 12 discs, and gives bounds for one more.
const DEEPEST_USE_OF_BOOK: usize = 13;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Move(Board, Strategy),
    /// The move of an outside program, which only a front end can run.
    ProgramMove(Board, String),
    /// A number in these is the nodes for each estimate.
    Hint(Board, u64),
    Why(Board, Option<Column>),
    Solve(Board, Duration),
    Count(Board, Duration),
    /// These two make a pass of each length until they are done, and answer after each.
    Analyze(Board, Vec<Duration>, u64),
    Review {
        start: Board,
        moves: Vec<Column>,
        passes: Vec<Duration>,
        nodes: u64,
    },
    Train(Task),
}

impl Question {
    pub(crate) fn review(game: &Game, passes: &[Duration], nodes: u64) -> Self {
        Self::Review { start: *game.start(), moves: game.moves(), passes: passes.to_vec(), nodes }
    }

    /// What it must wait for, where that has to be fetched.
    pub fn download(&self) -> Option<Download> {
        let (board, may_estimate) = match self {
            Self::Move(board, strategy) if strategy.may_estimate() => (board, true),
            Self::Move(..) | Self::ProgramMove(..) | Self::Count(..) => return None,
            Self::Train(_) => return Some(Download::Book),
            Self::Why(board, _) | Self::Solve(board, _) => (board, false),
            Self::Hint(board, nodes)
            | Self::Analyze(board, _, nodes)
            | Self::Review { start: board, nodes, .. } => (board, *nodes > 0),
        };
        // The usual board is solved without the evaluator.
        if board.size() == Size::STANDARD {
            (board.ply() <= DEEPEST_USE_OF_BOOK).then_some(Download::Book)
        } else {
            may_estimate.then_some(Download::Evaluator)
        }
    }
}

/// A file that a browser fetches apart from the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Download {
    Book,
    Evaluator,
}

impl Download {
    /// What the scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Book => "book",
            Self::Evaluator => "evaluator",
        }
    }
}

/// What is known of a position's columns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdicts {
    pub analysis: Analysis,
    /// `None` once every column's outcome is proved.
    pub estimate: Option<Estimate>,
    /// Only for a side that cannot win, once all is solved.
    pub traps: Option<Traps>,
}

impl Verdicts {
    /// The chance of each column whose outcome is not proved, the best first.
    pub fn chances(&self) -> impl Iterator<Item = (Column, Chance)> {
        let is_open = |column| self.analysis.get(column).is_some_and(|own| own.verdict().is_none());
        self.estimate.iter().flat_map(Estimate::columns).filter(move |&(column, _)| is_open(column))
    }

    /// The column that looks best, unless one is proved to be.
    pub fn likely_best(&self) -> Option<Column> {
        let (column, _) = self.estimate.as_ref()?.best()?;
        self.analysis.best().is_empty().then_some(column)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    pub choice: Choice,
    /// For a move that is not proved best, what is proved of it, or else its chance.
    pub bounds: Option<Bounds>,
    pub chance: Option<Chance>,
    /// For a lost side, the right answers that the move leaves.
    pub answers: Option<usize>,
    /// A sound move that leaves fewer, and how many.
    pub harder: Option<(Column, usize)>,
}

impl Hint {
    pub(super) fn of(choice: Choice) -> Self {
        Self { choice, bounds: None, chance: None, answers: None, harder: None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Move {
        column: Column,
        is_proved: bool,
    },
    Hint(Hint),
    Why(Box<Why>),
    /// What is proved of the score, and the best columns if they were found.
    Solved(Bounds, Vec<Column>),
    Count(Count),
    Verdicts(Verdicts),
    Review(Review),
    Practice(Box<Practice>),
    /// The position could not be solved in time.
    Unsolved,
    /// Why there is no answer.
    Refused(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Report {
    Answer(Answer),
    /// It is kept waiting by its download.
    Fetching,
    /// That has failed.
    NotFetched,
    /// The thinking has ended, or was stopped.
    Done,
    /// It panicked.
    Failed,
}
