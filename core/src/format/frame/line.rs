//! Records of one line: move strings, flat boards and the rows of tables.

use std::io::Read;
use std::sync::Arc;

use super::{Framer, Piece};
use crate::format::record::Body;
use crate::format::table::{self, Cut, Header};
use crate::format::window::Wait;
use crate::format::{Options, fields, scored};

/// How many lines, and how many bytes of them, may be read ahead to learn whether a file gives scores.
const LOOK_AHEAD_LINES: usize = 1000;
const LOOK_AHEAD_BYTES: usize = 1 << 20;

/// What the first column of a table has held so far.
#[derive(Clone, Copy, Default)]
pub(super) enum Rows {
    #[default]
    NoneYet,
    /// It has counted the rows, up to this.
    Counted(i32),
    Uncounted,
}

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

impl<R: Read> Framer<'_, R> {
    pub(super) fn move_string(&mut self, raw: Arc<str>) -> Piece {
        let text = fields::uncommented(&raw);
        if !self.context.has_records && table::looks_indexed(text, self.options) {
            let header = Arc::new(Header::implied(text));
            self.context.header = Some(Arc::clone(&header));
            return self.table_row(raw, header);
        }
        if !fields::is_blank(text) {
            let scored = scored::is_scored(text, self.options).or(self.context.scored);
            // With nothing to go by, settle it, so that one file is not read in two ways.
            self.context.scored = scored.or_else(|| self.scored_ahead()).or(Some(false));
        }
        let scored_file = self.context.scored == Some(true);
        self.one_line(Body::MoveString { text: raw, scored_file })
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

    pub(super) fn flat(&mut self, raw: Arc<str>) -> Piece {
        let text = fields::uncommented(&raw);
        let has_one_spare = fields::split(text).len() % self.options.size.cells() == 1;
        let is_numeric = fields::split(text).iter().all(|field| fields::integer(field).is_some());
        // One number too many may be an index before the cells, or a label after them.
        let cut = match has_one_spare && is_numeric {
            true => match self.counts_rows(text) {
                Some(true) => Cut::Index,
                Some(false) => Cut::NoIndex,
                None => Cut::Unknown,
            },
            false => Cut::Unknown,
        };
        let line = self.window.number();
        self.window.advance(1);
        let below = self.captions_below(Wait::Glance);
        self.record(line, Body::Flat { text: raw, cut }, below)
    }

    pub(super) fn table_row(&mut self, raw: Arc<str>, header: Arc<Header>) -> Piece {
        let text = fields::uncommented(&raw);
        let is_indexed = header.may_hide_index(text) && self.counts_rows(text) != Some(false);
        self.one_line(Body::TableRow { text: raw, header, is_indexed })
    }

    /// Whether the first column counts the rows, from 0 or 1. A lone row cannot always tell.
    fn counts_rows(&mut self, text: &str) -> Option<bool> {
        let number = lead(text);
        let counts = match (self.context.rows, number) {
            (Rows::Counted(last), Some(number)) => Some(last.checked_add(1) == Some(number)),
            (Rows::NoneYet, Some(first @ (0 | 1))) => {
                let next = self.peek(1, Wait::Patiently).and_then(|next| lead(&next));
                next.map(|next| next == first + 1)
            }
            _ => Some(false),
        };
        self.context.rows =
            number.filter(|_| counts != Some(false)).map_or(Rows::Uncounted, Rows::Counted);
        counts
    }
}
