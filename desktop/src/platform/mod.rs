//! What differs between the desktop and the browser: where thinking happens, and how files and the
//! clipboard are reached. Each side offers the same names.

#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod own;

pub(crate) use own::*;

/// More than any game's file may have, so that the reader sees that one is too long.
const MOST_BYTES: usize = 2 << 20;

/// How long a thinker's questions may take. Where threads are few, quick ones never wait for long ones.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Quick,
    Long,
}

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

/// An unfinished game that another tab holds, or that a closed one left.
pub(crate) struct OtherGame {
    pub name: String,
    pub text: String,
}
