//! The bot's input: a line for each column, then the side to move. Its empty lines are columns.

use super::framer::{Entries, Framer};
use crate::format::{Claims, Format, ReadError, columns};
use crate::text::fields;
use crate::text::window::Wait;

/// From this many columns on, `o` and `x` are also moves.
const LETTERS_ARE_MOVES: usize = 15;

impl Framer<'_> {
    pub(super) fn starts_columns(&mut self, text: &str) -> bool {
        if !columns::is_column(text) {
            false
        } else if self.options.size.cols() >= LETTERS_ARE_MOVES {
            self.columns_at(0, Wait::Patiently)
        } else {
            // A drawing's top row may be full, and so have nothing but discs.
            self.columns_at(0, Wait::Needed) || !self.is_whole_row(1)
        }
    }

    /// Whether the lines from `start` on have the shape of the bot's input.
    pub(super) fn columns_at(&mut self, start: usize, wait: Wait) -> bool {
        let end = start + self.options.size.cols();
        let mut holds = |ahead, test: fn(&str) -> bool| {
            self.window.peek(ahead, wait).is_some_and(|line| test(&line))
        };
        (start..end).all(|ahead| holds(ahead, columns::is_column))
            && holds(end, |line| columns::side(line).is_some())
    }

    /// Whether the present line, which is empty, is a first column and not a blank row.
    pub(super) fn blank_is_column(&mut self) -> bool {
        let cols = self.options.size.cols();
        let is_expected = self.options.format == Some(Format::Columns);
        let Some(discs) = self.first_discs(is_expected) else { return false };
        let is_certain = is_expected || cols < LETTERS_ARE_MOVES;
        let wait = if is_certain { Wait::Needed } else { Wait::Patiently };
        if self.columns_at(0, wait) {
            // A one-disc last column looks like the side to move. The real one would be left over.
            return !self.columns_at(1, Wait::Patiently)
                || self.columns_at(cols + 1, Wait::Patiently);
        }
        // Discs that no later start makes whole are a damaged position, to be refused as one.
        is_certain
            && !(1..=discs).any(|start| self.columns_at(start, wait))
            && (is_expected || !self.is_whole_row(discs + 1))
    }

    /// How far ahead the next line with anything on it is, if that could be a column's discs.
    fn first_discs(&mut self, is_expected: bool) -> Option<usize> {
        if !self.allows(Format::Columns) {
            return None;
        }
        let size = self.options.size;
        let wait = if is_expected { Wait::Needed } else { Wait::Patiently };
        for ahead in 1..=size.cols() {
            let raw = self.window.peek(ahead, wait)?;
            if raw.trim().is_empty() {
                continue;
            }
            let text = fields::uncommented(&raw).trim();
            // A column with a slip in it is still mostly discs.
            let discs = text.matches(['x', 'o', 'X', 'O']).count();
            let is_damaged =
                2 * discs >= text.len() && text.len() <= size.rows() && !text.contains([' ', ':']);
            let is_discs = is_expected || columns::is_column(text) || is_damaged;
            return (!text.is_empty() && is_discs).then_some(ahead);
        }
        None
    }

    pub(super) fn columns(&mut self) -> Entries {
        let line = self.window.line;
        let size = self.options.size;
        let peek = |ahead| self.window.peek(ahead, Wait::Needed);
        let mut lines = Vec::from_iter((0..=size.cols()).map_while(peek));
        self.window.advance(lines.len());
        // A second side at the very end shows that there was a column too many.
        let second_side =
            self.window.peek(0, Wait::Glance).filter(|next| columns::side(next).is_some());
        if second_side.is_some() && self.peek(1, Wait::Patiently).is_none() {
            lines.extend(second_side);
            self.window.advance(1);
        }
        let lines = Vec::from_iter(lines.iter().map(|line| &**line));
        let place = |error: ReadError| {
            let index = error.culprit.unwrap_or(0);
            error.at(line + index)
        };
        self.record(line, Claims::default(), |claims| {
            [columns::read(&lines, claims, size).map_err(place)]
        })
    }
}
