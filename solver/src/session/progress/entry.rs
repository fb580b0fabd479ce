//! The things that are kept, and their text. `docs/formats.md` describes the format.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::coach::training::Exercise;

/// Version 2 adds two kinds of exercise, and version 3 tells a slip from the end of an exercise.
const VERSIONS: RangeInclusive<u32> = 1..=3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    version: u32,
    /// Seconds since 1970.
    pub time: u64,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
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

    pub(super) fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error| format!("it is damaged ({error})");
        match serde_json::from_str::<Versioned>(text).map_err(damaged)?.version {
            known if VERSIONS.contains(&known) => serde_json::from_str(text).map_err(damaged),
            other => Err(format!("it has format version {other}, which needs a newer release")),
        }
    }
}
