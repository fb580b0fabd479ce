//! Asking a program or a built-in player for a move, and what comes of it.

use std::process::ExitStatus;
use std::time::Duration;

use connect4_arena::Output;
use connect4_core::text::quote;
use connect4_core::{Column, Game};
use connect4_solver::Cancel;

use super::tail::excerpt;

/// A request for the next move of `game`.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub game: &'a Game,
    pub limit: Duration,
    pub cancel: &'a Cancel,
}

/// Why a program gave no move.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Illegal(String),
    #[error("it could not be started: {0}")]
    NotStarted(std::io::Error),
    #[error("it was still running after {} s", .0.as_secs_f64())]
    Timeout(Duration),
    /// A kept program gave no answer in this time.
    #[error("it gave no answer in {} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("it ended ({0}) with no answer")]
    Ended(ExitStatus),
    /// A kept program printed this line, which answers no question. Any of its moves may have been
    /// meant for an earlier position.
    #[error("it printed {} before or after its move, which answers no question; use stderr for that", quote(.0.trim()))]
    Stray(String),
    /// The user stopped it, which is no fault of the program's.
    #[error("it was stopped")]
    Stopped,
}

impl Fault {
    pub(super) fn is_timeout(&self) -> bool {
        matches!(self, Self::Timeout(_) | Self::Silent(_))
    }

    /// For a crash, or no answer at all. The end of its stderr is the likeliest clue to either.
    pub(super) fn failed(cause: String, stderr: &[String]) -> Self {
        Self::Illegal(match excerpt(stderr).last() {
            Some(line) => format!("{cause}; its stderr ends with `{}`", line.trim()),
            None => cause,
        })
    }
}

pub(crate) struct Answer {
    pub column: Result<Column, Fault>,
    /// From the start of the process to its end.
    pub time: Duration,
    /// The other lines that it printed, those of stdout first, safe to show.
    pub chatter: Vec<String>,
    /// An excerpt from the end of its stderr, to keep with a fault.
    pub stderr: Vec<String>,
    /// The end of both streams, as they were printed.
    pub output: Output,
    /// Whether a built-in player proved its move best.
    pub is_proved: bool,
}

impl Answer {
    pub(super) fn bare(column: Result<Column, Fault>, time: Duration) -> Self {
        Self {
            column,
            time,
            chatter: Vec::new(),
            stderr: Vec::new(),
            output: Output::default(),
            is_proved: false,
        }
    }
}

impl From<Answer> for connect4_arena::Reply {
    fn from(Answer { column, time, stderr, output, .. }: Answer) -> Self {
        let column = column.map_err(|fault| connect4_arena::Fault {
            cause: fault.to_string(),
            is_timeout: fault.is_timeout(),
            stderr,
            output,
        });
        Self { column, time }
    }
}

pub(super) fn read_move(game: &Game, line: &str) -> Result<Column, String> {
    let line = line.trim();
    let cols = game.board().size().cols();
    let column = line.parse().ok().and_then(Column::from_number);
    let column = column.ok_or_else(|| {
        let is_mixed = line.contains(char::is_numeric) && line.contains(char::is_alphabetic);
        let advice = if is_mixed { "; print only the number on that line" } else { "" };
        format!("its last line, {}, is not a column from 1 to {cols}{advice}", quote(line))
    })?;
    game.board().landing(column).map(|_| column).map_err(|error| error.to_string())
}
