//! Moving on to another game: a new one, one from outside, or one that is stored.

use connect4_core::Game;
use connect4_core::format::Options;
use connect4_solver::session::{LoadError, SavedGame, Seat, Session, one_reading, read_game};

use crate::command::Mode;
use crate::message::{Message, Refusal};
use crate::set_up::SetUp;
use crate::standing::Standing;
use crate::state::App;
use crate::store::{self, GameId, Record};
use crate::table::{Table, new_record};

impl App {
    pub(super) fn start(&mut self, game: Game) {
        let mut session = self.session().clone();
        session.start(game);
        let table = Table::new(session, self.ids.fresh());
        self.replace_table(table, Vec::new());
        if self.table.standing() == Standing::Counts {
            self.switch_help_off();
        }
    }

    /// What was switched on for another game must not cost this one its rating.
    fn switch_help_off(&mut self) {
        self.settings.analysis = false;
        self.shows_threats = false;
    }

    /// Starts from a position that came from outside. No computer moves into it until it is told to.
    pub(super) fn study(&mut self, game: Game) {
        self.start(game);
        self.table.change(Session::pause);
    }

    pub(super) fn load(&mut self, saved: &SavedGame) {
        self.store();
        self.games.refresh();
        let record = new_record(self.ids.fresh(), saved);
        // A file could name anything, so even a program that was seated before is not started by it.
        self.move_to(self.in_place_of(record), &[]);
    }

    /// A copy of a game that is stored leads to that game, and adds its variations.
    pub(super) fn in_place_of(&self, copy: Record) -> Record {
        let Some(mut original) = self.games.original_of(&copy).cloned() else { return copy };
        copy.game.variations.iter().for_each(|line| original.game.add(line));
        original
    }

    pub(super) fn receive(
        &mut self,
        name: Option<String>,
        bytes: &[u8],
    ) -> Result<Option<Message>, Refusal> {
        if store::is_export(bytes) {
            return self.import(bytes).map(Some);
        } else if let Ok(saved) = SavedGame::read(bytes) {
            self.load(&saved);
            if name.is_none() {
                self.table.change(Session::pause);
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
                self.end_set_up();
                self.set_up = Some(SetUp { is_in_doubt: true, ..SetUp::like(&board) });
            }
            Err(error) => return Err(Refusal::Failed(error.to_string())),
        }
        Ok(None)
    }

    /// Moves on to the game of `record`, in which only the `trusted` programs get their seats.
    pub(super) fn move_to(&mut self, mut record: Record, trusted: &[Seat]) {
        // Two tabs that open on one empty board must not play one game on it.
        if record.is_empty() {
            record.id = self.ids.fresh();
        }
        let (mut table, programs) = Table::of_record(self.session().clone(), record, trusted);
        table.unchanged = self.games.get(&table.record.id).cloned();
        self.replace_table(table, programs);
        if self.table.is_rated_and_under_way() {
            self.switch_help_off();
        }
    }

    pub(super) fn open_stored(&mut self, game: &GameId) -> Result<(), Refusal> {
        if *game == self.table.record.id {
            self.catch_up();
            self.show(Mode::Play);
            return Ok(());
        }
        self.games.refresh();
        let record = self.games.get(game).filter(|record| !record.is_deleted);
        self.move_to(record.ok_or(Refusal::NoSuchGame)?.clone(), &self.trusted_programs.clone());
        Ok(())
    }

    /// The game that the player last moved on from, or else the latest that has no result.
    pub fn last_game(&self) -> Option<GameId> {
        let others = || self.games.present().filter(|record| record.id != self.table.record.id);
        let left = others().find(|record| Some(&record.id) == self.list.last_left.as_ref());
        let latest = || others().max_by_key(|record| (!record.is_finished(), record.time));
        Some(left.or_else(latest)?.id.clone())
    }

    pub(super) fn delete(&mut self, game: GameId) -> Result<(), Refusal> {
        if self.list.doomed.replace(game.clone()).as_ref() != Some(&game) {
            return Ok(());
        }
        self.list.doomed = None;
        self.set_deleted(&game, true)?;
        if game == self.table.record.id {
            self.clear_table();
        }
        self.list.just_deleted.push(game);
        Ok(())
    }

    pub(super) fn set_deleted(&mut self, game: &GameId, is_deleted: bool) -> Result<(), Refusal> {
        self.store();
        self.games.refresh();
        let written = self.games.set_deleted(game, is_deleted).ok_or(Refusal::NoSuchGame)?;
        self.mention(written);
        self.summary();
        Ok(())
    }
}
