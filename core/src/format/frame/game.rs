//! Games that run over several lines: numbered ones, and logs with a move or a turn to a line.

use super::framer::{Entries, Framer, Previous};
use crate::Base;
use crate::format::{Claims, Fault, Options, ReadError, moves, numbered, object};
use crate::text::value::Value;
use crate::text::window::Wait;
use crate::text::{LINE_LIMIT, fields};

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
