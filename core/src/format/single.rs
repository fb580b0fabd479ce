//! Reading text that holds a single position.

use std::io::Read;

use super::reader::Reader;
use super::{Entry, Fault, Format, Options, Position, ReadError, Result, moves};
use crate::{Game, Size};

impl Game {
    /// Plays a move string, such as `4453`, from the empty board.
    pub fn from_moves(size: Size, moves: &str) -> Result<Self> {
        Ok(parse(moves, Options::new(size).format(Some(Format::Moves)))?.game())
    }
}

/// Reads text that holds one position, perhaps under a title. Blank text is the empty board.
pub fn parse(text: &str, options: Options) -> Result<Position> {
    match read_one(text.as_bytes(), options, |_, _| {})? {
        Some(position) => Ok(position),
        None if options.format.is_none_or(|format| format == Format::Moves) => {
            moves::read("", options)
        }
        None => Err(ReadError::invalid("there is no position: the input is empty")),
    }
}

/// Reads input that holds at most one position. `on_title` is given the line number and the text
/// of each title that is passed over.
pub fn read_one(
    input: impl Read,
    options: Options,
    mut on_title: impl FnMut(usize, &str),
) -> Result<Option<Position>> {
    let mut found = None;
    for entry in Reader::file(input, options) {
        let line = match entry {
            Ok(Entry::Title { line, text }) => {
                on_title(line, &text);
                continue;
            }
            Ok(Entry::Position(position)) if found.is_none() => {
                found = Some(position);
                continue;
            }
            Err(error) if found.is_none() => return Err(error),
            Ok(Entry::Position(second)) => second.line(),
            // That line may be a caption that is not understood, and no second position.
            Err(error) if error.fault() == Fault::UnknownForm => return Err(error),
            Err(error) => error.line(),
        };
        let cause = format!("expected one position, but line {line} holds another");
        return Err(ReadError::invalid(cause).at(line));
    }
    Ok(found)
}
