//! The things that are kept, and their text. `docs/formats.md` describes the format.

use std::ops::RangeInclusive;

use connect4_coach::training::Exercise;
use serde::{Deserialize, Serialize};

use crate::texts::{parse, too_new, version_of};

/// Each version only adds to the one before, so one reader serves them all.
const VERSIONS: RangeInclusive<u32> = 1..=3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    version: u32,
    /// Seconds since 1970.
    pub time: u64,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum Event {
    /// Earlier releases kept results here. Whatever keeps the games reads those.
    Game {},
    /// A person's mistakes in the game with this name.
    Review { game: String, mistakes: Vec<Exercise> },
    /// An exercise was solved with no slip, or had its first one.
    Practice {
        exercise: Box<Exercise>,
        flawless: bool,
        /// Whether it is still to be solved.
        #[serde(default)]
        open: bool,
    },
    /// An exercise was solved after a slip.
    Solved { exercise: Box<Exercise> },
}

impl Entry {
    pub(super) fn new(time: u64, event: Event) -> Self {
        Self { version: *VERSIONS.end(), time, event }
    }

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        match version_of(text)? {
            Some(other) if !VERSIONS.contains(&other) => Err(too_new(other)),
            _ => parse(text),
        }
    }
}
