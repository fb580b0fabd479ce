//! What outlasts a run: games that were left, the place in the application, and all of it as one file.

mod archive;
mod record;
mod shelves;

pub(crate) use archive::{export, import, is_archive};
pub(crate) use record::{Record, Shown, Visit};
pub use shelves::{Shelves, Store};
