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

mod cells;
mod claims;
mod columns;
mod drawing;
mod error;
mod flat;
mod frame;
mod legend;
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

use claims::Claims;
use error::Result;
pub use error::{Fault, ReadError, Remedy};
pub use link::{link_query, read_link};
pub use lists::read_array;
use mark::Mark;
pub use options::{FieldName, Format, Layout, Options, SideName};
pub use position::{Entry, Label, Position};
pub use reader::{Reader, parse, read_one};
use vocabulary::{Meaning, Role};

pub use crate::text::window::Conversation;
