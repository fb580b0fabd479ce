//! The reader's place in its input, and what the lines so far mean for those to come.

use std::sync::Arc;

use crate::format::table::Table;
use crate::format::{Claims, Entry, Fault, Format, Options, Position, ReadError, Remedy, Result};
use crate::text::fields;
use crate::text::window::{Source, Wait, Window};

/// How many blank lines may part a caption from its board.
const GAP: usize = 2;
/// How many titles a file may start with.
const TITLES: usize = 4;
/// How many lines are read ahead for a table's first rows. They may take as many bytes as one line.
pub(super) const FIRST_LINES: usize = 256;

/// What some lines came to. A comment or a caption gives nothing, and a list of positions several.
pub(in crate::format) type Entries = Vec<Result<Entry>>;

/// What came last, which decides what an empty line or a lone digit is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Previous {
    #[default]
    Nothing,
    /// A caption that was refused, since no board came in time.
    LoneCaption,
    MoveString,
    /// A drawing, which ended before this line.
    Drawing(usize),
    /// A title, a header or any other record.
    Other,
}

#[derive(Clone, Default)]
pub(in crate::format) struct Context {
    /// Whether the input has turned out to be a kind of file that is not read.
    pub is_abandoned: bool,
    /// Whether an empty line among move strings is the empty board, and not a blank row.
    pub has_empty_boards: bool,
    pub(super) previous: Previous,
    pub(super) has_records: bool,
    /// The titles so far at the top.
    pub(super) titles: usize,
    /// What the titles at the top may say about every record.
    pub(super) standing: Claims,
    /// What the captions since the last record say about the next.
    pub(super) pending: Claims,
    pub(super) table: Option<Arc<Table>>,
    /// Whether the last move string that could tell had a score.
    pub(super) scored: Option<bool>,
    /// The line which showed that the input counts columns from 0.
    pub(super) zero_line: Option<usize>,
    /// Whether a list of objects is open, so that its commas and its end are no records.
    pub(super) in_list: bool,
    /// How much of the present line earlier records took, in bytes.
    pub(super) offset: usize,
}

impl Context {
    /// Whether a title may still come.
    pub(super) fn is_at_top(&self) -> bool {
        !self.has_records && self.titles < TITLES
    }
}

pub(in crate::format) struct Framer<'a> {
    pub window: &'a mut Window<dyn Source + 'a>,
    pub context: &'a mut Context,
    pub options: Options,
}

impl Framer<'_> {
    pub(super) fn allows(&self, format: Format) -> bool {
        self.options.format.is_none_or(|named| named == format)
    }

    /// A later line without its comment.
    pub(super) fn peek(&mut self, ahead: usize, wait: Wait) -> Option<String> {
        self.window.peek(ahead, wait).map(|line| fields::uncommented(&line).to_owned())
    }

    /// What the comment of a later line says, if it has one.
    pub(super) fn comment(&mut self, ahead: usize, wait: Wait) -> Claims {
        let line = self.window.peek(ahead, wait).unwrap_or_default();
        // In JSON and in links, the sign is data.
        let is_comment = |&at: &usize| !line[..at].contains(['"', '=']);
        fields::comment_start(&line)
            .filter(is_comment)
            .map(|at| Claims::of_comment(&line[at + 1..], self.options.size))
            .unwrap_or_default()
    }

    /// How far ahead the first line with anything on it is, from `start` on. Past a long gap, any
    /// line will do.
    pub(super) fn next_filled(&mut self, start: usize, wait: Wait) -> Option<usize> {
        for ahead in start..start + GAP {
            if !fields::is_blank(&self.peek(ahead, wait)?) {
                return Some(ahead);
            }
        }
        self.peek(start + GAP, wait).map(|_| start + GAP)
    }

    /// Takes the present line as a whole record.
    pub(super) fn one_line(&mut self, read: impl FnOnce(&Claims) -> Result<Position>) -> Entries {
        let line = self.window.line;
        self.window.advance(1);
        self.record(line, Claims::default(), |claims| [read(claims)])
    }

    /// Has the record that started on `line` read, with the captions above it and those `below`.
    pub(super) fn record<Reads: IntoIterator<Item = Result<Position>>>(
        &mut self,
        line: usize,
        below: Claims,
        read: impl FnOnce(&Claims) -> Reads,
    ) -> Entries {
        let mut claims = std::mem::take(&mut self.context.pending);
        claims.add(below);
        let end = self.window.line;
        self.window.line = line;
        for ahead in 0..end.saturating_sub(line) {
            claims.add(self.comment(ahead, Wait::Glance));
        }
        self.window.line = end;
        // A record's own size overrules that of the titles.
        let own_size = claims.size.take();
        claims.add(self.context.standing.clone());
        claims.size = own_size.or(claims.size);
        self.context.previous = Previous::Other;
        self.context.has_records = true;
        if let Err(error) = claims.check_size() {
            return vec![Err(error.at(line))];
        }
        let reads = read(&claims).into_iter();
        let entries = reads.map(|read| self.placed(read, line)).collect();
        if claims.from_zero.is_some() {
            self.context.zero_line.get_or_insert(line);
        }
        entries
    }

    /// Gives a position or a refusal its line, and keeps one input from counting in two ways.
    fn placed(&mut self, read: Result<Position>, line: usize) -> Result<Entry> {
        let position = read.map_err(|error| {
            if error.fault() == Fault::CountsFromZero {
                self.context.zero_line.get_or_insert(line);
            }
            error.at(line)
        })?;
        match self.context.zero_line {
            Some(shown) if position.assumes_base => {
                let cause = format!("line {shown} shows that this input counts columns from 0");
                Err(ReadError::new(Fault::CountsFromZero, cause).with(Remedy::Base).at(line))
            }
            _ => Ok(Entry::Position(Position { line, ..position })),
        }
    }
}
