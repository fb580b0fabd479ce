//! What the application has to say and to ask for, as values. `words` turns them into sentences.

use connect4_coach::review::Review;
use connect4_coach::training::Practice;
use connect4_core::format::ReadError;
use connect4_core::{Board, Cell, MoveError, SetupError, Side};

use crate::command::Command;
use crate::session::Seat;
use crate::store::{Export, GameId, Unrated};
use crate::thinking::{Answer, Download, Job, JobId};

/// What comes of a command. Most that are carried out have nothing to say.
pub type Reply = Result<Option<Message>, Refusal>;

#[derive(Clone, Debug)]
pub enum Message {
    TookBack(Vec<Cell>),
    Replayed(Vec<Cell>),
    /// Whether `is_proved` is worth a mention depends on the seat.
    Played {
        side: Side,
        seat: Seat,
        cell: Cell,
        is_proved: bool,
    },
    /// A computer gave no move, for this cause if it was not just stopped.
    NoMove(Seat, Option<String>),
    /// The answer to a request about this board.
    Advice(Box<Board>, Answer),
    /// The game that has ended has been reviewed, for the advice after it.
    Reviewed(Review),
    PracticeBegun(Box<Practice>),
    PracticeHint(Box<Practice>),
    /// The practice after a move, and whether that changed its board.
    PracticeStep {
        practice: Box<Practice>,
        has_moved: bool,
    },
    NoPractice(String),

    /// The game that was just replaced can be opened again, and in another run too if it is lasting.
    Kept {
        game: GameId,
        is_lasting: bool,
    },
    LineDeleted,
    /// Another program has changed the game in play, or deleted it.
    ChangedElsewhere,
    NoLongerRated(Unrated),
    /// The rating before a game, and after it.
    Rating([u32; 2]),
    OutOfTime(Side),
    /// A person has the seat of this program, since opening a game must not start one.
    ProgramUnseated(Side, Seat),
    /// How many records an import brought, and how many of its games stay deleted.
    Imported {
        added: usize,
        deleted: usize,
    },

    CannotStore(String),
    /// Something in the progress cannot be read, and is left as it is.
    LeftOut(String),
    CannotRestore(String),
    BadLink(ReadError),
    ThinkingFailed,
    Fetching(Download),
    NotFetched(Download),
}

impl Message {
    /// Whether it is news that the view does not show.
    pub fn is_notice(&self) -> bool {
        self.is_fault()
            || matches!(
                self,
                Self::Kept { .. }
                    | Self::Fetching(_)
                    | Self::LineDeleted
                    | Self::ChangedElsewhere
                    | Self::NoLongerRated(_)
                    | Self::ProgramUnseated(..)
                    | Self::Imported { .. }
            )
    }

    /// What undoes the thing that it tells of, and a label for that.
    pub fn way_back(&self) -> Option<(&'static str, Command)> {
        match self {
            Self::Kept { game, .. } => Some(("Go back to it", Command::Open(game.clone()))),
            Self::LineDeleted => Some(("Bring it back", Command::RestoreLine)),
            _ => None,
        }
    }

    pub fn is_fault(&self) -> bool {
        matches!(
            self,
            Self::CannotStore(_)
                | Self::Kept { is_lasting: false, .. }
                | Self::LeftOut(_)
                | Self::CannotRestore(_)
                | Self::BadLink(_)
                | Self::ThinkingFailed
                | Self::NotFetched(_)
                | Self::NoMove(_, Some(_))
        )
    }
}

/// Why a command was not carried out. Nothing has changed.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// It makes no sense in the present mode.
    NotNow,
    DuringPuzzle,
    DuringLesson,
    InExplorer,
    ExerciseOver,
    GameOver,
    ComputersTurn(Side, Seat),
    HumansTurn,
    Move(MoveError),
    NothingToUndo,
    OnlyComputerMoved,
    NothingToRedo,
    NothingToLeave,
    NothingToResign,
    NoMistake,
    NothingDue,
    NoNewCard,
    NoSuchLesson,
    NoSuchCard,
    NoSuchLine,
    NoDeletedLine,
    NoSuchGame,
    NotLegal(SetupError),
    /// Text is no position. The line is worth naming if the text has several.
    Unreadable {
        error: ReadError,
        has_lines: bool,
    },
    /// A file or the storage failed, for this cause.
    Failed(String),
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        if error == MoveError::GameOver { Self::GameOver } else { Self::Move(error) }
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// What the application needs a front end to do.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there are only a few at a time")]
pub enum Effect {
    /// Have a [`Thinker`](crate::Thinker) think, and pass on its reports.
    Think(Job),
    /// The answer is no longer wanted. One that still comes does no harm.
    Cancel(JobId),
    /// Something has changed: call [`App::store`](crate::App::store) before the program can end.
    Store,
    Copy(String),
    /// Offer this as a file.
    Export(Export),
    /// Ask for a file, and pass it on with [`Command::Receive`].
    ChooseFile,
    Tell(Message),
}
