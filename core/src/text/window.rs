//! The lines around the reader's place, and how long a later one is waited for.

use std::collections::VecDeque;
use std::io::{self, Read};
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

pub(crate) struct Window<R> {
    lines: Lines<R>,
    /// `None` for a file, where every read is waited for.
    wait: Option<fn(&mut R, Duration) -> bool>,
    kept: VecDeque<Arc<str>>,
    /// The number of the first line in `kept`.
    first: usize,
    /// The number of the line at the reader's place.
    number: usize,
    /// Whether patience has run out since the last line came.
    is_silent: bool,
    /// Whether a line was done without that may yet come.
    guessed: bool,
}

impl<R: Read> Window<R> {
    pub(crate) fn new(input: R, wait: Option<fn(&mut R, Duration) -> bool>) -> Self {
        Self {
            lines: Lines::new(input),
            wait,
            kept: VecDeque::new(),
            first: 1,
            number: 1,
            is_silent: false,
            guessed: false,
        }
    }

    pub(crate) fn is_live(&self) -> bool {
        self.wait.is_some()
    }

    /// The number of the line at the reader's place, counted from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// How many lines have come so far.
    pub(crate) fn arrived(&self) -> usize {
        self.first + self.kept.len() - 1
    }

    /// Moves to a line that has not been forgotten, or just past the last.
    pub(crate) fn seek(&mut self, number: usize) {
        self.number = number;
    }

    pub(crate) fn advance(&mut self, lines: usize) {
        self.number += lines;
    }

    pub(crate) fn forget_before(&mut self, number: usize) {
        self.kept.drain(..number - self.first);
        self.first = number;
    }

    /// Frees the text of the line at the reader's place, which belongs to a record that is too long.
    pub(crate) fn shed(&mut self) {
        self.kept[self.number - self.first] = Arc::default();
    }

    /// Waits for the line at the reader's place, however long that takes. False at the end.
    pub(crate) fn await_line(&mut self) -> bool {
        self.number <= self.arrived() || self.fetch(None)
    }

    /// The line `ahead` lines after the reader's place, if it comes in time.
    pub(crate) fn peek(&mut self, ahead: usize, wait: Wait) -> Option<Arc<str>> {
        while self.number + ahead > self.arrived() {
            if !self.fetch(Some(wait)) {
                self.guessed |= !self.lines.has_ended();
                return None;
            }
        }
        Some(Arc::clone(&self.kept[self.number + ahead - self.first]))
    }

    /// Whether a line was done without since the last call.
    pub(crate) fn take_guessed(&mut self) -> bool {
        std::mem::take(&mut self.guessed)
    }

    pub(crate) fn take_error(&mut self) -> Option<io::Error> {
        self.lines.take_error()
    }

    /// Gets one more line. With no `limit`, it waits for as long as that takes.
    fn fetch(&mut self, limit: Option<Wait>) -> bool {
        let line = self.lines.next_while(|input, has_begun| {
            let Some((wait, limit)) = self.wait.zip(limit) else { return true };
            if limit == Wait::Needed && has_begun {
                return true;
            } else if self.is_silent || limit == Wait::Glance && !has_begun {
                return wait(input, Duration::ZERO);
            }
            self.is_silent = !wait(input, PATIENCE);
            !self.is_silent
        });
        let Some(line) = line else { return false };
        self.is_silent = false;
        self.kept.push_back(line.into());
        true
    }
}
