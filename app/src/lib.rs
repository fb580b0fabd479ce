//! The application behind the REPL, the window and the site.
//!
//! **This crate is internal to those programs, and any release may change it.** The libraries for
//! other programs are listed in the README.
//!
//! A [`Command`] goes in. A [`View`] and [`Effect`]s come out. Nothing here draws, prints or waits.
//!
//! ```
//! use connect4_app::{App, Command, Effect, Stores};
//! use connect4_core::Column;
//!
//! let mut app = App::new(Stores::default(), 1);
//! app.run(Command::Drop(Column::from_number(4).unwrap())).unwrap();
//! assert!(app.take_effects().iter().any(|effect| matches!(effect, Effect::Think(_))));
//! ```

#![allow(missing_docs, reason = "this is no library, and a name often says it all")]

mod actions;
mod clock;
mod command;
mod current_game;
mod exercises;
mod game_choice;
pub mod learning;
mod message;
pub mod progress;
mod rated;
mod screens;
pub mod session;
mod set_up;
mod state;
mod store;
mod texts;
mod thinking;
pub mod view;
mod words;

pub use command::{Command, Mode, Request, Training};
pub use game_choice::GameChoice;
pub use message::{Effect, Message, Refusal};
pub use screens::Screen;
pub use set_up::Brush;
pub use state::{App, Settings};
pub use store::{Export, GameId};
pub use texts::{Folder, Store, Stores, TextStore};
pub use thinking::{
    Answer, Download, Hint, Job, JobId, JobKind, Question, Report, Thinker, Verdicts,
};
pub use view::View;
pub use words::{capitalised, clock_face, columns_in_words, player_name};
