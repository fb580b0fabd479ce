//! The end of what a program prints on one stream. A flood takes no more memory than a trickle.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use connect4_core::text::printable;

/// How much of the end is kept, in bytes.
const TAIL: usize = 16 << 10;
/// How long the output may take to end once the process group is gone. Only a child that has left
/// the group can hold it open.
pub(super) const GRACE: Duration = Duration::from_millis(500);
/// An excerpt has room for a traceback. Even if every letter needs an escape, it fits in a saved game.
pub(super) const EXCERPT_LINES: usize = 20;
const EXCERPT_WIDTH: usize = 200;

pub(super) struct OutputTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// It closes when the stream ends.
    ended: Receiver<()>,
}

impl OutputTail {
    /// A tail, and the pipe that leads to it. A thread reads until that ends or the tail is dropped.
    pub(super) fn pipe() -> io::Result<(Self, PipeWriter)> {
        let (mut output, writer) = io::pipe()?;
        let (reading, ended) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::downgrade(&bytes);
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
        Ok((Self { bytes, ended }, writer))
    }

    /// Takes what has come so far.
    pub(super) fn take(&self) -> String {
        let bytes = self.bytes.lock().map(|mut bytes| std::mem::take(&mut *bytes));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    /// What is left, once the stream has ended or `deadline` has come.
    pub(super) fn finish(self, deadline: Instant) -> String {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        self.take()
    }
}

/// The lines of `text`, but for blank ones. A lone carriage return, as from a progress line, ends a line too.
pub(super) fn lines_in(text: &str) -> Vec<String> {
    text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
}

/// The last few of `lines`, each cut short and safe to show.
pub(super) fn excerpt(lines: &[String]) -> Vec<String> {
    let shorten = |line: &String| match line.char_indices().nth(EXCERPT_WIDTH) {
        Some((end, _)) => format!("{}...", printable(&line[..end])),
        None => printable(line),
    };
    lines[lines.len().saturating_sub(EXCERPT_LINES)..].iter().map(shorten).collect()
}
