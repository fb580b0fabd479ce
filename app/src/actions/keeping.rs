//! The promise that no action loses a game.
//!
//! The game in play is stored after each change, under a new name, and only then is the name that
//! this run last used removed. So two tabs never write over each other, and a crash leaves a whole
//! game. Every way of moving on to another game goes through [`App::replace_table`].

use connect4_core::Side;
use connect4_core::text::quote;
use connect4_solver::session::progress::Shelf;
use connect4_solver::session::{SavedGame, Seat};

use crate::command::{GameKey, Mode};
use crate::effect::Effect;
use crate::message::Message;
use crate::state::{App, id_from};
use crate::store::{Record, Visit};
use crate::table::Table;

impl App {
    /// Stores the game, if it has changed.
    pub fn store(&mut self) {
        self.is_unstored = false;
        let record = self.table.record();
        if self.table.stored.as_ref().is_some_and(|(_, stored)| *stored == record) {
            return;
        }
        let name = self.names.name_in(&self.shelves.games);
        let mut games = self.shelves.games.clone();
        let added = games.add(&name, &record.text());
        if let Some((old, _)) = self.table.stored.replace((name, record))
            && (added.is_ok() || games.is_unwritten(&old))
        {
            // Another tab may have moved on from it and removed it first.
            let _ = games.remove(&old);
        }
        self.mention(added);
    }

    /// Where this window or tab stands, for [`open`](Self::open) to come back to.
    pub fn visit(&self) -> String {
        let visit = Visit {
            name: self.table.stored.as_ref().map(|(name, _)| name.clone()),
            record: self.table.record(),
            mode: self.mode,
            practice: serde_json::to_value(&self.puzzle.practice).unwrap_or_default(),
            learning: self.learning.to_json(),
            set_up: serde_json::to_value(&self.set_up).unwrap_or_default(),
        };
        serde_json::to_string(&visit).expect("a visit is plain data")
    }

    /// Keeps the game for good, as a program that will not come back to its visit must before it ends.
    pub fn leave(&mut self) {
        self.put_away();
        self.is_unstored = true;
        self.effects.retain(|effect| matches!(effect, Effect::Tell(_)));
    }

    /// Stores the game and gives its name, unless nothing would be lost with it.
    fn put_away(&mut self) -> Option<String> {
        let is_spent = self.table.is_empty() || self.is_whole_in_progress();
        if !is_spent {
            // Another tab may have deleted what this one stored.
            self.table.stored.take_if(|(name, _)| self.shelves.games.read(name).is_err());
            self.store();
        }
        let (name, _) = self.table.stored.take()?;
        if is_spent {
            let _ = self.shelves.games.remove(&name);
        }
        (!is_spent).then_some(name)
    }

    /// Moves on to `next`, and keeps the present game.
    pub(super) fn replace_table(&mut self, mut next: Table, programs: Vec<(Side, Seat)>) {
        if let Some(name) = self.put_away() {
            self.tell(Message::Kept(GameKey::Kept(name)));
        }
        for (side, seat) in programs {
            if self.trusted_programs.contains(&seat) {
                next.session.set_seat(side, seat);
            } else {
                self.tell(Message::ProgramUnseated(side, seat));
            }
        }
        self.table = next;
        self.is_stalled = false;
        self.file_name = None;
        self.review = None;
        self.show(Mode::Play);
    }

    /// Whether a result in the progress holds all that the game does, so that it need not be kept twice.
    fn is_whole_in_progress(&self) -> bool {
        if !self.table.game().board().is_over() {
            return false;
        }
        let text = self.session().to_saved().to_string();
        let mut own = self
            .progress
            .summary()
            .games
            .iter()
            .filter(|past| past_id(&past.name) == self.table.id);
        own.any(|past| {
            past.saved.to_string() == text && self.shelves.progress.read(&past.name).is_ok()
        })
    }

    /// Names each stored game that cannot be read. It is left where it is.
    pub fn mention_damaged_games(&mut self) {
        for name in self.shelves.games.sorted_names() {
            let Ok(text) = self.shelves.games.read(&name) else { continue };
            if let Err(cause) = Record::read(&text, "").and_then(|record| record.saved()) {
                let fault = format!("the kept game {} is left out: {cause}", quote(&name));
                self.tell(Message::LeftOut(fault));
            }
        }
    }

    /// Every stored game that can be read, the latest first.
    pub(crate) fn records(&self) -> impl Iterator<Item = (String, Record)> {
        let read = |name: String| Some((name.clone(), self.record_named(&name)?));
        self.shelves.games.sorted_names().into_iter().rev().filter_map(read)
    }

    pub(super) fn record_named(&self, name: &str) -> Option<Record> {
        Record::read(&self.shelves.games.read(name).ok()?, &id_from(name)).ok()
    }

    /// The games that were left, other than the one in play, the latest first.
    pub(crate) fn kept_games(&self) -> impl Iterator<Item = (String, SavedGame)> {
        let own = self.table.stored.as_ref().map(|(name, _)| name);
        self.records().filter(move |(name, _)| Some(name) != own).filter_map(|(name, record)| {
            let saved = record.saved().ok()?;
            (saved.game().board().ply() > 0 || !saved.variations().is_empty())
                .then_some((name, saved))
        })
    }
}

/// The id of the game whose result has this name. Results of earlier releases carry none.
pub(super) fn past_id(name: &str) -> String {
    const TAG_LENGTH: usize = 17;

    let tag = name.rsplit('-').next().filter(|tag| tag.len() == TAG_LENGTH);
    tag.and_then(|tag| tag.get(..TAG_LENGTH - 1)).map_or_else(|| id_from(name), str::to_owned)
}
