//! A game's identity.

use std::fmt;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

const DIGITS: usize = 16;

/// The same through every change of a game, in every tab and on every machine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameId(String);

impl GameId {
    /// The id that always goes with `text`. Stored games have ids that were made this way, so the hash
    /// must never change.
    pub(crate) fn of_text(text: &str) -> Self {
        let mut hasher = SipHasher13::new();
        hasher.write(text.as_bytes());
        hasher.write_u8(0xff);
        Self(format!("{:016x}", hasher.finish()))
    }
}

/// An id becomes part of a file's name, so it must not lead out of its folder.
impl TryFrom<String> for GameId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_id = text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_id { Ok(Self(text.to_lowercase())) } else { Err("an id has 16 hexadecimal digits") }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
