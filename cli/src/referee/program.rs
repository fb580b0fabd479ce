//! Asking a program that is started for each move. Nothing that it does can hold up or harm the caller.

use std::io::{self, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use connect4_arena::Output;
use connect4_core::format::Format;
use connect4_core::text::printable;

use super::answer::{Answer, Fault, Turn, read_move};
use super::launch::ProgramCommand;
use super::tail::{GRACE, OutputTail, excerpt, lines_in};

/// How a program's run went.
pub(crate) struct Run {
    pub ending: Result<ExitStatus, Fault>,
    pub output: Output,
    pub time: Duration,
}

/// Runs a program to its end with the position of `turn` as its input. An error is the referee's own, such as having
/// no pipes left.
pub(crate) fn run_to_end(command: &ProgramCommand, turn: Turn<'_>) -> io::Result<Run> {
    let Turn { game, limit, cancel } = turn;
    // The largest position fits in a pipe, so it can be written before anything reads it.
    let (stdin, mut position) = io::pipe()?;
    position.write_all(Format::Columns.write(game).as_bytes())?;
    drop(position);
    let (stdout, stdout_pipe) = OutputTail::pipe()?;
    let (stderr, stderr_pipe) = OutputTail::pipe()?;

    let started = Instant::now();
    let mut child = match command.start(game.board().size(), stdin, stdout_pipe, stderr_pipe) {
        Ok(child) => child,
        Err(fault) => {
            return Ok(Run { ending: Err(fault), output: Output::default(), time: Duration::ZERO });
        }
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
    let output = Output { stdout: stdout.finish(deadline), stderr: stderr.finish(deadline) };
    Ok(Run { ending, output, time })
}

/// Runs the program once, for a move.
pub(super) fn ask(command: &ProgramCommand, turn: Turn<'_>) -> io::Result<Answer> {
    let Run { ending, output, time } = run_to_end(command, turn)?;
    let game = turn.game;
    let mut stdout = lines_in(&output.stdout);
    let stderr = lines_in(&output.stderr);
    // A legal move stands whatever the exit status, which only helps to explain an illegal one.
    let column = ending.and_then(|status| {
        let cause = match stdout.last().map(|line| read_move(game, line)) {
            Some(Ok(column)) => return Ok(column),
            Some(Err(cause)) if status.success() => return Err(Fault::Illegal(cause)),
            Some(Err(cause)) => cause,
            None => "it printed nothing on stdout".to_owned(),
        };
        let crash = (!status.success()).then(|| format!("it crashed ({status}), and "));
        Err(Fault::failed(crash.unwrap_or_default() + &cause, &stderr))
    });
    if column.is_ok() {
        stdout.pop();
    }
    Ok(Answer {
        chatter: stdout.iter().chain(&stderr).map(|line| printable(line)).collect(),
        stderr: excerpt(&stderr),
        output,
        ..Answer::bare(column, time)
    })
}
