//! Records in brackets, which end where those close.

use super::framer::{Entries, Framer};
use super::rows::is_nested;
use crate::format::{Claims, ReadError, Result, flat, moves, object};
use crate::text::value::{self, Brackets};
use crate::text::window::Wait;
use crate::text::{LINE_LIMIT, fields};

/// What may stand between objects, so that a list of any length reads like one object per line.
fn is_between(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ']')
}

/// Whether `next` starts a record of its own, so that the value in `text` was cut short.
fn interrupts(text: &str, next: &str) -> bool {
    let expects_more = text.trim_end().ends_with([',', '[', '(', '{', ':']);
    let first = next.split(' ').next().unwrap_or_default();
    let is_move_string = moves::is_number(first) && first.contains(|c| ('3'..='9').contains(&c));
    next.starts_with('{') && text.starts_with('{') || is_move_string && !expects_more
}

impl Framer<'_> {
    /// Whether the line opens a list of objects, or has only its commas or its end before the next.
    pub(super) fn is_list_edge(&mut self, text: &str) -> bool {
        let text = text.trim();
        if self.context.in_list && text.starts_with([',', ']']) {
            return true;
        }
        match text.strip_prefix('[').map(str::trim_start) {
            Some("") => {
                self.peek(1, Wait::Needed).is_some_and(|next| next.trim_start().starts_with('{'))
            }
            Some(rest) => rest.starts_with('{'),
            None => false,
        }
    }

    pub(super) fn bracketed(&mut self) -> Entries {
        let raw = self.window.peek(0, Wait::Needed).unwrap_or_default();
        let offset = std::mem::take(&mut self.context.offset);
        let mut start = raw[offset..].trim_start_matches(is_between);
        if offset == 0 && start.starts_with('[') && self.is_list_edge(fields::uncommented(start)) {
            self.context.in_list = true;
            start = start[1..].trim_start();
        }
        if start.is_empty() || start.starts_with('#') {
            self.window.advance(1);
            return Vec::new();
        } else if !value::opens(start) {
            return self.one_line(|_| Err(ReadError::unknown_form(start)));
        }
        let line = self.window.line;
        let (text, end) = self.gather(start);
        let options = self.options;
        let mut below = match end {
            Some(end) => self.after_value(end, &text, self.window.line > line),
            None => Ok(Claims::default()),
        };
        if text.len() > LINE_LIMIT {
            below =
                Err(ReadError::invalid("a JSON object or array is longer than the limit of 1 MiB"));
        }
        match below {
            Ok(below) => {
                self.record(line, below, |claims| object::read_all(&text, claims, options))
            }
            Err(refusal) => self.record(line, Claims::default(), |_| [Err(refusal)]),
        }
    }

    /// The value's text, and how many bytes of the line on which it closes come after it. The
    /// window is left on that line, or after the last if the value never closes.
    fn gather(&mut self, start: &str) -> (String, Option<usize>) {
        let mut brackets = Brackets::default();
        if let Some(end) = brackets.feed(start) {
            return (start[..end].to_owned(), Some(start.len() - end));
        }
        let mut text = start.to_owned();
        loop {
            self.window.advance(1);
            let next = self.window.peek(0, Wait::Needed).filter(|next| !interrupts(&text, next));
            let Some(next) = next else { return (text, None) };
            let end = brackets.feed(&next);
            if text.len() <= LINE_LIMIT {
                text.push('\n');
                text.push_str(&next[..end.unwrap_or(next.len())]);
            } else {
                // It will be refused, but its end must still be found.
                self.window.drop_text();
            }
            if let Some(end) = end {
                return (text, Some(next.len() - end));
            }
        }
    }

    /// Takes what follows a value: the next one, a caption beside it, or captions below it.
    fn after_value(&mut self, left: usize, text: &str, has_several_lines: bool) -> Result<Claims> {
        let raw = self.window.peek(0, Wait::Needed).unwrap_or_default();
        let rest = raw[raw.len() - left..].trim_start_matches(is_between);
        if rest.starts_with('{') || value::opens(rest) && is_nested(rest) {
            self.context.offset = raw.len() - rest.len();
            return Ok(Claims::default());
        }
        self.window.advance(1);
        let remark = fields::uncommented(rest).trim();
        let claims = Claims::of_phrases(remark, self.options.size);
        let mut claims = claims.ok_or_else(|| ReadError::unknown_form(&raw))?;
        // An object has fields for whatever there is to say.
        let is_object = text.starts_with('{');
        let wait = if is_object || !has_several_lines { Wait::Glance } else { Wait::Patiently };
        if claims.names_mover() {
            return Ok(claims);
        } else if !is_object
            && self.window.peek(0, wait).is_some_and(|next| fields::split(&next).len() == 1)
            && flat::is_flat(text, self.options)
        {
            claims.add(self.mover_line(wait));
        }
        Ok(self.captions_below(claims, wait))
    }
}
