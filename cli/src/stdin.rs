//! Standard input that can be waited on for a set time.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use connect4_core::format::Conversation;

const CHUNK: usize = 32 << 10;
/// How long the sender of a full chunk gets to send the next. Such a chunk was cut by our buffer,
/// not by the sender, so there is nearly always more.
const AFTER_FULL_CHUNK: Duration = Duration::from_millis(500);

/// Whether stdin is a file, as after `< file`, so that no sender waits for an answer.
#[cfg(unix)]
pub(crate) fn is_regular_file() -> bool {
    use std::os::fd::AsFd;
    let file = io::stdin().as_fd().try_clone_to_owned().map(std::fs::File::from);
    file.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// On Windows a pipe's metadata may call it a file, and its sender would then wait for ever.
#[cfg(not(unix))]
pub(crate) fn is_regular_file() -> bool {
    false
}

/// A thread does the reading, since no portable call reads with a time limit.
pub(crate) struct TimedStdin {
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// A chunk that `wait` received.
    waiting: Option<io::Result<Vec<u8>>>,
    unread: VecDeque<u8>,
    last_was_full: bool,
}

impl TimedStdin {
    pub(crate) fn new() -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = match io::stdin().read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { chunks, waiting: None, unread: VecDeque::new(), last_was_full: false })
    }
}

impl Read for TimedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Some(chunk) = self.waiting.take().or_else(|| self.chunks.recv().ok())
        {
            self.unread = chunk?.into();
            self.last_was_full = self.unread.len() == CHUNK;
        }
        self.unread.read(buffer)
    }
}

impl Conversation for TimedStdin {
    fn wait(&mut self, patience: Duration) -> bool {
        if !self.unread.is_empty() || self.waiting.is_some() {
            return true;
        }
        let least =
            if std::mem::take(&mut self.last_was_full) { AFTER_FULL_CHUNK } else { Duration::ZERO };
        match self.chunks.recv_timeout(patience.max(least)) {
            Ok(chunk) => self.waiting = Some(chunk),
            Err(RecvTimeoutError::Disconnected) => {}
            Err(RecvTimeoutError::Timeout) => return false,
        }
        true
    }
}
