//! The promise that no action loses a game.
//!
//! The game in play is stored after each change, and every way of moving on to another game goes
//! through [`App::replace_table`].

use connect4_core::Side;
use connect4_solver::session::Seat;

use crate::command::Mode;
use crate::effect::Effect;
use crate::message::Message;
use crate::state::App;
use crate::store::{Record, Tree};
use crate::table::{Table, seats};

impl App {
    /// Stores the game, if it has changed.
    pub fn store(&mut self) {
        self.is_unstored = false;
        if self.table.is_empty() || !self.table.has_changed() {
            return;
        }
        let has_moved_on = self.catch_up();
        let written = self.games.save(&mut self.table.record);
        self.table.unchanged = Some(self.table.record.clone());
        self.table.is_link = false;
        self.mention(written);
        if has_moved_on {
            self.tell(Message::ChangedElsewhere);
            self.settle();
        }
    }

    /// Takes in the stored state of the game in play, and says whether that shows.
    pub(super) fn catch_up(&mut self) -> bool {
        self.games.refresh();
        let stored = self.games.get(&self.table.record.id);
        let Some(stored) = stored.filter(|&stored| self.table.unchanged.as_ref() != Some(stored))
        else {
            return false;
        };
        let stored = stored.clone();
        let mut record = stored.clone();
        if self.table.has_changed() {
            record = self.table.record.clone();
            record.take_in(&stored);
        }
        let shows = record.is_deleted || !record.looks_like(&self.table.record);
        if record.is_deleted {
            self.clear_table();
        } else {
            self.table.follow(record, &self.trusted_programs);
            self.table.unchanged = Some(stored);
        }
        shows
    }

    /// Takes in what other programs have stored.
    pub(super) fn refresh(&mut self) {
        if self.catch_up() {
            // The computer over there is about to move, and a second answer would fork the game.
            self.is_stalled = self.session().due().is_some();
            self.tell(Message::ChangedElsewhere);
        }
        if matches!(self.mode, Mode::Learn | Mode::Puzzles | Mode::Progress) {
            self.summary();
        }
    }

    /// Stores the game, as a program must before it ends, and drops what it had still to do.
    pub fn leave(&mut self) {
        self.store();
        self.is_unstored = true;
        self.effects.retain(|effect| matches!(effect, Effect::Tell(_)));
    }

    /// Moves on to `next`, and keeps the present game.
    pub(super) fn replace_table(&mut self, next: Table, programs: Vec<(Side, Seat)>) {
        self.store();
        let game = self.table.record.id.clone();
        if self.games.get(&game).is_some() && game != next.record.id {
            let is_lasting = self.games.is_lasting(&game);
            // That a result is kept goes without saying.
            if self.table.record.endings.is_empty() || !is_lasting {
                self.tell(Message::Kept { game: game.clone(), is_lasting });
            }
            self.list.last_left = Some(game);
        }
        // Nobody has a move to make in a game that is over.
        for (side, seat) in programs.into_iter().filter(|_| next.is_open()) {
            self.tell(Message::ProgramUnseated(side, seat));
        }
        self.set_table(next);
        self.drafts.left_from = None;
        self.show(Mode::Play);
    }

    /// Puts an empty board in the place of a game that is deleted.
    pub(super) fn clear_table(&mut self) {
        let blank = Tree::blank(self.table.game().board(), seats(self.session()));
        let record = Record::new(self.ids.fresh(), blank);
        let (table, _) = Table::of_record(self.session().clone(), record, &self.trusted_programs);
        self.set_table(table);
    }

    fn set_table(&mut self, table: Table) {
        self.table = table;
        self.is_stalled = false;
        self.file_name = None;
        self.review = None;
    }
}
