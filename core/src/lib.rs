//! The rules of Connect Four on any board up to 26 by 26, with undo and position formats.
//!
//! ```
//! use connect4_core::{Game, Side, Size};
//!
//! let mut game = Game::from_moves(Size::STANDARD, "4455667")?;
//! assert_eq!(game.board().winner(), Some(Side::X));
//! game.undo();
//! assert_eq!(game.notation(), "445566");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod draw;
pub mod format;
mod game;
mod heap;
mod serial;
mod setup;
mod side;
mod size;
pub mod text;
mod voice;

pub use board::{Board, MoveError, OffBoard, Outcome};
pub use cell::{Cell, Column};
pub use game::Game;
pub use heap::BoardHeap;
pub use setup::SetupError;
pub use side::Side;
pub use size::{Size, SizeError};
pub use voice::{Base, Voice};
