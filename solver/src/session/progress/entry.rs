//! The things that are kept, and their text. `docs/learning.md` describes the format.

use std::ops::RangeInclusive;

use connect4_core::Side;
use serde::{Deserialize, Serialize};

use crate::coach::training::{Exercise, Kind};

/// Version 2 adds two kinds of exercise. An entry has the lowest version that can hold it, so that an
/// earlier release on the same shelf reads all that it can.
const VERSIONS: RangeInclusive<u32> = 1..=2;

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
    Game {
        /// The text of a saved game.
        saved: String,
        /// The person's side, if the other was a computer's.
        player: Option<Side>,
        /// The opponent's Elo, if the game counts toward the rating.
        opponent: Option<u32>,
        adaptive: bool,
    },
    /// A person's mistakes in the game with this name.
    Review {
        game: String,
        mistakes: Vec<Exercise>,
    },
    Practice {
        exercise: Box<Exercise>,
        flawless: bool,
    },
}

impl Entry {
    pub(super) fn new(time: u64, event: Event) -> Self {
        let has_later_kind = matches!(&event, Event::Practice { exercise, .. }
            if matches!(exercise.kind, Kind::Keep | Kind::Card));
        Self { version: if has_later_kind { 2 } else { 1 }, time, event }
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
