//! Where one window or tab stood. It names its game, and has all that is only about looking at it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::earlier::{Kept2, OldGame};
use super::{GameId, GameTree, Record, Shown};
use crate::clock::TurnSoFar;
use crate::command::Mode;
use crate::texts::{parse, too_new, version_of};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub version: u32,
    pub game: GameId,
    /// The game itself, if it is stored nowhere else: it is empty or a link's, or storing has failed.
    pub unstored: Option<Record>,
    pub is_link: bool,
    /// The board and the seats for another game.
    pub next: GameTree,
    pub shown: Option<Shown>,
    #[serde(flatten)]
    pub rest: ModeStates,
}

/// What a visit has besides its game. The parts are kept as JSON, so that one which a later release
/// cannot read costs only itself.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModeStates {
    pub mode: Mode,
    pub practice: Value,
    pub learning: Value,
    pub set_up: Value,
    pub set_aside: Value,
    pub retry: Value,
    pub trail: Value,
    pub is_studied: bool,
    pub turn: Option<TurnSoFar>,
}

impl Visit {
    pub(crate) const VERSION: u32 = 3;

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        /// Version 2 has no number. Version 1 is a kept game alone.
        #[derive(Deserialize)]
        struct Visit2 {
            name: Option<String>,
            record: Option<Kept2>,
            #[serde(flatten)]
            rest: ModeStates,
        }

        match version_of(text)? {
            Some(Self::VERSION) => return parse(text),
            Some(other) => return Err(too_new(other)),
            None => {}
        }
        let Visit2 { name, record, rest } = parse(text)?;
        let old = match record {
            Some(kept) => OldGame::from(kept).named(&name.unwrap_or_default()),
            None => OldGame::of_kept(text, text, None)?,
        };
        let OldGame { record, shown, is_link, .. } = old;
        let game = record.id.clone();
        let next = GameTree::blank(&record.game.start, record.game.players.clone());
        Ok(Self {
            version: Self::VERSION,
            game,
            unstored: Some(record),
            is_link,
            next,
            shown,
            rest,
        })
    }
}
