//! A game with all its state, and a visit, as text. `docs/playing.md` describes the formats.

use std::collections::BTreeMap;

use connect4_core::{Column, Side};
use connect4_solver::session::SavedGame;
use connect4_solver::training::Practice;
use serde::{Deserialize, Serialize};

use crate::command::Mode;
use crate::standing::Unrated;

/// Version 1 is the site's slot, and the window's three keys.
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    version: u32,
    /// The same through every change of the game, in every tab.
    pub id: String,
    /// The text of a saved game, whose moves include those that can be redone.
    pub game: String,
    /// The discs on the game's own board.
    pub ply: usize,
    pub shown: Option<Shown>,
    pub is_paused: bool,
    pub unrated: Option<Unrated>,
    /// The winners of the endings that have been recorded; `None` is a draw.
    pub results: Vec<Option<Side>>,
    /// Whether it is a link's, and has not been played on.
    pub is_link: bool,
}

/// A board that is on show in place of the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shown {
    /// The moves of the variation that it is on, if it is on one.
    pub line: Option<Vec<Column>>,
    pub ply: usize,
}

impl Record {
    /// A saved game at its last move, with nothing else known of it.
    pub(crate) fn of(id: String, game: String) -> Self {
        Self {
            version: VERSION,
            id,
            game,
            ply: usize::MAX,
            shown: None,
            is_paused: false,
            unrated: None,
            results: Vec::new(),
            is_link: false,
        }
    }

    /// Version 1 has no id, and is given `id`.
    pub(crate) fn read(text: &str, id: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Any {
            version: Option<u32>,
            values: Option<BTreeMap<String, String>>,
        }

        let damaged = |error| format!("it is damaged ({error})");
        match serde_json::from_str(text).map_err(damaged)? {
            Any { version: Some(VERSION), .. } => serde_json::from_str(text).map_err(damaged),
            Any { version: Some(other), .. } => {
                Err(format!("it has format version {other}, which needs a newer release"))
            }
            Any { values, .. } => {
                let values = values.unwrap_or_default();
                Self::of_version_1(|key| values.get(key).cloned(), id)
                    .ok_or_else(|| "it holds no game".to_owned())
            }
        }
    }

    pub(crate) fn of_version_1(value: impl Fn(&str) -> Option<String>, id: &str) -> Option<Self> {
        let ply =
            value("ply").and_then(|ply| ply.parse::<u32>().ok()).filter(|&ply| ply < u32::MAX);
        Some(Self {
            shown: ply.map(|ply| Shown { line: None, ply: ply as usize }),
            is_paused: value("paused").as_deref() == Some("true"),
            unrated: Some(Unrated::Arrived),
            ..Self::of(id.to_owned(), value("game")?)
        })
    }

    pub(crate) fn saved(&self) -> Result<SavedGame, String> {
        SavedGame::read(self.game.as_bytes()).map_err(|error| error.to_string())
    }

    pub(crate) fn text(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }
}

/// Where one window or tab stood.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Visit {
    /// The name under which the game was stored.
    pub name: Option<String>,
    /// The game itself, in case that has failed.
    pub record: Record,
    pub mode: Mode,
    /// Kept as JSON, so that a practice which a later release cannot read costs only itself.
    pub practice: serde_json::Value,
    /// The same for the place in the mode for learning.
    #[serde(default)]
    pub learning: serde_json::Value,
    /// And for a position that was being set up.
    #[serde(default)]
    pub set_up: serde_json::Value,
}

impl Visit {
    pub(crate) fn practice(&self) -> Option<Practice> {
        Practice::deserialize(&self.practice).ok()
    }
}
