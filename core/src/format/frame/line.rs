//! Move strings, with or without scores.

use super::framer::{Entries, Framer, Previous};
use crate::format::table::Header;
use crate::format::{Claims, Fault, Options, ReadError, moves, scored};
use crate::text::window::Wait;
use crate::text::{LINE_LIMIT, fields, quote};

/// How many lines may be read ahead to learn whether a file gives scores.
const LOOK_AHEAD_LINES: usize = 1000;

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

impl Framer<'_> {
    pub(super) fn move_string(&mut self, text: &str) -> Entries {
        let options = self.options;
        let may_be_row =
            (!self.context.has_records || options.field.is_some()) && fields::split(text).len() > 1;
        if may_be_row && let Some(entries) = self.first_row(|row| Header::implied(row, options)) {
            return entries;
        }
        if self.context.previous == Previous::LoneCaption {
            self.context.pending = Claims::default();
        }
        let is_under_drawing = self.context.previous == Previous::Drawing(self.window.line);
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
        let entries = self
            .one_line(|claims| moves::agreeing(scored::read(text, options, scored_file)?, claims));
        self.context.previous = Previous::MoveString;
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
            if scored.is_some() || bytes > LINE_LIMIT {
                return scored;
            }
        }
        None
    }
}
