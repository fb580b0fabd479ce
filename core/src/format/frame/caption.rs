//! Lines of words: titles, and the captions above and below a board.

use super::framer::{Entries, FIRST_LINES, Framer, Previous};
use super::rows;
use crate::format::cells::row;
use crate::format::link::Link;
use crate::format::table::Header;
use crate::format::{
    Claims, Entry, Format, Mark, Meaning, Options, ReadError, Remedy, columns, flat, moves,
    numbered, scored,
};
use crate::text::row::Row;
use crate::text::value::{self, Brackets};
use crate::text::window::Wait;
use crate::text::{fields, quote};

/// How many captions one board may have above it, and how many below.
const CAPTIONS: usize = 16;
/// A longer line is not a caption, in bytes.
const LONGEST: usize = 1000;
/// A run of this many legal moves among words is a position with a slip beside it.
const TELLING_RUN: usize = 4;

/// Whether a line that is no position reads as words, and not as a position with a slip in it.
fn is_prose(line: &str, options: Options) -> bool {
    let size = options.size;
    let fields = fields::split(line);
    let starts_with_moves = fields.first().is_some_and(|field| {
        let digits = field.chars().filter(char::is_ascii_digit).count();
        let is_date = field.contains(['-', '/']);
        !is_date && (digits * 2 > field.len() || field.starts_with(|c: char| c.is_ascii_digit()))
    });
    let is_column = |field: &&&str| field.parse().is_ok_and(|n: usize| n <= size.cols());
    let columns = fields.iter().filter(is_column).count();
    let mostly_moves = columns >= 3 && columns * 2 > fields.len();
    let is_run_of_moves = |field: &&str| {
        field.len() >= TELLING_RUN && moves::is_number(field) && moves::is_game(field, options)
    };
    !starts_with_moves
        && !fields.iter().any(is_run_of_moves)
        && !mostly_moves
        && has_words(line, options)
}

/// Whether the line has a word that is not made of moves or of cells.
fn has_words(line: &str, options: Options) -> bool {
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 3).collect();
    let in_positions = |c| "xoXO".contains(c) || moves::is_column_letter(c, options.size);
    let is_word = |word: &&str| {
        let foreign = word.chars().filter(|&c| !in_positions(c)).count();
        foreign >= 2 && foreign * 3 >= word.chars().count() || word.eq_ignore_ascii_case("board")
    };
    let no_word_is_moves = options.size.cols() > 9 && words.len() >= 2;
    words.iter().any(is_word) || no_word_is_moves
}

/// Whether the line is such as `legal: [1, 2]`, which is a caption for all its brackets.
fn lists_open_columns(line: &str) -> bool {
    line.split_once([':', '='])
        .is_some_and(|(name, _)| Meaning::of_name(name) == Some(Meaning::OpenColumns))
}

/// The side that a line names and does no more than that, as contests give the mover.
fn lone_side(text: &str) -> Option<Mark> {
    Mark::of_word(text).filter(|mark| mark.is_usual() && *mark != Mark::Empty)
}

impl Framer<'_> {
    /// Takes the present line if it is a title, or a caption for what follows.
    pub(super) fn heading(&mut self, text: &str) -> Option<Entries> {
        let claims = self.caption_above(text)?;
        let names_side = !claims.sides.is_empty();
        let wait = if names_side { Wait::Needed } else { Wait::Patiently };
        let Some(next) = self.next_filled(1, wait) else {
            let cause = format!("{} is a caption, but no board goes with it", quote(text.trim()));
            let refusal = names_side.then(|| self.one_line(|_| Err(ReadError::invalid(cause))))?;
            (self.context.pending, self.context.previous) = (claims, Previous::LoneCaption);
            return Some(refusal);
        };
        // Under a header, words are a row with a slip in it.
        let may_be_title = self.context.is_at_top() && self.context.table.is_none();
        let is_above_board = self.leads_to_board(next);
        if !(claims.matters() || may_be_title || is_above_board) {
            return None;
        }
        // A client that sends move strings without waiting is owed an answer to each line.
        let is_query =
            self.window.is_live && !is_above_board && !names_side && !self.leads_to_file(next);
        self.keep_for_next(claims);
        self.comment_above();
        let line = self.window.line;
        self.window.advance(1);
        self.context.titles += 1;
        if is_query {
            return Some(vec![Err(ReadError::unknown_form(text).with(Remedy::File).at(line))]);
        }
        self.context.previous = Previous::Other;
        let title = Entry::Title { line, text: text.trim().to_owned() };
        Some(if names_side { Vec::new() } else { vec![Ok(title)] })
    }

    fn keep_for_next(&mut self, claims: Claims) {
        // What is said at the top may be meant for every record, though it settles only the first.
        if !self.context.has_records {
            self.context.standing.add(Claims { sides: Vec::new(), unread: None, ..claims.clone() });
        }
        self.context.pending.add(claims);
    }

    pub(super) fn comment_above(&mut self) {
        let claims = self.comment(0, Wait::Glance);
        self.keep_for_next(claims);
    }

    /// What the line claims, if it is words and not a position or a part of one. Beside a board,
    /// words that speak of the sides are taken even if they start as moves do.
    fn words(&self, text: &str, is_beside_board: bool) -> Option<Claims> {
        let options = self.options;
        if text.len() > LONGEST
            || text.starts_with("moves:")
            || !text.contains(|c: char| c.is_alphabetic() || c == '×')
            || Link::of(text).is_some()
        {
            return None;
        }
        let is_position = self.allows(Format::Moves) && scored::read(text, options, false).is_ok();
        let is_data = value::opens(text) && !lists_open_columns(text);
        if is_position || is_data {
            return None;
        } else if let Some(claims) = Claims::of_phrases(text, options.size) {
            return Some(claims);
        }
        let claims = Claims::of_caption(text, options.size);
        let is_words = is_prose(text, options)
            || is_beside_board && claims.matters() && has_words(text, options);
        let is_cells =
            self.is_sure_row(text) || self.is_possible_row(text) || flat::is_flat(text, options);
        (is_words && !is_cells).then_some(claims)
    }

    fn caption_above(&mut self, text: &str) -> Option<Claims> {
        if let Some(claims) = self.bare_caption(text) {
            // A sender of move strings must not be kept waiting for a board that it will not send.
            let may_be_move =
                self.context.previous == Previous::MoveString && lone_side(text).is_some();
            let wait = if may_be_move { Wait::Glance } else { Wait::Patiently };
            let may_be_caption = self.allows(Format::Grid) && self.options.size.cols() > 2;
            return (may_be_caption && self.peek(1, wait).is_some() && self.is_above_board(1))
                .then_some(claims);
        }
        self.words(text, false)
            .or_else(|| self.words(text, true).filter(|_| self.leads_to_board(1)))
    }

    /// What a line with no words would claim above a board: contests give the measures, or a side.
    fn bare_caption(&self, text: &str) -> Option<Claims> {
        let size = self.options.size;
        if let Some(name) = lone_side(text) {
            let mut claims = Claims::of_mover(name);
            // A number there may also count the boards.
            if name.is_number() {
                claims.sides.clear();
            }
            return Some(claims);
        }
        let numbers: Option<Vec<usize>> =
            text.split_whitespace().take(4).map(|word| word.parse().ok()).collect();
        let [a, b, ref line @ ..] = numbers?[..] else { return None };
        let is_size = line.len() <= 1 && [(a, b), (b, a)].contains(&(size.rows(), size.cols()));
        let connect = line.first().copied().unwrap_or(size.connect());
        is_size.then(|| Claims::of_caption(&format!("connect {connect}"), size))
    }

    /// Whether a drawing starts here, perhaps after one more line of a contest's preamble.
    fn is_above_board(&mut self, ahead: usize) -> bool {
        let text = self.peek(ahead, Wait::Patiently);
        let has_preamble = text.is_some_and(|text| self.bare_caption(&text).is_some());
        let start = ahead + usize::from(has_preamble);
        self.is_whole_row(start) && self.starts_drawing(start)
    }

    /// Whether a board of several lines starts here, perhaps after more words.
    fn leads_to_board(&mut self, mut ahead: usize) -> bool {
        for _ in 0..CAPTIONS {
            let Some(text) = self.peek(ahead, Wait::Patiently) else { break };
            if self.words(&text, true).is_none() {
                let is_array = rows::is_nested(&text) && Brackets::default().feed(&text).is_none();
                return is_array || self.allows(Format::Grid) && self.starts_drawing(ahead);
            }
            let Some(next) = self.next_filled(ahead + 1, Wait::Patiently) else { break };
            ahead = next;
        }
        false
    }

    /// Whether a table or any record but a bare move string starts here, perhaps after more words.
    fn leads_to_file(&mut self, start: usize) -> bool {
        let options = self.options;
        for ahead in start..FIRST_LINES {
            let Some(row) = Row::ahead(self.window, ahead, None, Wait::Patiently) else { break };
            let text = fields::uncommented(&row.text);
            if fields::is_blank(text) {
                continue;
            }
            let is_table = Header::of(&row, options).is_some_and(|header| header.has_position())
                || Header::implied(&row, options).is_some()
                || scored::read(text, options, false).is_ok_and(|read| read.label.is_some());
            if is_table || self.words(text, false).is_none() {
                let is_board = flat::is_flat(text, options) || columns::is_column(text);
                let is_game = Link::of(text).is_some() || numbered::is_numbered(text);
                let is_evident = is_table || is_board || is_game || value::opens(text);
                return is_evident || self.starts_drawing(ahead);
            }
        }
        false
    }

    /// Whether the present line, which is empty, only sets off the drawing that follows.
    pub(super) fn is_margin_above_drawing(&mut self) -> bool {
        self.options.format.is_none()
            && self.next_filled(1, Wait::Patiently).is_some_and(|next| self.leads_to_board(next))
    }

    /// Takes the mover's line from under a board, if it has one.
    pub(super) fn mover_line(&mut self, wait: Wait) -> Claims {
        let name = self.peek(0, wait).and_then(|text| lone_side(&text));
        // It may be the first column of a bot's input, or head the next of several headed boards.
        let is_next_record = |framer: &mut Self| {
            framer.columns_at(0, wait)
                || framer.context.pending.about_sides.is_some() && framer.is_above_board(1)
        };
        let Some(name) = name.filter(|_| !is_next_record(self)) else { return Claims::default() };
        self.window.advance(1);
        Claims::of_mover(name)
    }

    /// Adds to `claims` the captions of the record that has just ended. They are waited for only
    /// under a drawing, and only there are words passed over that bear on nothing.
    pub(super) fn captions_below(&mut self, mut claims: Claims, mut wait: Wait) -> Claims {
        let is_drawing = wait == Wait::Patiently;
        for _ in 0..CAPTIONS {
            let has_mover = claims.names_mover() || self.context.pending.names_mover();
            if has_mover {
                wait = Wait::Glance;
            }
            if is_drawing && self.peek(0, wait).is_some_and(|text| fields::is_blank(&text)) {
                claims.add(self.comment(0, wait));
            }
            let Some(ahead) = self.next_filled(0, wait) else { break };
            let Some(found) = self.caption_below(ahead, wait, has_mover) else { break };
            if !found.matters() && !is_drawing {
                break;
            }
            claims.add(found);
            self.window.advance(ahead + 1);
        }
        claims
    }

    /// What the line claims, if it belongs to the board above it and not to one below.
    fn caption_below(&mut self, ahead: usize, wait: Wait, has_mover: bool) -> Option<Claims> {
        let text = self.peek(ahead, wait)?;
        let claims = self.words(&text, true).filter(|_| !row::is_walled(&text))?;
        let names_side = !claims.sides.is_empty();
        let introduces = text.trim_end().ends_with(':');
        let has_captions_above = self.context.pending.matters();
        if ahead == 0 && names_side && !(has_captions_above || introduces || has_mover) {
            return Some(claims);
        }
        // Otherwise it goes with the board that it touches, or that it comes before.
        let Some(next) = self.next_filled(ahead + 1, Wait::Patiently) else { return Some(claims) };
        let repeats_mover = has_mover && claims.names_mover();
        let is_nearer_next =
            introduces || next == ahead + 1 || ahead > 0 && (has_captions_above || !names_side);
        let is_before_record = self.leads_to_board(next)
            || self.peek(next, Wait::Patiently).is_some_and(|next| {
                (has_captions_above || introduces || ahead > 0 || repeats_mover)
                    && self.words(&next, true).is_none()
            });
        (!((is_nearer_next || repeats_mover) && is_before_record)).then_some(claims)
    }
}
