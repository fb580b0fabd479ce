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
//! that go with it. Then `record` reads it whole or refuses it whole.

mod arrays;
mod cells;
mod claims;
mod columns;
mod fields;
mod frame;
mod moves;
mod object;
mod options;
mod position;
mod reader;
mod record;
mod replay;
mod scored;
mod table;
mod value;
mod window;
mod write;

use std::io::Read;

pub use arrays::read_array;
pub use options::{Format, Layout, Options, SideName};
pub use position::{Entry, Label, Position, ReadError};
pub use reader::Reader;
pub use window::Conversation;

use crate::{Base, Column, Size};

/// Writes moves as digits, or with commas on a board of more than nine columns.
pub fn notation(size: Size, moves: &[Column]) -> String {
    Base::One.notation(size, moves)
}

/// Reads text that holds one position, perhaps under a title. Blank text is the empty board.
pub fn parse(text: &str, options: Options) -> Result<Position, ReadError> {
    match read_one(text.as_bytes(), options, |_, _| {})? {
        Some(position) => Ok(position),
        None if options.format.is_none_or(|format| format == Format::Moves) => {
            moves::read("", options).map_err(ReadError::at(1))
        }
        None => Err(ReadError::at(1)("there is no position: the input is empty".to_owned())),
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
            Err(error) => error.line(),
        };
        let cause = format!("expected one position, but line {line} holds another");
        return Err(ReadError::at(line)(cause));
    }
    Ok(found)
}
