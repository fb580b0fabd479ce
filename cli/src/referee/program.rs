//! Asking an outside program for a move. Nothing that it does can hold up or harm the caller.

use std::io::{self, PipeReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_core::format::Format;
use connect4_core::text::{printable, quote};
use connect4_core::{Column, Game};
use connect4_solver::Cancel;

use super::launch::Launch;

/// How much of the end of a program's output is kept, in bytes.
const TAIL: usize = 16 << 10;
/// How long the output may take to end once the process group is gone. Only a child that has left
/// the group can hold it open.
pub(super) const GRACE: Duration = Duration::from_millis(500);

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
    /// The other lines that it printed, safe to show.
    pub chatter: Vec<String>,
    /// Whether a built-in player proved its move best.
    pub is_proved: bool,
}

impl Reply {
    pub(super) fn bare(column: Result<Column, Fault>, time: Duration) -> Self {
        Self { column, time, chatter: Vec::new(), is_proved: false }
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
        let run = Self::run(launch, game, limit, cancel);
        let (ending, time, output) =
            run.with_context(|| format!("cannot run {}", printable(self.0)))?;
        let output = String::from_utf8_lossy(&output);
        // A lone carriage return, as from a progress line, ends a line too.
        let mut lines: Vec<_> =
            output.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).collect();
        let last = lines.last().copied();
        // A legal move stands whatever the exit status, which only helps to explain an illegal one.
        let column = ending.and_then(|status| {
            read_move(game, last).map_err(|cause| match status.success() {
                true => Fault::Illegal(cause),
                false => Fault::Illegal(format!("it crashed ({status}), and {cause}")),
            })
        });
        lines.truncate(lines.len() - usize::from(column.is_ok()));
        Ok(Reply {
            chatter: lines.into_iter().map(printable).collect(),
            ..Reply::bare(column, time)
        })
    }

    fn run(
        launch: &Launch,
        game: &Game,
        limit: Duration,
        cancel: &Cancel,
    ) -> io::Result<(Result<ExitStatus, Fault>, Duration, Vec<u8>)> {
        // The largest position fits in a pipe, so it can be written before anything reads it.
        let (stdin, mut position) = io::pipe()?;
        position.write_all(Format::Columns.write(game).as_bytes())?;
        drop(position);
        let (output, stdout) = io::pipe()?;
        let tail = Arc::new(Mutex::new(Vec::new()));
        let output_ended = keep_tail(output, Arc::downgrade(&tail))?;

        let started = Instant::now();
        let mut child = match launch.start(game.board().size(), stdin, stdout.try_clone()?, stdout)
        {
            Ok(child) => child,
            Err(fault) => return Ok((Err(fault), Duration::ZERO, Vec::new())),
        };
        let ending = loop {
            match child.try_wait() {
                Ok(Some(status)) => break Ok(Ok(status)),
                Ok(None) if cancel.is_cancelled() => break Ok(Err(Fault::Stopped)),
                Ok(None) if started.elapsed() >= limit => break Ok(Err(Fault::Timeout(limit))),
                Ok(None) => std::thread::sleep(Duration::from_millis(1)),
                Err(error) => break Err(error),
            }
        };
        let time = started.elapsed();
        drop(child);
        let _ = output_ended.recv_timeout(GRACE);
        let output = tail.lock().map(|tail| tail.clone()).unwrap_or_default();
        Ok((ending?, time, output))
    }
}

/// Reads `output` on a thread, until it ends or nobody wants the tail. The channel closes then.
pub(super) fn keep_tail(
    mut output: PipeReader,
    tail: Weak<Mutex<Vec<u8>>>,
) -> io::Result<Receiver<()>> {
    let (reading, ended) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let (_reading, mut chunk) = (reading, [0; TAIL]);
        while let Ok(read @ 1..) = output.read(&mut chunk)
            && let Some(tail) = tail.upgrade()
            && let Ok(mut tail) = tail.lock()
        {
            tail.extend(&chunk[..read]);
            // Blank lines must not push the last real line out.
            let end = tail.trim_ascii_end().len();
            tail.truncate(end + TAIL / 2);
            let excess = tail.len().saturating_sub(TAIL);
            tail.drain(..excess);
        }
    })?;
    Ok(ended)
}

pub(super) fn read_move(game: &Game, line: Option<&str>) -> Result<Column, String> {
    let line = line.ok_or("it printed nothing")?.trim();
    let cols = game.board().size().cols();
    let column = line.parse().ok().and_then(Column::from_number);
    let column = column.ok_or_else(|| {
        format!("its last line, {}, is not a column from 1 to {cols}", quote(line))
    })?;
    game.board().landing(column).map(|_| column).map_err(|error| error.to_string())
}
