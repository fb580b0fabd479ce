//! Where games and progress are kept: many small texts, each written once under a name of its own.
//!
//! Nothing is ever rewritten, so two programs need no lock, and a kill or a damaged text costs only
//! that one.

mod folder;
mod stores;

pub use folder::{Folder, TextStore};
pub use stores::{Store, Stores};

/// Like every error here, this is a clause about a stored text.
pub(crate) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is damaged ({cause})")
}

pub(crate) fn too_new(version: u32) -> String {
    format!("it has format version {version}, which needs a newer release")
}

/// The format version of a stored JSON text. The site's first format has none.
pub(crate) fn version_of(text: &str) -> Result<Option<u32>, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }

    parse(text).map(|Versioned { version }| version)
}

/// Some editors put a byte-order mark before what they save.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)
}
