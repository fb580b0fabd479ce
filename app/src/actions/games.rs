//! Moving on to another game: a new one, one from outside, or one that is stored.

use std::io::Read;

use connect4_core::format::Options;
use connect4_core::{Game, Side};
use connect4_solver::internal::FileKind;
use connect4_solver::session::progress::Shelf;
use connect4_solver::session::{LoadError, SavedGame, one_reading, read_game};

use super::keeping::past_id;
use crate::command::{GameKey, Mode};
use crate::message::{Message, Refusal};
use crate::set_up::SetUp;
use crate::standing::Unrated;
use crate::state::{App, Deleted};
use crate::store::{self, Record, Store};
use crate::table::Table;

/// Whether every line of `earlier` is the start of one of `later`.
fn holds(later: &SavedGame, earlier: &SavedGame) -> bool {
    let lines = |saved: &SavedGame| [&[saved.game().moves()], saved.variations()].concat();
    let later_lines = lines(later);
    lines(earlier).iter().all(|line| later_lines.iter().any(|other| other.starts_with(line)))
}

impl App {
    pub(super) fn start(&mut self, game: Game) {
        let mut session = self.session().clone();
        session.start(game);
        let table = Table::new(session, self.names.id());
        self.replace_table(table, Vec::new());
    }

    /// Starts from a position that came from outside. No computer moves into it until it is told to.
    pub(super) fn study(&mut self, game: Game) {
        self.start(game);
        self.table.session.pause();
    }

    pub(super) fn load(&mut self, saved: &SavedGame) {
        let mut session = self.session().clone();
        let programs = session.restore(saved);
        let table = Table::new(session, self.names.id());
        self.replace_table(table, Vec::new());
        // A file could name anything, so even a program that was seated before is not started by it.
        for (side, seat) in programs {
            self.tell(Message::ProgramUnseated(side, seat));
        }
        if saved.game().board().is_over() {
            let is_same = |past: &SavedGame| {
                past.game().start() == saved.game().start()
                    && past.game().moves() == saved.game().moves()
                    && Side::BOTH.into_iter().all(|side| past.seat(side) == saved.seat(side))
            };
            let past = self.summary().games.iter().rfind(|past| is_same(&past.saved));
            if let Some(name) = past.map(|past| past.name.clone()) {
                self.take_for_past_game(&name);
            }
        }
    }

    /// Marks the finished game in play as the one whose result is recorded under `name`.
    fn take_for_past_game(&mut self, name: &str) {
        self.table.id = past_id(name);
        self.table.results = vec![self.table.game().board().winner()];
        self.table.unrated = Some(Unrated::HasResult);
    }

    pub(super) fn receive(
        &mut self,
        name: Option<String>,
        bytes: &[u8],
    ) -> Result<Option<Message>, Refusal> {
        if store::is_archive(bytes) {
            return self.import(bytes).map(Some);
        } else if let Ok(saved) = SavedGame::read(bytes) {
            self.load(&saved);
            if name.is_none() {
                self.table.session.pause();
            }
            self.file_name = name;
            return Ok(None);
        }
        let options = Options::new(self.session().board().size()).links_choose_size(true);
        match read_game(bytes, options, |_, _| {}) {
            Ok(game) => {
                self.study(game.ok_or_else(|| Refusal::Failed("it holds no text".to_owned()))?);
                self.file_name = name;
            }
            Err(LoadError::Position(error)) => {
                let text = String::from_utf8_lossy(bytes);
                let board = one_reading(&text, options)
                    .ok_or(Refusal::Unreadable { error, has_lines: text.trim().contains('\n') })?;
                self.set_up = Some(SetUp { is_in_doubt: true, ..SetUp::like(&board) });
            }
            Err(error) => return Err(Refusal::Failed(error.to_string())),
        }
        Ok(None)
    }

    /// All the player's games and progress, as the text of one file.
    pub fn export(&mut self) -> std::io::Result<String> {
        if !self.table.is_empty() {
            self.store();
        }
        store::export(&self.shelves)
    }

    pub const EXPORT_FILE: FileKind = FileKind {
        name: "exported progress",
        includes: |file| {
            let mut head = Vec::new();
            file.take(1024).read_to_end(&mut head).is_ok() && store::is_archive(&head)
        },
    };

    /// Adds a file of exported progress to the player's own.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Message, Refusal> {
        if !store::is_archive(bytes) {
            return Err(Refusal::Failed("this is not a file of exported progress".to_owned()));
        }
        let past =
            self.summary().games.iter().map(|past| (past_id(&past.name), past.saved.clone()));
        let mut known = Vec::from_iter(past);
        known.extend(
            self.records().filter_map(|(_, kept)| Some((kept.id.clone(), kept.saved().ok()?))),
        );
        // An older export has earlier states of games that have gone on since.
        let is_outdated = |record: &Record| {
            let mut same = known.iter().filter(|(id, _)| *id == record.id);
            same.any(|(_, later)| record.saved().is_ok_and(|earlier| holds(later, &earlier)))
        };
        let (added, faults) = store::import(bytes, &self.shelves, is_outdated)?;
        faults.into_iter().for_each(|fault| self.tell(Message::LeftOut(fault)));
        self.summary();
        Ok(Message::Imported(added))
    }

    /// Moves on to the game of `record`, which is stored under `name` if it has one.
    pub(super) fn resume_record(
        &mut self,
        name: Option<String>,
        record: Record,
    ) -> Result<(), LoadError> {
        let (mut table, programs) = Table::of_record(self.session().clone(), &record)?;
        table.stored = name.map(|name| (name, record));
        // What was switched on for another game must not cost this one its rating.
        let board = table.game().board();
        if table.standing().is_ok() && board.ply() > 0 && !board.is_over() {
            self.settings.analysis = false;
            self.shows_threats = false;
        }
        self.replace_table(table, programs);
        Ok(())
    }

    pub(super) fn open_stored(&mut self, key: &GameKey) -> Result<(), Refusal> {
        match key {
            GameKey::Kept(name)
                if self.table.stored.as_ref().is_some_and(|(own, _)| own == name) =>
            {
                self.show(Mode::Play)
            }
            GameKey::Kept(name) => {
                let record = self.record_named(name).ok_or(Refusal::NoSuchGame)?;
                self.resume_record(Some(name.clone()), record)
                    .map_err(|error| Refusal::Failed(error.to_string()))?;
            }
            GameKey::Past(name) => {
                let past = self.summary().games.iter().find(|past| past.name == *name);
                let saved = past.ok_or(Refusal::NoSuchGame)?.saved.clone();
                self.load(&saved);
                self.take_for_past_game(name);
            }
        }
        Ok(())
    }

    fn store_of(&self, key: &GameKey) -> Store {
        match key {
            GameKey::Kept(_) => self.shelves.games.clone(),
            GameKey::Past(_) => self.shelves.progress.clone(),
        }
    }

    pub(super) fn delete(&mut self, key: GameKey) -> Result<(), Refusal> {
        if self.list.doomed.replace(key.clone()).as_ref() != Some(&key) {
            return Ok(());
        }
        self.list.doomed = None;
        let mut store = self.store_of(&key);
        let names = match &key {
            GameKey::Kept(name) => vec![name.clone()],
            GameKey::Past(name) => self.progress.entries_about(name),
        };
        let texts: std::io::Result<Vec<_>> =
            names.iter().map(|name| Ok((name.clone(), store.read(name)?))).collect();
        self.list.deleted.push(Deleted { key, texts: texts.map_err(|_| Refusal::NoSuchGame)? });
        names.iter().try_for_each(|name| store.remove(name))?;
        self.summary();
        Ok(())
    }

    pub(super) fn undelete(&mut self, key: &GameKey) -> Result<(), Refusal> {
        let at = self
            .list
            .deleted
            .iter()
            .position(|deleted| deleted.key == *key)
            .ok_or(Refusal::NoSuchGame)?;
        let mut store = self.store_of(key);
        for (name, text) in self.list.deleted.remove(at).texts {
            if store.read(&name).is_err() {
                let added = store.add(&name, &text);
                self.mention(added);
            }
        }
        self.summary();
        Ok(())
    }
}
