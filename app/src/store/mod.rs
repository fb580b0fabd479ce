//! What outlasts a run: the games, the place in the application, and all of it as one file.

mod earlier;
mod export;
mod games;
mod id;
mod location;
mod record;
mod storage;
mod tree;
mod visit;

pub use export::Export;
pub(crate) use export::is_export;
pub(crate) use games::Games;
pub use id::GameId;
pub(crate) use record::{Ending, Record, Unrated};
pub(crate) use storage::Storage;
pub(crate) use tree::{GameTree, Shown};
pub(crate) use visit::{ModeStates, Visit};
