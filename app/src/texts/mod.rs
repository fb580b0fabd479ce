//! Where games and progress are kept: many small texts, each written once under a name of its own.
//!
//! Nothing is ever rewritten, so two programs need no lock, and a kill or a damaged text costs only
//! that one.

mod folder;
mod json;
mod stores;

pub use folder::{Folder, TextStore, data_folder};
pub(crate) use json::{damaged, parse, too_new, version_of};
pub use stores::{Store, Stores};
