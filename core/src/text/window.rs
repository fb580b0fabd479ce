//! The lines around the reader's place, and how long a later one is waited for.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use super::lines::Lines;

/// The silence after which a sender is taken to be waiting for its answer.
const PATIENCE: Duration = Duration::from_millis(500);

/// Input from a sender that may stop and wait for an answer, such as a pipe or a terminal.
pub trait Conversation: Read {
    /// Waits up to `patience`, and says whether a read would now return without blocking.
    fn wait(&mut self, patience: Duration) -> bool;
}

/// How much a later line matters to the record at hand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wait {
    /// The record is closed, and only an afterthought could follow: look, but do not wait.
    Glance,
    /// The record can be read as it is, but the line could change its meaning.
    Patiently,
    /// The record is unfinished. Patience runs out only between lines.
    Needed,
}

/// Where a window's lines come from. Behind this trait, the code that works on a window is compiled
/// once, and not again for each type of input.
pub(crate) trait Source {
    /// One more line. With no `limit`, it waits for as long as that takes.
    fn next_line(&mut self, limit: Option<Wait>) -> Option<String>;
    /// Whether no more bytes will come.
    fn has_ended(&self) -> bool;
}

pub(crate) struct Input<R> {
    pub lines: Lines<R>,
    /// `None` for a file, where every read is waited for.
    wait: Option<fn(&mut R, Duration) -> bool>,
    /// Whether patience has run out since the last line came.
    is_silent: bool,
}

impl<R: Read> Source for Input<R> {
    fn next_line(&mut self, limit: Option<Wait>) -> Option<String> {
        let line = self.lines.next_while(|input, has_begun| {
            let Some((wait, limit)) = self.wait.zip(limit) else { return true };
            if limit == Wait::Needed && has_begun {
                return true;
            } else if self.is_silent || limit == Wait::Glance && !has_begun {
                return wait(input, Duration::ZERO);
            }
            self.is_silent = !wait(input, PATIENCE);
            !self.is_silent
        })?;
        self.is_silent = false;
        Some(line)
    }

    fn has_ended(&self) -> bool {
        self.lines.ended
    }
}

pub(crate) struct Window<S: ?Sized> {
    /// Whether the input is a [`Conversation`].
    pub is_live: bool,
    kept: VecDeque<Arc<str>>,
    /// The number of the first line in `kept`.
    first: usize,
    /// The reader's place, counted from 1: a line that has not been forgotten, or just past the last.
    pub line: usize,
    /// Whether a line was done without that may yet come.
    gave_up: bool,
    pub source: S,
}

impl<R: Read> Window<Input<R>> {
    pub fn new(input: R, wait: Option<fn(&mut R, Duration) -> bool>) -> Self {
        let source = Input { lines: Lines::new(input), wait, is_silent: false };
        let is_live = wait.is_some();
        Self { is_live, kept: VecDeque::new(), first: 1, line: 1, gave_up: false, source }
    }
}

impl<S: Source + ?Sized> Window<S> {
    /// How many lines have come so far.
    pub fn arrived(&self) -> usize {
        self.first + self.kept.len() - 1
    }

    pub fn advance(&mut self, lines: usize) {
        self.line += lines;
    }

    pub fn forget_before(&mut self, number: usize) {
        self.kept.drain(..number - self.first);
        self.first = number;
    }

    /// Frees the text of the line at the reader's place, which belongs to a record that is too long.
    pub fn drop_text(&mut self) {
        self.kept[self.line - self.first] = Arc::default();
    }

    /// Waits for the line at the reader's place, however long that takes. False at the end.
    pub fn await_line(&mut self) -> bool {
        self.line <= self.arrived() || self.fetch(None)
    }

    /// The line `ahead` lines after the reader's place, if it comes in time.
    pub fn peek(&mut self, ahead: usize, wait: Wait) -> Option<Arc<str>> {
        while self.line + ahead > self.arrived() {
            if !self.fetch(Some(wait)) {
                self.gave_up |= !self.source.has_ended();
                return None;
            }
        }
        Some(Arc::clone(&self.kept[self.line + ahead - self.first]))
    }

    /// Whether a line was done without since the last call.
    pub fn take_gave_up(&mut self) -> bool {
        std::mem::take(&mut self.gave_up)
    }

    fn fetch(&mut self, limit: Option<Wait>) -> bool {
        let Some(line) = self.source.next_line(limit) else { return false };
        self.kept.push_back(line.into());
        true
    }
}
