//! Finding where each record starts and ends, before any of it is read.
//!
//! What is found depends only on the text, never on how it arrives, as long as the lines that are
//! waited for come in time.

mod bot;
mod bracketed;
mod caption;
mod drawing;
mod framer;
mod game;
mod rows;
mod table;

use super::link::Link;
use super::table::Header;
use super::vocabulary::FOREIGN_FORMS;
use super::{Fault, Format, ReadError, flat, numbered};
use crate::text::row::Row;
use crate::text::window::Wait;
use crate::text::{fields, value};
use framer::Previous;
pub(super) use framer::{Context, Entries, Framer};

/// A file that is not text has a zero byte within this many lines of its first odd one.
const BINARY_LINES: usize = 4;

impl Framer<'_> {
    /// Takes what starts on the window's present line, which must have come.
    pub fn next_entries(mut self) -> Entries {
        if self.context.offset > 0 {
            return self.bracketed();
        }
        let raw = self.window.peek(0, Wait::Needed).unwrap_or_default();
        let text = fields::uncommented(&raw);
        let options = self.options;
        if let Some(entries) = self.under_header() {
            return entries;
        } else if self.is_list_edge(text) {
            return self.bracketed();
        } else if let Some(refusal) = self.foreign_form(&raw) {
            // One bad line among good ones spoils only itself, and a sender may try again.
            self.context.is_abandoned = !self.context.has_records && !self.window.is_live;
            return self.one_line(|_| Err(refusal));
        } else if fields::is_blank(text) {
            return self.blank(&raw);
        } else if let Some(entries) = self.header(text) {
            return entries;
        } else if self.allows(Format::Moves) && game::is_plainly_moves(text, options) {
            return self.move_string(text);
        } else if let Some(link) = Link::of(&raw).filter(|_| self.allows(Format::Moves)) {
            let entries = self.one_line(|claims| link.read(claims, options));
            self.context.previous = Previous::MoveString;
            return entries;
        } else if numbered::tag(&raw).is_some() && self.allows(Format::Moves) {
            return self.numbered_game();
        } else if let Some(entries) = self.heading(text) {
            return entries;
        }
        let no_names = |row: &Row| Some(Header::new(Vec::new(), row.delimiter, options));
        match options.format.unwrap_or_else(|| self.detect(text)) {
            Format::Columns => self.columns(),
            Format::Uci => self.first_row(no_names).unwrap_or_default(),
            Format::Grid if rows::is_nested(text) => self.bracketed(),
            Format::Grid => self.drawing(),
            Format::Moves if value::opens(text) => self.bracketed(),
            Format::Moves => self.game_across_lines(text).unwrap_or_else(|| self.move_string(text)),
            Format::Kaggle => self.bracketed(),
        }
    }

    /// The format whose framing suits the record that starts with `text`.
    fn detect(&mut self, text: &str) -> Format {
        if rows::is_nested(text) {
            Format::Kaggle
        } else if flat::is_flat(text, self.options) {
            if value::opens(text) { Format::Kaggle } else { Format::Uci }
        } else if self.starts_columns(text) {
            Format::Columns
        } else if self.starts_drawing(0) {
            Format::Grid
        } else {
            Format::Moves
        }
    }

    /// The refusal of the present line, if it shows that the input is a kind of file that is not read.
    fn foreign_form(&mut self, line: &str) -> Option<ReadError> {
        let is_odd = line.contains(['\0', char::REPLACEMENT_CHARACTER]);
        let lines = if self.context.has_records { 1 } else { BINARY_LINES };
        let has_zero =
            |ahead| self.window.peek(ahead, Wait::Glance).is_some_and(|line| line.contains('\0'));
        if is_odd && (0..lines).any(has_zero) {
            return Some(ReadError::new(Fault::NotText, "this is not text"));
        }
        let starts_with = |start: &str| {
            line.get(..start.len()).is_some_and(|ours| ours.eq_ignore_ascii_case(start))
        };
        FOREIGN_FORMS.into_iter().any(starts_with).then(|| ReadError::unknown_form(line))
    }

    /// A line with no field: an empty column, a row of empty cells, the empty board, or nothing.
    fn blank(mut self, raw: &str) -> Entries {
        let is_empty = raw.trim().is_empty();
        if is_empty && self.blank_is_column() {
            return self.columns();
        } else if !is_empty && self.allows(Format::Grid) && self.starts_blank_cells() {
            return self.drawing();
        }
        let among_moves = matches!(self.context.previous, Previous::Nothing | Previous::MoveString);
        let is_query =
            is_empty && among_moves && self.context.has_empty_boards && self.allows(Format::Moves);
        if is_query && !self.is_margin_above_drawing() {
            return self.move_string(raw);
        }
        self.comment_above();
        self.window.advance(1);
        Vec::new()
    }
}
