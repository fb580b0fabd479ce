//! Reading and writing positions: moves, drawn boards, arrays, tables, links and replays.
//!
//! ```
//! use connect4_core::Size;
//! use connect4_core::format::{self, Format, Options};
//!
//! let options = Options::new(Size::STANDARD);
//! let position = format::parse("1. d1 d2 2. e1 c1", options)?;
//! let drawn = Format::Grid.write(&position.game());
//! assert_eq!(format::parse(&drawn, options)?.board(), position.board());
//! # Ok::<(), format::ReadError>(())
//! ```
//!
//! Reading has two steps. First `frame` finds where a record starts and ends, with the captions
//! that go with it. Then the module for its kind reads it whole or refuses it whole.

mod arrays;
mod cells;
mod claims;
mod columns;
mod drawing;
mod error;
mod flat;
mod frame;
mod link;
mod lists;
mod mark;
mod moves;
mod numbered;
mod object;
mod options;
mod phrase;
mod position;
mod reader;
mod replay;
mod scored;
mod table;
mod vocabulary;
mod write;

use std::io::Read;

pub use arrays::read_array;
pub use error::{Fault, ReadError, Remedy};
pub use link::{link_query, read_link};
pub use options::{FieldName, Format, Layout, Options, SideName};
pub use position::{Entry, Label, Position};
pub use reader::Reader;

pub use crate::text::window::Conversation;
use crate::{Game, Size};

impl Game {
    /// Plays a move string, such as `4453`, from the empty board.
    pub fn from_moves(size: Size, moves: &str) -> Result<Self, ReadError> {
        Ok(parse(moves, Options::new(size).format(Some(Format::Moves)))?.game())
    }
}

/// Reads text that holds one position, perhaps under a title. Blank text is the empty board.
pub fn parse(text: &str, options: Options) -> Result<Position, ReadError> {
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
) -> Result<Option<Position>, ReadError> {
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
