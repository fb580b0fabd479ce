//! The player's games and progress, kept in step with each other.

use super::{Games, Ids};
use crate::progress::Progress;
use crate::texts::Stores;

#[derive(Debug)]
pub(crate) struct Storage {
    pub stores: Stores,
    pub games: Games,
    /// It is read only once something needs it, since a long history takes a while.
    pub progress: Progress,
    pub ids: Ids,
    /// Whether the front end has been asked to store, and has not done so yet.
    pub is_awaited: bool,
    has_failed: bool,
}

impl Storage {
    pub(crate) fn new(stores: Stores, entropy: u64) -> Self {
        Self {
            games: Games::on(stores.clone()),
            progress: Progress::on(stores.progress.clone()),
            stores,
            ids: Ids::new(entropy),
            is_awaited: false,
            has_failed: false,
        }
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

    /// Notes that a write has failed, and says whether it is the first to.
    pub(crate) fn note_failure(&mut self) -> bool {
        !std::mem::replace(&mut self.has_failed, true)
    }
}
