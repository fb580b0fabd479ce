//! What differs between the desktop and the browser: where thinking happens, and how files and the
//! clipboard are reached. Each side offers the same names.

#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod own;

pub(crate) use own::*;

/// The most that is read of a file. Exported progress is by far the largest kind.
const MOST_BYTES: usize = 256 << 20;

const COPIED: &str = "The position is on the clipboard.";

/// Something that has come from outside, perhaps long after it was asked for.
pub(crate) enum Arrival {
    File {
        name: String,
        bytes: Vec<u8>,
    },
    Pasted(String),
    /// The game was saved under this name.
    SavedGame(String),
    /// What was done, or what went wrong.
    Message(Result<String, String>),
}
