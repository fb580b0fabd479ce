//! Asking an outside program for a move. Nothing that it does can hold up or harm the caller.

use std::io::{self, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_core::format::Format;
use connect4_core::text::{printable, quote};
use connect4_core::{Column, Game};
use connect4_solver::Cancel;

use super::launch::Launch;
use super::tail::{GRACE, Tail, excerpt};

/// Why a program gave no move.
pub(crate) enum Fault {
    Illegal(String),
    Timeout(Duration),
    /// A kept program gave no answer in this time.
    Silent(Duration),
    /// A kept program printed this line, which answers no question. Any of its moves may have been
    /// meant for an earlier position.
    Stray(String),
    /// The user stopped it, which is no fault of the program's.
    Stopped,
}

impl Fault {
    /// For a crash, or no answer at all. The end of its stderr is the likeliest clue to either.
    pub(super) fn failed(cause: String, stderr: &[String]) -> Self {
        Self::Illegal(match excerpt(stderr).last() {
            Some(line) => format!("{cause}; its stderr ends with `{}`", line.trim()),
            None => cause,
        })
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Illegal(cause) => f.write_str(cause),
            Self::Timeout(limit) => {
                write!(f, "it was still running after {} s", limit.as_secs_f64())
            }
            Self::Silent(limit) => write!(f, "it gave no answer in {} s", limit.as_secs_f64()),
            Self::Stray(line) => write!(
                f,
                "it printed {} before or after its move, which answers no question; use stderr for that",
                quote(line.trim())
            ),
            Self::Stopped => f.write_str("it was stopped"),
        }
    }
}

pub(crate) struct Reply {
    pub column: Result<Column, Fault>,
    /// From the start of the process to its end.
    pub time: Duration,
    /// The other lines that it printed, those of stdout first, safe to show.
    pub chatter: Vec<String>,
    /// An excerpt from the end of its stderr, to keep with a fault.
    pub stderr: Vec<String>,
    /// Whether a built-in player proved its move best.
    pub is_proved: bool,
}

impl Reply {
    pub(super) fn bare(column: Result<Column, Fault>, time: Duration) -> Self {
        Self { column, time, chatter: Vec::new(), stderr: Vec::new(), is_proved: false }
    }
}

/// The path or command of a program that speaks the bot protocol.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a>(pub &'a str);

impl Program<'_> {
    /// Finds the mistakes that would lose every game before any is played.
    pub(crate) fn check(self) -> Result<()> {
        Launch::parse(self.0)
            .and_then(|launch| launch.check())
            .with_context(|| format!("cannot run {}", printable(self.0)))
    }

    /// Runs the program once. An error is the referee's own, such as having no pipes left.
    pub(super) fn ask(
        self,
        launch: &Launch,
        game: &Game,
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<Reply> {
        Self::run(launch, game, limit, cancel)
            .with_context(|| format!("cannot run {}", printable(self.0)))
    }

    fn run(launch: &Launch, game: &Game, limit: Duration, cancel: &Cancel) -> io::Result<Reply> {
        // The largest position fits in a pipe, so it can be written before anything reads it.
        let (stdin, mut position) = io::pipe()?;
        position.write_all(Format::Columns.write(game).as_bytes())?;
        drop(position);
        let (stdout, stdout_pipe) = Tail::pipe()?;
        let (stderr, stderr_pipe) = Tail::pipe()?;

        let started = Instant::now();
        let mut child = match launch.start(game.board().size(), stdin, stdout_pipe, stderr_pipe) {
            Ok(child) => child,
            Err(fault) => return Ok(Reply::bare(Err(fault), Duration::ZERO)),
        };
        let ending = loop {
            match child.try_wait()? {
                Some(status) => break Ok(status),
                None if cancel.is_cancelled() => break Err(Fault::Stopped),
                None if started.elapsed() >= limit => break Err(Fault::Timeout(limit)),
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        let time = started.elapsed();
        drop(child);
        let deadline = Instant::now() + GRACE;
        let mut stdout = stdout.finish(deadline);
        let stderr = stderr.finish(deadline);

        let column = ending.and_then(|status| answer(game, status, stdout.last(), &stderr));
        if column.is_ok() {
            stdout.pop();
        }
        Ok(Reply {
            chatter: stdout.iter().chain(&stderr).map(|line| printable(line)).collect(),
            stderr: excerpt(&stderr),
            ..Reply::bare(column, time)
        })
    }
}

/// A legal move stands whatever the exit status, which only helps to explain an illegal one.
fn answer(
    game: &Game,
    status: ExitStatus,
    last_line: Option<&String>,
    stderr: &[String],
) -> Result<Column, Fault> {
    let cause = match last_line.map(|line| read_move(game, line)) {
        Some(Ok(column)) => return Ok(column),
        Some(Err(cause)) if status.success() => return Err(Fault::Illegal(cause)),
        Some(Err(cause)) => cause,
        None => "it printed nothing on stdout".to_owned(),
    };
    let cause =
        if status.success() { cause } else { format!("it crashed ({status}), and {cause}") };
    Err(Fault::failed(cause, stderr))
}

pub(super) fn read_move(game: &Game, line: &str) -> Result<Column, String> {
    let line = line.trim();
    let cols = game.board().size().cols();
    let column = line.parse().ok().and_then(Column::from_number);
    let column = column.ok_or_else(|| {
        format!("its last line, {}, is not a column from 1 to {cols}", quote(line))
    })?;
    game.board().landing(column).map(|_| column).map_err(|error| error.to_string())
}
