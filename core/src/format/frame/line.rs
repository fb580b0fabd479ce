//! Records of one line: move strings, flat boards and the rows of tables.

use std::io::Read;
use std::sync::Arc;

use super::caption::TITLES;
use super::framer::{Entries, FirstColumn, Framer, Last};
use super::title;
use crate::format::claims::Claims;
use crate::format::error::{Fault, ReadError};
use crate::format::flat::{self, Cut};
use crate::format::options::Options;
use crate::format::table::Header;
use crate::format::{moves, scored};
use crate::text::window::Wait;
use crate::text::{fields, quote, value};

/// How many lines, and how many bytes of them, may be read ahead to learn whether a file gives scores.
const LOOK_AHEAD_LINES: usize = 1000;
const LOOK_AHEAD_BYTES: usize = 1 << 20;

/// Whether the line starts with a run of digits that no board, label or title could hold. Nearly
/// every line of a large file does, and is spared the other tests.
pub(super) fn is_plainly_moves(text: &str, options: Options) -> bool {
    let run = text.split(' ').next().unwrap_or_default().as_bytes();
    let is_labels = run.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
        && run.len() == options.size.cols();
    let later_columns = run.iter().filter(|&&digit| digit > b'2').count();
    let is_short_rest = text.len() - run.len() <= 2 * options.size.cols();
    run.iter().all(u8::is_ascii_digit) && later_columns >= 2 && !is_labels && is_short_rest
}

fn lead(text: &str) -> Option<i32> {
    fields::integer(fields::split(text).first()?)
}

/// The refusal of a line that is no position, if it is not even a mistyped one.
fn unknown_form(text: &str, options: Options) -> Option<ReadError> {
    let is_move_like = |c: char| c.is_alphanumeric() || c.is_whitespace() || ",;:.\"'".contains(c);
    let is_foreign = title::is_prose(text, options)
        || !text.starts_with(is_move_like)
        || text.matches('/').count() > 2;
    let cause = format!(
        "{} is not a move string, nor a position in any other form that is read",
        quote(text.trim())
    );
    is_foreign.then(|| ReadError::new(Fault::UnknownForm, cause))
}

impl<R: Read> Framer<'_, R> {
    pub(super) fn move_string(&mut self, text: &str) -> Entries {
        let options = self.options;
        if let Some(header) =
            (!self.context.has_records).then(|| Header::implied(text, options)).flatten()
        {
            let header = self.begin_table(header);
            return self.table_row(text, &header);
        }
        let is_under_drawing =
            self.context.last == Last::Drawing(self.window.number()) && !options.lockstep;
        if is_under_drawing && text.trim().len() == 1 {
            let cause = format!(
                "{} may belong to the board above it; if it does not, put an empty line between them",
                quote(text.trim())
            );
            return self.one_line(|_| Err(ReadError::new(Fault::Ambiguous, cause)));
        } else if !fields::is_blank(text) {
            let scored = scored::is_scored(text, options).or(self.context.scored);
            // With nothing to go by, settle it, so that one file is not read in two ways.
            self.context.scored = scored.or_else(|| self.scored_ahead()).or(Some(false));
        }
        let scored_file = self.context.scored == Some(true);
        let entries = self.one_line(|claims| match scored::read(text, options, scored_file) {
            Ok(position) => moves::agreeing(position, claims),
            Err(error) if error.remedy().is_some() => Err(error),
            Err(error) => Err(unknown_form(text, options).unwrap_or(error)),
        });
        self.context.last = Last::MoveString;
        entries
    }

    /// Whether the next line that can tell has a score.
    fn scored_ahead(&mut self) -> Option<bool> {
        let mut bytes = 0;
        for ahead in 1..=LOOK_AHEAD_LINES {
            let raw = self.window.peek(ahead, Wait::Patiently)?;
            let text = fields::uncommented(&raw);
            let scored = scored::is_scored(text, self.options).filter(|_| !fields::is_blank(text));
            bytes += raw.len();
            if scored.is_some() || bytes > LOOK_AHEAD_BYTES {
                return scored;
            }
        }
        None
    }

    pub(super) fn flat(&mut self, text: &str) -> Entries {
        let options = self.options;
        let fields = fields::split(text);
        let has_one_spare = fields.len() % options.size.cells() == 1;
        let is_numeric = fields.iter().all(|field| fields::integer(field).is_some());
        // One number too many may be an index before the cells, or a label after them.
        let cut = match (has_one_spare && is_numeric).then(|| self.counts_rows(text)).flatten() {
            Some(true) => Cut::Index,
            Some(false) => Cut::NoIndex,
            None => Cut::Unknown,
        };
        let line = self.window.number();
        self.window.advance(1);
        let mover = self.mover_line(Wait::Glance);
        let below = self.captions_below(mover, Wait::Glance);
        self.record(line, below, |claims| [flat::read_line(text, cut, claims, options)])
    }

    /// Takes the present line if it is a table's header, or a row under one.
    pub(super) fn under_header(&mut self, text: &str) -> Option<Entries> {
        if let Some(header) = self.header(text) {
            self.next_filled(1, Wait::Patiently)?;
            self.begin_table(header);
            return Some(self.title(text));
        }
        let header =
            self.context.header.clone().filter(|header| header.governs(text, self.options))?;
        Some(self.table_row(text, &header))
    }

    fn header(&mut self, text: &str) -> Option<Header> {
        let options = self.options;
        let is_at_top = !self.context.has_records && self.context.titles < TITLES;
        let present = self.context.header.clone();
        let is_worth_trying = is_at_top
            || !text.starts_with(|c: char| c.is_ascii_digit())
                && !present.as_ref().is_some_and(|header| header.has_cells());
        if !is_worth_trying || value::opens(text) || self.is_labels(text) && self.starts_drawing(0)
        {
            return None;
        }
        let next_line = || {
            let ahead = self.next_filled(1, Wait::Patiently)?;
            let next = self.peek(ahead, Wait::Patiently)?;
            let is_row =
                Claims::of_phrases(&next, options.size).is_none() && !self.starts_drawing(ahead);
            is_row.then_some(next)
        };
        let header = Header::of(text, next_line, options)?;
        // Further down, words are more likely a slip or a row, so the names must be known ones.
        let is_plausible = match present {
            Some(present) if present.refusal.is_none() => header.refusal.is_none(),
            _ => is_at_top || header.is_known(),
        };
        is_plausible.then_some(header)
    }

    fn begin_table(&mut self, header: Header) -> Arc<Header> {
        self.context.is_table_refused = false;
        self.context.first_column = FirstColumn::NothingYet;
        Arc::clone(self.context.header.insert(Arc::new(header)))
    }

    fn table_row(&mut self, text: &str, header: &Header) -> Entries {
        let options = self.options;
        let Some(refusal) = &header.refusal else {
            let is_indexed = header.may_hide_index(text) && self.counts_rows(text) != Some(false);
            return self.one_line(|claims| header.read_row(text, is_indexed, claims, options));
        };
        let entries = self.one_line(|_| Err(refusal.clone()));
        // One refusal serves for the whole table, unless the sender waits for an answer to each row.
        let is_repeated = std::mem::replace(&mut self.context.is_table_refused, !options.lockstep);
        if is_repeated { Vec::new() } else { entries }
    }

    /// Whether the first column counts the rows, from 0 or 1. A lone row cannot always tell.
    fn counts_rows(&mut self, text: &str) -> Option<bool> {
        let number = lead(text);
        let counts = match (self.context.first_column, number) {
            (FirstColumn::Counted(last), Some(number)) => Some(last.checked_add(1) == Some(number)),
            (FirstColumn::NothingYet, Some(first @ (0 | 1))) => {
                let next = self.peek(1, Wait::Patiently).and_then(|next| lead(&next));
                next.map(|next| next == first + 1)
            }
            _ => Some(false),
        };
        self.context.first_column = number
            .filter(|_| counts != Some(false))
            .map_or(FirstColumn::Uncounted, FirstColumn::Counted);
        counts
    }
}
