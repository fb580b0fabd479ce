//! A program that is started once, and asked for move after move.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use connect4_arena::Output;
use connect4_core::Size;
use connect4_core::format::Format;
use connect4_core::text::printable;

use super::answer::{Answer, Fault, Turn, read_move};
use super::launch::{ProgramCommand, Running};
use super::tail::{EXCERPT_LINES, GRACE, OutputTail, excerpt, lines_in};

/// The most bytes of an answer that are read as one line.
const LONGEST_LINE: u64 = 4096;
/// How often a wait looks whether the program has ended or the run has been stopped.
const LOOK_EVERY: Duration = Duration::from_millis(5);

/// A program that has fallen one answer behind gives the last about as quickly as the others. It is
/// waited for this many times its slowest, and at least [`LEAST_LINGER`].
const LINGER: u32 = 2;
const LEAST_LINGER: Duration = Duration::from_millis(100);

pub(super) struct KeptProgram {
    pub size: Size,
    running: Running,
    positions: SyncSender<String>,
    /// Word of each position that is in the pipe.
    written: Receiver<()>,
    answers: Receiver<String>,
    stderr: OutputTail,
    /// The last lines of its stderr in earlier turns. A crash between two turns is told there.
    earlier_stderr: Vec<String>,
    /// The program's end of the pipe of positions, to see whether it has read them.
    unread: PipeReader,
    /// Its longest time for an answer, once it has given one.
    slowest: Option<Duration>,
}

impl KeptProgram {
    /// The outer error is the referee's own.
    pub(super) fn start(command: &ProgramCommand, size: Size) -> io::Result<Result<Self, Fault>> {
        let (stdin, mut to_program) = io::pipe()?;
        let (from_program, stdout) = io::pipe()?;
        let (stderr, stderr_pipe) = OutputTail::pipe()?;
        let answers = lines_of(from_program)?;
        // A program that stops reading must not hold the referee up, so a thread does the writing.
        let (positions, queue) = mpsc::sync_channel::<String>(1);
        let (confirm, written) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            for text in queue {
                if to_program.write_all(text.as_bytes()).is_err() || confirm.send(()).is_err() {
                    break;
                }
            }
        })?;
        let unread = stdin.try_clone()?;
        let started = command.start(size, stdin, stdout, stderr_pipe);
        Ok(started.map(|running| Self {
            size,
            running,
            positions,
            written,
            answers,
            stderr,
            earlier_stderr: Vec::new(),
            unread,
            slowest: None,
        }))
    }

    /// Its reply, and the program itself unless a fault has ended it. Its first answer may take
    /// `start_up` longer than the turn's limit.
    pub(super) fn ask(mut self, turn: Turn<'_>, start_up: Duration) -> (Answer, Option<Self>) {
        let is_first = self.slowest.is_none();
        let limit = if is_first { turn.limit + start_up } else { turn.limit };
        let started = Instant::now();
        let line = self.answer(Turn { limit, ..turn });
        let time = if is_first { Duration::ZERO } else { started.elapsed() };
        self.slowest = self.slowest.max(Some(time));
        let stdout = match &line {
            Ok(line) | Err(Fault::Stray(line)) => line.clone(),
            Err(_) => String::new(),
        };
        let column = line.and_then(|line| {
            // A move that makes no sense may be the answer to the position before.
            let is_number = line.trim().parse::<usize>().is_ok();
            read_move(turn.game, &line).map_err(|cause| {
                let stray = (is_number && !is_first).then(|| self.stray_line()).flatten();
                stray.unwrap_or(Fault::Illegal(cause))
            })
        });
        match column {
            Ok(column) => {
                let chatter = self.take_stderr();
                let output = Output { stdout, stderr: chatter.join("\n") };
                (Answer { chatter, output, ..Answer::bare(Ok(column), time) }, Some(self))
            }
            Err(fault) => (self.end(fault, stdout, time), None),
        }
    }

    /// The new lines of its stderr, safe to show.
    fn take_stderr(&mut self) -> Vec<String> {
        let lines = lines_in(&self.stderr.take());
        let shown = lines.iter().map(|line| printable(line)).collect();
        self.earlier_stderr.extend(lines);
        self.earlier_stderr.drain(..self.earlier_stderr.len().saturating_sub(EXCERPT_LINES));
        shown
    }

    /// Ends the program, since only then is it sure that all of its stderr has come.
    fn end(self, fault: Fault, stdout: String, time: Duration) -> Answer {
        drop(self.running);
        let lines = lines_in(&self.stderr.finish(Instant::now() + GRACE));
        let chatter = lines.iter().map(|line| printable(line)).collect();
        let stderr = [self.earlier_stderr, lines].concat();
        let fault = match fault {
            Fault::Ended(_) => Fault::failed(fault.to_string(), &stderr),
            _ => fault,
        };
        let output = Output { stdout, stderr: stderr.join("\n") };
        Answer { chatter, stderr: excerpt(&stderr), output, ..Answer::bare(Err(fault), time) }
    }

    fn answer(&mut self, turn: Turn<'_>) -> Result<String, Fault> {
        if let Ok(line) = self.answers.try_recv() {
            return Err(Fault::Stray(line));
        }
        let position = Format::Columns.write(turn.game);
        let length = position.len() as u64;
        let _ = self.positions.try_send(position);
        // Until it is in the pipe, an empty pipe does not show that the program has read it.
        self.written.recv_timeout(turn.limit).map_err(|_| Fault::Silent(turn.limit))?;
        let line = self.wait(turn)?;
        if unread_bytes(&self.unread) >= length { Err(Fault::Stray(line)) } else { Ok(line) }
    }

    /// Waits a little for a line that is still to come, though every question has had its answer.
    pub(super) fn stray_line(&self) -> Option<Fault> {
        let patience = LEAST_LINGER.max(LINGER * self.slowest.unwrap_or_default());
        self.answers.recv_timeout(patience).ok().map(Fault::Stray)
    }

    fn wait(&mut self, Turn { limit, cancel, .. }: Turn<'_>) -> Result<String, Fault> {
        let started = Instant::now();
        loop {
            match self.answers.recv_timeout(LOOK_EVERY.min(limit)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(LOOK_EVERY),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = self.running.try_wait() {
                // What it printed last may still be on its way.
                return self.answers.recv_timeout(GRACE).map_err(|_| Fault::Ended(status));
            } else if cancel.is_cancelled() {
                return Err(Fault::Stopped);
            } else if started.elapsed() >= limit {
                return Err(Fault::Silent(limit));
            }
        }
    }
}

#[cfg(unix)]
fn unread_bytes(pipe: &PipeReader) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

/// Here an answer that comes before its question shows only as a line left over.
#[cfg(not(unix))]
fn unread_bytes(_: &PipeReader) -> u64 {
    0
}

/// The lines that are not blank. The channel holds one, so a flood takes no memory.
fn lines_of(output: PipeReader) -> io::Result<Receiver<String>> {
    let (sender, lines) = mpsc::sync_channel(1);
    let mut output = BufReader::new(output);
    std::thread::Builder::new().spawn(move || {
        let mut line = Vec::new();
        while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            let text = String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned();
            if !text.trim().is_empty() && sender.send(text).is_err() {
                break;
            }
        }
    })?;
    Ok(lines)
}
