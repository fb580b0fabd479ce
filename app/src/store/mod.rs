//! What outlasts a run: the games, the place in the application, and all of it as one file.

mod earlier;
mod export;
mod games;
mod id;
mod location;
mod record;
mod tree;
mod visit;

pub use export::Export;
pub(crate) use export::is_export;
pub(crate) use games::Games;
pub use id::GameId;
pub(crate) use record::{Ending, Record, Unrated};
pub(crate) use tree::{GameTree, Shown};
pub(crate) use visit::{ModeStates, Visit};

use crate::progress::Progress;
use crate::texts::Stores;

/// The player's games and progress, kept in step with each other.
#[derive(Debug, Default)]
pub(crate) struct Storage {
    pub stores: Stores,
    pub games: Games,
    /// It is read only once something needs it, since a long history takes a while.
    pub progress: Progress,
    /// Whether the front end has been asked to store, and has not done so yet.
    pub is_awaited: bool,
    /// Whether a write has failed, which the player is told only once.
    pub has_failed: bool,
    entropy: u64,
    ids_made: u64,
}

impl Storage {
    pub(crate) fn new(stores: Stores, entropy: u64) -> Self {
        let games = Games::on(stores.clone());
        let progress = Progress::on(stores.progress.clone());
        Self { stores, games, progress, entropy, ..Self::default() }
    }

    /// Takes in what other programs have stored. Gives a sentence for each text that is newly found
    /// unreadable.
    pub(crate) fn refresh(&mut self) -> Vec<String> {
        self.games.refresh();
        if let Some(results) = self.games.changed_results() {
            self.progress.set_games(results);
        }
        let faults = [self.games.new_faults(), self.progress.refresh()].concat();
        for ending in self.games.expire().into_iter().flat_map(|record| record.endings) {
            // One that stays does no harm, since it counts only with its game.
            let _ = self.progress.remove_review(&ending.name);
        }
        faults
    }

    /// An id that no other run makes.
    pub(crate) fn fresh_id(&mut self) -> GameId {
        self.ids_made += 1;
        GameId::of_text(&format!("{} {}", self.entropy, self.ids_made))
    }
}
