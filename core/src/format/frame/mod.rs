//! Finding where each record starts and ends, before any of it is read.
//!
//! What is found depends only on the text, never on how it arrives, as long as the lines that are
//! waited for come in time.

mod bot;
mod bracketed;
mod caption;
mod drawing;
mod line;
mod rows;
mod title;

use std::io::Read;
use std::sync::Arc;

use super::claims::Claims;
use super::record::{Body, Record};
use super::table::{self, Header};
use super::window::{Wait, Window};
use super::{Format, Options, fields, moves, value};

pub(super) enum Piece {
    /// A comment, a blank row, or a caption that was kept for the next record.
    Nothing,
    Title {
        line: usize,
        text: String,
    },
    Record(Record),
}

/// What came last, which decides what an empty line is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Nothing,
    Text,
    MoveString,
    OtherRecord,
}

/// What the lines so far mean for those to come.
#[derive(Clone, Default)]
pub(super) struct Context {
    last: Last,
    has_records: bool,
    /// The titles so far at the top.
    titles: usize,
    /// What the titles at the top say about every record.
    standing: Claims,
    /// What the captions since the last record say about the next.
    pending: Claims,
    header: Option<Arc<Header>>,
    rows: line::Rows,
    /// Whether the last move string that could tell had a score.
    scored: Option<bool>,
    /// Whether a list of objects is open, so that its commas and its end are no records.
    in_list: bool,
    /// How much of the present line earlier records took, in bytes.
    offset: usize,
}

pub(super) struct Framer<'a, R> {
    window: &'a mut Window<R>,
    context: &'a mut Context,
    options: Options,
}

impl<'a, R: Read> Framer<'a, R> {
    pub(super) fn new(
        window: &'a mut Window<R>,
        context: &'a mut Context,
        options: Options,
    ) -> Self {
        Self { window, context, options }
    }

    /// Takes what starts on the window's present line, which must have come.
    pub(super) fn next_piece(mut self) -> Piece {
        let raw = self.window.peek(0, Wait::Needed).unwrap_or_default();
        let text = fields::uncommented(&raw);
        if self.context.offset > 0 || self.is_list_edge(text) {
            return self.bracketed();
        } else if fields::is_blank(text) {
            return self.blank(&raw);
        } else if let Some(header) =
            self.context.header.clone().filter(|header| header.governs(text, self.options))
        {
            return self.table_row(raw, header);
        } else if self.allows(Format::Moves) && line::is_plainly_moves(text, self.options) {
            return self.move_string(raw);
        } else if let Some(query) = moves::link(&raw).filter(|_| self.allows(Format::Moves)) {
            return self.one_line(Body::Link(query.to_owned()));
        } else if let Some(piece) = self.heading(text) {
            return piece;
        }
        match self.options.format.unwrap_or_else(|| self.detect(text)) {
            Format::Columns => self.columns(),
            Format::Uci => self.flat(raw),
            Format::Grid if bracketed::is_nested(text) => self.bracketed(),
            Format::Grid => self.drawing(),
            Format::Moves if value::opens(text) => self.bracketed(),
            Format::Moves => self.move_string(raw),
            Format::Kaggle => self.bracketed(),
        }
    }

    /// The format whose framing suits the record that starts with `text`.
    fn detect(&mut self, text: &str) -> Format {
        if bracketed::is_nested(text) {
            Format::Kaggle
        } else if table::is_flat(text, self.options) {
            if value::opens(text) { Format::Kaggle } else { Format::Uci }
        } else if self.starts_columns(text) {
            Format::Columns
        } else if self.starts_drawing(0) {
            Format::Grid
        } else {
            Format::Moves
        }
    }

    fn allows(&self, format: Format) -> bool {
        self.options.format.is_none_or(|named| named == format)
    }

    /// A later line without its comment.
    fn peek(&mut self, ahead: usize, wait: Wait) -> Option<String> {
        self.window.peek(ahead, wait).map(|line| fields::uncommented(&line).to_owned())
    }

    /// A line with no field: an empty column, a row of empty cells, the empty board, or nothing.
    fn blank(mut self, raw: &Arc<str>) -> Piece {
        let is_empty = raw.trim().is_empty();
        if is_empty && self.blank_is_column() {
            return self.columns();
        } else if !is_empty && self.allows(Format::Grid) && self.starts_blank_cells() {
            return self.drawing();
        }
        let among_moves = matches!(self.context.last, Last::Nothing | Last::MoveString);
        let is_query =
            is_empty && among_moves && self.window.is_live() && self.allows(Format::Moves);
        if is_query && !self.is_margin_above_drawing() {
            return self.move_string(Arc::clone(raw));
        }
        self.window.advance(1);
        Piece::Nothing
    }

    /// Takes the present line as a whole record.
    fn one_line(&mut self, body: Body) -> Piece {
        let line = self.window.number();
        self.window.advance(1);
        self.record(line, body, Claims::default())
    }

    /// Joins a body with the captions above it and those `below`.
    fn record(&mut self, line: usize, body: Body, below: Claims) -> Piece {
        let mut claims = std::mem::take(&mut self.context.pending);
        claims.add(below);
        if !claims.gives_size() {
            claims.add(self.context.standing.clone());
        }
        let is_move_string = matches!(body, Body::MoveString { .. });
        self.context.last = if is_move_string { Last::MoveString } else { Last::OtherRecord };
        self.context.has_records = true;
        Piece::Record(Record { line, body, claims })
    }
}
