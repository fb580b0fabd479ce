//! Everything that a front end can ask for.

use std::time::Duration;

use connect4_core::{Board, Column, Game, Side};
use serde::{Deserialize, Serialize};

use crate::game_choice::GameChoice;
use crate::learning::{Page, Series};
use crate::session::{SavedGame, Seat};
use crate::set_up::Brush;
use crate::store::GameId;
use crate::thinking::{JobId, Report};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Play,
    Review,
    Learn,
    Puzzles,
    Progress,
}

/// A question about the board on show. A time is the most to think for, in place of the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Hint,
    /// The reason for the position, or for one column.
    Why(Option<Column>),
    Solve(Option<Duration>),
    Analyze(Option<Duration>),
    Count(Option<Duration>),
    Review(Option<Duration>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Training {
    /// The same kind of puzzle as the last.
    Another,
    WinIn(usize),
    Rated,
    Defence,
    Drill,
}

#[derive(Clone, Debug)]
pub enum Command {
    Show(Mode),
    /// Leaves the innermost thing: a set-up, an exercise or a variation.
    Back,
    PreviousScreen,
    /// While a dialog is open, no computer moves.
    Hold(bool),
    /// Takes in what other programs have stored, and what has fallen due.
    Refresh,

    /// Moves on to this game, in which computers play at once.
    Start(Box<Game>),
    NewGame(GameChoice),
    /// Another game like the present one.
    Rematch,
    /// The player takes the side to move on the board on show, against the opponent that they last chose.
    PlayFromHere,
    Load(Box<SavedGame>),
    /// A file with its name, or a paste: a saved game, a position, or exported progress.
    Receive {
        name: Option<String>,
        bytes: Vec<u8>,
    },

    /// A move by whoever is to act, who must be a person.
    Drop(Column),
    /// A click in a column, and on a row if it hit a cell. It does whatever that means in the mode.
    Pick(Column, Option<usize>),
    Undo,
    Redo,
    Resign,
    /// Gives each person this much time for the rest of the game.
    SetClock(Option<Duration>),
    Seat(Side, Seat),
    Pause,
    Resume,
    Step,

    /// Shows the board with this many discs.
    Browse(usize),
    StepBack,
    StepForward,
    /// Lines are numbered from 0, which is the game. `None` is the one on show.
    ShowLine(usize),
    Promote(Option<usize>),
    DeleteLine(Option<usize>),
    /// Brings back the line that was deleted last.
    RestoreLine,

    Ask(Request),
    /// Tells the reason on show in full, or in short again.
    ToggleFullReason,
    /// Draws one move fewer, or one more, of the full reason.
    Fewer,
    More,
    /// Makes the estimates on show again, from a deeper search.
    ThinkLonger,
    ToggleAnalysis,
    ToggleThreats,

    Train(Training),
    /// Tries the review's mistake on show again, or else its next.
    Retry,
    /// Shows the better move and the reason, for the mistake on show.
    Reveal,
    NextMistake,
    StudyPuzzle,

    Turn(Page),
    Practise(Series),
    /// Shows this game in the opening explorer.
    Explore(Box<Game>),
    /// Starts a drill at the end of this game, with the player on this side.
    Drill(Box<Game>, Side),

    SetUp,
    Brush(Brush),
    SetUpMover(Side),
    ClearSetUp,
    UseSetUp,

    Open(GameId),
    /// Opens a stored game in review.
    Review(GameId),
    Delete(GameId),
    Undelete(GameId),
    MoreGames,
    ListDeleted,

    Copy,
    ExportProgress,
    ImportProgress,
    /// What the thinking that an effect asked for has found.
    Report(JobId, Box<Report>),
}

impl Command {
    pub fn new_game(board: Board) -> Self {
        Self::Start(Box::new(Game::new(board)))
    }
}
