//! Move strings, with or without scores, and games that run over several lines: numbered ones, and
//! logs with a move or a turn to a line.

use super::framer::{Entries, Framer, Previous};
use crate::Base;
use crate::format::table::Header;
use crate::format::{Claims, Fault, Options, ReadError, moves, numbered, object, scored};
use crate::text::value::Value;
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

fn first_number(line: &str) -> Option<usize> {
    fields::split(line).into_iter().find_map(numbered::number).map(|(number, _)| number)
}

/// Whether `line` is more of the numbered game in `game`.
fn goes_on(game: &str, line: &str, has_tags: bool) -> bool {
    let last_turn =
        game.split_whitespace().rev().take(3).position(|word| numbered::number(word).is_some());
    let is_one_move = matches!(fields::split(line)[..], [only] if only.len() == 1 || !moves::is_number(only) && only.len() <= 3);
    match first_number(line) {
        _ if numbered::tag(line).is_some() => false,
        Some(number) => number != 1 || game.is_empty(),
        None => {
            has_tags
                || numbered::ends_in_result(line)
                || last_turn == Some(0)
                || last_turn == Some(1) && is_one_move
        }
    }
}

/// The line as it would stand in a whole game, if it is one move with its side, or a turn of cells.
fn logged(line: &str, options: Options) -> Option<String> {
    let is_cell = |word: &&str| {
        word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && word.ends_with(|c: char| c.is_ascii_digit())
    };
    let words = fields::split(line);
    let joined = words.join("");
    let has_side = moves::with_side(&joined, options)
        .is_some_and(|(_, column)| moves::is_column(column, options) || is_cell(&column));
    match words.len() {
        1 | 2 if has_side => Some(joined),
        1 | 2 if words.iter().all(|word| is_cell(word) && word.len() <= 3) => Some(words.join(" ")),
        _ => None,
    }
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

    /// Takes the game that starts with `text`, unless that is a whole move string.
    pub(super) fn game_across_lines(&mut self, text: &str) -> Option<Entries> {
        if first_number(text).is_some() {
            return Some(self.numbered_game());
        }
        let options = self.options;
        let first = logged(text, options).filter(|_| options.format.is_none())?;
        let second = logged(&self.peek(1, Wait::Patiently)?, options)?;
        let is_one_game = |base| moves::is_game(&format!("{first} {second}"), options.base(base));
        if !is_one_game(Base::One) && !is_one_game(Base::Zero) {
            return None;
        }
        let line = self.window.line;
        while self.peek(0, Wait::Patiently).and_then(|next| logged(&next, options)).is_some() {
            self.window.advance(1);
        }
        let cause = "these lines may be one game or a position each; put a game on one line";
        let refusal = ReadError::new(Fault::Ambiguous, cause);
        Some(self.record(line, Claims::default(), |_| [Err(refusal)]))
    }

    /// Takes any tags, and the lines of moves up to a result or to a line that is none of theirs.
    pub(super) fn numbered_game(&mut self) -> Entries {
        let options = self.options;
        let line = self.window.line;
        let mut tags = Vec::new();
        while let Some(ahead) = self.next_filled(0, Wait::Needed)
            && let Some((name, value)) =
                self.window.peek(ahead, Wait::Needed).as_deref().and_then(numbered::tag)
        {
            tags.push((name.to_owned(), Value::Quoted(value.to_owned())));
            self.window.advance(ahead + 1);
        }
        let mut game = String::new();
        while !numbered::ends_in_result(&game)
            && let Some(ahead) = self.next_filled(0, Wait::Patiently)
            && let Some(next) = self.peek(ahead, Wait::Patiently)
        {
            // Past a blank line, only a number or a result shows that the game goes on.
            let is_joined = ahead == 0 || game.is_empty() || numbered::is_numbered(&next);
            if !is_joined || !goes_on(&game, &next, !tags.is_empty()) {
                break;
            } else if game.len() < LINE_LIMIT {
                game.extend([" ", next.trim()]);
            }
            self.window.advance(ahead + 1);
        }
        let is_one_line = self.window.line == line + 1;
        let entries = self.record(line, Claims::default(), |claims| {
            if game.is_empty() {
                return [Err(ReadError::invalid("no moves follow these tags"))];
            }
            tags.insert(0, ("moves".to_owned(), Value::Quoted(game.trim().to_owned())));
            let read = object::read(&Value::Object(tags), claims, options.field(None));
            [read.map(|game| if is_one_line { game } else { game.renamed(options.base) })]
        });
        if is_one_line {
            self.context.previous = Previous::MoveString;
        }
        entries
    }
}
