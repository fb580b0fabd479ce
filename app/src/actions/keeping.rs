//! The promise that no action loses a game.
//!
//! The game in play is stored after each change, and every way of moving on to another game goes
//! through [`App::replace_game`].

use connect4_core::Side;

use crate::command::Mode;
use crate::current_game::CurrentGame;
use crate::message::{Effect, Message, Refusal};
use crate::session::Seat;
use crate::state::App;
use crate::store::{Export, GameTree, Record};

impl App {
    /// Stores the game, if it has changed.
    pub fn store(&mut self) {
        self.storage.is_awaited = false;
        if !self.current.needs_storing() {
            return;
        }
        let has_moved_on = self.catch_up();
        let written = self.storage.games.save(&mut self.current.record);
        self.current.unchanged = Some(self.current.record.clone());
        self.current.is_link = false;
        self.tell_if_unstored(written);
        if has_moved_on {
            self.tell(Message::ChangedElsewhere);
            self.settle();
        }
    }

    /// Stores the game, and takes in the games that other programs have stored.
    pub(super) fn store_and_refresh(&mut self) {
        if self.current.needs_storing() { self.store() } else { self.storage.games.refresh() }
    }

    /// Takes in the stored state of the game in play, and says whether that shows.
    pub(super) fn catch_up(&mut self) -> bool {
        self.storage.games.refresh();
        let is_new = |stored: &&Record| self.current.unchanged.as_ref() != Some(stored);
        let stored = self.storage.games.get(&self.current.record.id).filter(is_new);
        let Some(stored) = stored.cloned() else { return false };
        let mut record = stored.clone();
        if self.current.has_changed() {
            record = self.current.record.clone();
            record.take_in(&stored);
        }
        let shows = record.is_deleted || !record.looks_like(&self.current.record);
        if record.is_deleted {
            self.clear_game();
        } else {
            self.current.follow(record, &self.computers.trusted_programs);
            self.current.unchanged = Some(stored);
        }
        shows
    }

    /// Takes in what other programs have stored.
    pub(super) fn refresh(&mut self) {
        if self.catch_up() {
            // The computer over there is about to move, and a second answer would fork the game.
            self.computers.is_stalled = self.session().due().is_some();
            self.tell(Message::ChangedElsewhere);
        }
        self.summary();
    }

    /// Stores the game, as a program must before it ends, and drops what it had still to do.
    pub fn leave(&mut self) {
        self.store();
        self.storage.is_awaited = true;
        self.effects.retain(|effect| matches!(effect, Effect::Tell(_)));
    }

    /// Moves on to `next`, and keeps the present game.
    pub(super) fn replace_game(&mut self, next: CurrentGame, programs: Vec<(Side, Seat)>) {
        self.store();
        let game = self.current.record.id.clone();
        if self.storage.games.get(&game).is_some() && game != next.record.id {
            let is_lasting = self.storage.games.is_lasting(&game);
            // That a result is kept goes without saying.
            if self.current.record.endings.is_empty() || !is_lasting {
                self.tell(Message::Kept { game: game.clone(), is_lasting });
            }
            self.list.last_left = Some(game);
        }
        // Nobody has a move to make in a game that is over.
        for (side, seat) in programs.into_iter().filter(|_| next.is_open()) {
            self.tell(Message::ProgramUnseated(side, seat));
        }
        self.set_game(next);
        self.editor.left_from = None;
        self.show(Mode::Play);
    }

    /// Puts an empty board in the place of a game that is deleted.
    pub(super) fn clear_game(&mut self) {
        let blank = GameTree::blank(self.current.game().board(), self.session().seats.clone());
        let record = Record::new(self.storage.fresh_id(), blank);
        let (current, _) = self.current.moved_to(record, &self.computers.trusted_programs);
        self.set_game(current);
    }

    fn set_game(&mut self, current: CurrentGame) {
        self.current = current;
        self.computers.is_stalled = false;
        self.advice.review = None;
    }

    /// All the player's games and progress. They are told of whatever is left out.
    pub fn export(&mut self) -> std::io::Result<Export> {
        self.store_and_refresh();
        let export = Export::of(&self.storage)?;
        self.tell_left_out(&export);
        Ok(export)
    }

    /// Merges a file of exported progress into the player's own.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Message, Refusal> {
        let export = Export::read(bytes).map_err(Refusal::Failed)?;
        self.store_and_refresh();
        self.tell_left_out(&export);
        let added = export.add_to(&mut self.storage);
        self.summary();
        if self.catch_up() {
            self.settle();
        }
        let unstored =
            |error| Refusal::Failed(format!("{error}, so some of it lasts only until you leave"));
        let deleted = export.deleted_in(&self.storage.games);
        Ok(Message::Imported { added: added.map_err(unstored)?, deleted })
    }

    fn tell_left_out(&mut self, export: &Export) {
        export.left_out.iter().for_each(|fault| self.tell(Message::LeftOut(fault.clone())));
    }
}
