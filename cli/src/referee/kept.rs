//! A program that is started once, and asked for move after move.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use connect4_core::format::Format;
use connect4_core::text::{printable, quote};
use connect4_core::{Game, Size};
use connect4_solver::Cancel;

use super::Fault;
use super::launch::{Launch, Running};
use super::program::{GRACE, Reply, keep_tail, read_move};

/// The most bytes of an answer that are read as one line.
const LONGEST_LINE: u64 = 4096;
/// How often a wait looks whether the program has ended or the run has been stopped.
const LOOK_EVERY: Duration = Duration::from_millis(5);

pub(super) struct Kept {
    pub size: Size,
    running: Running,
    positions: SyncSender<String>,
    answers: Receiver<String>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_ended: Receiver<()>,
    has_answered: bool,
}

impl Kept {
    /// The outer error is the referee's own.
    pub(super) fn start(launch: &Launch, size: Size) -> io::Result<Result<Self, Fault>> {
        let (stdin, mut to_program) = io::pipe()?;
        let (from_program, stdout) = io::pipe()?;
        let (chatter, stderr_pipe) = io::pipe()?;
        let stderr = Arc::default();
        let stderr_ended = keep_tail(chatter, Arc::downgrade(&stderr))?;
        let answers = lines_of(from_program)?;
        // A program that stops reading must not hold the referee up, so a thread does the writing.
        let (positions, queue) = mpsc::sync_channel::<String>(1);
        std::thread::Builder::new().spawn(move || {
            queue.iter().try_for_each(|text| to_program.write_all(text.as_bytes()))
        })?;
        let started = launch.start(size, stdin, stdout, stderr_pipe);
        Ok(started.map(|running| Self {
            size,
            running,
            positions,
            answers,
            stderr,
            stderr_ended,
            has_answered: false,
        }))
    }

    /// Its first answer may take `start_up` longer than `limit`. After a fault, it must be dropped.
    pub(super) fn ask(
        &mut self,
        game: &Game,
        limit: Duration,
        start_up: Duration,
        cancel: &Cancel,
    ) -> Reply {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let started = Instant::now();
        let line = match self.answers.try_recv() {
            // It would be taken for the answer to this position, and every later one would be late.
            Ok(extra) if !is_first => Err(Fault::Illegal(format!(
                "it printed {} after its move; use stderr for that",
                quote(extra.trim())
            ))),
            early => {
                let _ = self.positions.try_send(Format::Columns.write(game));
                early
                    .or_else(|_| self.wait(if is_first { limit + start_up } else { limit }, cancel))
            }
        };
        let time = if is_first { Duration::ZERO } else { started.elapsed() };
        let column = line.and_then(|line| read_move(game, Some(&line)).map_err(Fault::Illegal));
        let stderr =
            self.stderr.lock().map(|mut tail| std::mem::take(&mut *tail)).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let chatter = stderr.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        Reply { chatter: chatter.map(printable).collect(), ..Reply::bare(column, time) }
    }

    fn wait(&mut self, limit: Duration, cancel: &Cancel) -> Result<String, Fault> {
        let started = Instant::now();
        loop {
            match self.answers.recv_timeout(LOOK_EVERY.min(limit)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(LOOK_EVERY),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = self.running.try_wait() {
                // What it printed last may still be on its way.
                let _ = self.stderr_ended.recv_timeout(GRACE);
                let ended = Fault::Illegal(format!("it ended ({status}) with no answer"));
                return self.answers.recv_timeout(GRACE).map_err(|_| ended);
            } else if cancel.is_cancelled() {
                return Err(Fault::Stopped);
            } else if started.elapsed() >= limit {
                return Err(Fault::Silent(limit));
            }
        }
    }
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
