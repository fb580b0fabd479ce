//! The application behind the REPL, the window and the site.
//!
//! **This crate is internal to those programs, and any release may change it.** The libraries for
//! other programs are `connect4-core` and `connect4-solver`.
//!
//! A [`Command`] goes in. A [`View`] and [`Effect`]s come out. Nothing here draws, prints or waits.
//!
//! ```
//! use connect4_app::{App, Command, Effect, Shelves};
//! use connect4_core::Column;
//!
//! let mut app = App::new(Shelves::default(), 1);
//! app.run(Command::Drop(Column::from_number(4).unwrap())).unwrap();
//! assert!(app.take_effects().iter().any(|effect| matches!(effect, Effect::Think(_))));
//! ```

#![allow(missing_docs, reason = "this is no library, and a name often says it all")]

mod actions;
mod command;
mod effect;
mod exercising;
pub mod json;
pub mod learning;
mod message;
mod set_up;
mod settings;
mod standing;
mod state;
mod store;
mod table;
mod thinking;
mod traps;
pub mod view;
mod words;

pub use command::{Command, Mode, Request, Training};
pub use effect::Effect;
pub use message::{Message, Refusal};
pub use set_up::Brush;
pub use settings::Settings;
pub use state::App;
pub use store::{Export, GameId, Shelves, Store};
pub use thinking::{Answer, Brain, Errand, Hint, Job, JobId, Question, Report, Verdicts};
pub use traps::Traps;
pub use view::View;
pub use words::{seat_name, traps_in_words};
