//! What outlasts a run: games that were left, the place in the application, and all of it as one file.

mod archive;
mod record;
mod shelves;

pub(crate) use archive::{export, import, is_archive};
pub(crate) use record::{Record, Shown, Visit};
pub use shelves::{Shelves, Store};

/// When a stored game was named, in milliseconds since 1970, which is how its name starts.
pub(crate) fn time_of(name: &str) -> Option<u64> {
    name.split('-').next()?.parse().ok()
}
