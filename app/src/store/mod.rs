//! What outlasts a run: the games, the place in the application, and all of it as one file.

mod earlier;
mod export;
mod games;
mod id;
mod place;
mod record;
mod shelves;
mod tree;
mod visit;

pub use export::Export;
pub(crate) use export::is_export;
pub(crate) use games::Games;
pub use id::GameId;
pub(crate) use id::Ids;
pub(crate) use record::{Ending, Forfeited, Record};
pub use shelves::{Shelves, Store};
pub(crate) use tree::Tree;
pub(crate) use visit::{Rest, Shown, Visit};

/// Why a stored text cannot be read, as a clause.
fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is damaged ({cause})")
}

fn too_new(version: u32) -> String {
    format!("it has format version {version}, which needs a newer release")
}

/// The format version of a stored JSON text. The site's first format has none.
fn version_of(text: &str) -> Result<Option<u32>, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }

    parse(text).map(|Versioned { version }| version)
}

/// Some editors put a byte-order mark before what they save.
fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)
}
