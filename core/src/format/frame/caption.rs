//! Lines of words: headers and titles, and the captions above and below a board.

use std::io::Read;
use std::sync::Arc;

use super::{Framer, Last, Piece, bracketed, title};
use crate::format::cells::{Mark, row};
use crate::format::claims::Claims;
use crate::format::table::{self, Header};
use crate::format::window::Wait;
use crate::format::{Format, columns, fields, moves, record, scored, value};

/// How many title and header rows a file may start with.
const TITLES: usize = 4;
/// How many blank lines may part a caption from its board.
const GAP: usize = 2;
/// How many captions one board may have below it.
const CAPTIONS: usize = 8;
/// A longer line is not a caption, in bytes.
const LONGEST: usize = 400;

impl<R: Read> Framer<'_, R> {
    /// Takes the present line if it is a header, a title, or a caption for what follows.
    pub(super) fn heading(&mut self, text: &str) -> Option<Piece> {
        let is_at_top = !self.context.has_records && self.context.titles < TITLES;
        if value::opens(text) {
            return None;
        } else if let Some(header) = Header::of(text, self.options).filter(|_| is_at_top) {
            self.next_filled(1, Wait::Patiently)?;
            self.context.header = Some(Arc::new(header));
            return Some(self.title(text));
        }
        let claims = self.caption_above(text)?;
        let names_side = !claims.sides().is_empty();
        let is_caption = names_side || claims.gives_size();
        let Some(next) =
            self.next_filled(1, if names_side { Wait::Needed } else { Wait::Patiently })
        else {
            return names_side.then(|| self.one_line(record::lone_caption(text)));
        };
        // Under a header, words are a row with a slip in it.
        let may_be_title = is_at_top && self.context.header.is_none() && !self.options.lockstep;
        if !(is_caption || may_be_title || self.leads_to_board(next)) {
            return None;
        }
        if !self.context.has_records {
            self.context.standing.add(claims.size_only());
        }
        self.context.pending.add(claims);
        let title = self.title(text);
        Some(if names_side { Piece::Nothing } else { title })
    }

    fn title(&mut self, text: &str) -> Piece {
        let line = self.window.number();
        self.window.advance(1);
        self.context.titles += 1;
        self.context.last = Last::Text;
        Piece::Title { line, text: text.trim().to_owned() }
    }

    /// What the line claims, if it is words and not a position or a part of one.
    fn words(&self, text: &str) -> Option<Claims> {
        let options = self.options;
        if text.len() > LONGEST || value::opens(text) || moves::link(text).is_some() {
            return None;
        }
        let claims = Claims::of_caption(text, options.size);
        let is_bare_size = claims.gives_size() && fields::split(text).len() <= 3;
        let is_words = !claims.sides().is_empty() && !text.starts_with("moves:")
            || is_bare_size
            || title::is_prose(text, options);
        let is_position = self.allows(Format::Moves) && scored::read(text, options, false).is_ok();
        let is_cells = (self.is_sure_row(text) || self.is_possible_row(text))
            && claims.sides().is_empty()
            || table::is_flat(text, options);
        (is_words && !is_position && !is_cells).then_some(claims)
    }

    fn caption_above(&mut self, text: &str) -> Option<Claims> {
        let size = self.options.size;
        let numbers: Option<Vec<usize>> =
            text.split_whitespace().map(|word| word.parse().ok()).collect();
        // Contests give the measures on a line of their own, and some the mover too.
        let bare = match numbers.as_deref() {
            Some(&[a, b, ref line @ ..])
                if line.len() <= 1 && [(a, b), (b, a)].contains(&(size.rows(), size.cols())) =>
            {
                Some(Claims::of_field(
                    "connect",
                    &line.first().unwrap_or(&size.connect()).to_string(),
                    size,
                ))
            }
            _ => columns::side(text).and(Mark::of_word(text)).map(Claims::of_mover),
        };
        match bare {
            Some(claims) => (self.allows(Format::Grid)
                && size.cols() > 2
                && self.is_whole_row(1)
                && self.starts_drawing(1))
            .then_some(claims),
            None => self.words(text),
        }
    }

    /// How far ahead the first line with anything on it is, from `start` on. Past a long gap, any
    /// line will do.
    fn next_filled(&mut self, start: usize, wait: Wait) -> Option<usize> {
        for ahead in start..start + GAP {
            if !fields::is_blank(&self.peek(ahead, wait)?) {
                return Some(ahead);
            }
        }
        self.peek(start + GAP, wait).map(|_| start + GAP)
    }

    /// Whether a board of several lines starts here, perhaps after more words.
    fn leads_to_board(&mut self, mut ahead: usize) -> bool {
        for _ in 0..TITLES {
            let Some(text) = self.peek(ahead, Wait::Patiently) else { break };
            if self.words(&text).is_none() {
                let is_array =
                    bracketed::is_nested(&text) && value::Extent::default().feed(&text).is_none();
                return is_array || self.allows(Format::Grid) && self.starts_drawing(ahead);
            }
            let Some(next) = self.next_filled(ahead + 1, Wait::Patiently) else { break };
            ahead = next;
        }
        false
    }

    /// Whether the present line, which is empty, only sets off the drawing that follows.
    pub(super) fn is_margin_above_drawing(&mut self) -> bool {
        self.options.format.is_none()
            && self.next_filled(1, Wait::Patiently).is_some_and(|next| self.leads_to_board(next))
    }

    /// Takes the captions of the board that has just ended.
    pub(super) fn captions_below(&mut self, mut wait: Wait) -> Claims {
        let mut claims = Claims::default();
        for _ in 0..CAPTIONS {
            let has_mover = claims.names_mover() || self.context.pending.names_mover();
            if has_mover {
                wait = Wait::Glance;
            }
            let Some(ahead) = self.next_filled(0, wait) else { break };
            let Some(found) = self.caption_below(ahead, wait, has_mover) else { break };
            claims.add(found);
            self.window.advance(ahead + 1);
        }
        claims
    }

    /// What the line claims, if it belongs to the board above it and not to one below.
    fn caption_below(&mut self, ahead: usize, wait: Wait, has_mover: bool) -> Option<Claims> {
        let text = self.peek(ahead, wait)?;
        let is_under_drawing = wait == Wait::Patiently && ahead == 0;
        let lone_side =
            Mark::of_word(&text).filter(|mark| mark.side().is_some() && !mark.is_number());
        if let Some(name) = lone_side.filter(|_| is_under_drawing) {
            return (!self.columns_at(ahead, wait)).then(|| Claims::of_mover(name));
        } else if text.trim().trim_end_matches(['.', '!']).eq_ignore_ascii_case("draw") {
            return Some(Claims::default());
        }
        let mut claims = self.words(&text).filter(|_| !row::is_walled(&text))?;
        let names_side = !claims.sides().is_empty();
        let has_captions_above =
            self.context.pending.about_sides().is_some() || self.context.pending.gives_size();
        if text.trim_end().ends_with(':') || has_mover && claims.names_mover() {
            return None;
        } else if ahead == 0 && names_side && !has_captions_above {
            return Some(claims);
        }
        // Otherwise it goes with the board that it touches, or that it comes before.
        let next = self.next_filled(ahead + 1, Wait::Patiently);
        let touches_next = next == Some(ahead + 1);
        let is_bearing = claims.about_sides().is_some() || claims.gives_size();
        let is_for_next = (touches_next || ahead > 0 && (has_captions_above || !names_side))
            && next.is_some_and(|next| self.leads_to_board(next) || has_captions_above);
        if is_for_next || !is_bearing && !is_under_drawing {
            return None;
        } else if !claims.gives_size() {
            claims.doubt(&text);
        }
        Some(claims)
    }
}
