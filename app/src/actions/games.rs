//! Moving on to another game: a new one, one from outside, or one that is stored.

use connect4_core::format::Options;
use connect4_core::{Board, Game, Side};

use crate::clock::Clock;
use crate::command::Mode;
use crate::current_game::{CurrentGame, new_record};
use crate::game_choice::GameChoice;
use crate::learning::Page;
use crate::message::{Refusal, Reply};
use crate::rated::RatingStatus;
use crate::session::{LoadError, SavedGame, Seat, Session, one_reading, read_game};
use crate::set_up::SetUp;
use crate::state::App;
use crate::store::{self, GameId, Record};

impl App {
    pub(super) fn start(&mut self, game: Game) {
        self.start_between(self.session().seats.clone(), game);
    }

    pub(super) fn start_chosen(&mut self, choice: GameChoice) {
        self.settings.last_choice = Some(choice);
        let game = Game::new(Board::new(choice.size, choice.first));
        self.start_between(Side::BOTH.map(|side| choice.seat(side)), game);
        self.current.change(Session::resume);
        self.set_clock(choice.clock);
    }

    pub(super) fn rematch(&mut self) {
        let board = self.session().board();
        let clock = self.current.record.clock;
        self.start(Game::new(Board::new(board.size(), board.first())));
        self.set_clock(clock.map(Clock::allowed));
    }

    pub(super) fn play_from_here(&mut self) -> Result<(), Refusal> {
        let on_show = self.game_on_show();
        let mover = on_show.board().to_move();
        let opponent = self.last_choice().opponent();
        let seats =
            Side::BOTH.map(|side| if side == mover { Seat::Human } else { opponent.clone() });
        if self.is_studying() && !self.session().is_away() {
            Side::BOTH.into_iter().zip(seats).for_each(|(side, seat)| self.seat(side, seat));
            self.current.is_studied = false;
        } else {
            // The moves after the board on show stay with their own game.
            self.start_between(seats, Game::replay(*on_show.start(), &on_show.moves())?);
        }
        self.current.record.has_players = true;
        self.release(Session::resume);
        Ok(())
    }

    fn start_between(&mut self, seats: [Seat; 2], game: Game) {
        let mut session = self.session().clone();
        session.start(game);
        session.seats = seats;
        let current = CurrentGame::new(session, self.storage.fresh_id());
        self.replace_game(current, Vec::new());
        if self.current.record.rating_status() == RatingStatus::Counts {
            self.switch_help_off();
        }
    }

    /// What was switched on for another game must not cost this one its rating.
    fn switch_help_off(&mut self) {
        self.settings.analysis = false;
        self.advice.shows_threats = false;
    }

    /// Starts from a position that came from outside. No computer moves into it until it is told to.
    pub(super) fn study(&mut self, game: Game) {
        let board = *game.board();
        self.start(game);
        self.current.change(Session::pause);
        self.current.is_studied = board.ply() > 0 && !board.is_over();
    }

    pub(super) fn use_set_up(&mut self) -> Result<(), Refusal> {
        let game = self.editor.game()?;
        self.editor.close();
        if self.mode == Mode::Learn && self.exercises.place.page == Page::Openings {
            self.explore(game);
        } else {
            self.study(game);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, saved: &SavedGame) {
        self.store_and_refresh();
        let record = new_record(self.storage.fresh_id(), saved);
        // A file could name anything, so even a program that was seated before is not started by it.
        self.move_to(self.in_place_of(record), &[]);
    }

    /// A copy of a game that is stored leads to that game, and adds its variations.
    pub(super) fn in_place_of(&self, copy: Record) -> Record {
        let Some(mut original) = self.storage.games.original_of(&copy).cloned() else {
            return copy;
        };
        copy.game.variations.iter().for_each(|line| original.game.add(line));
        original
    }

    pub(super) fn receive(&mut self, name: Option<String>, bytes: &[u8]) -> Reply {
        if store::is_export(bytes) {
            return self.import(bytes).map(Some);
        } else if let Ok(saved) = SavedGame::read(bytes) {
            self.load(&saved);
            if name.is_none() {
                self.current.change(Session::pause);
            }
            self.current.file_name = name;
            return Ok(None);
        }
        let options = Options::new(self.session().board().size()).links_choose_size(true);
        match read_game(bytes, options, |_, _| {}) {
            Ok(game) => {
                self.study(game.ok_or_else(|| Refusal::Failed("it holds no text".to_owned()))?);
                self.current.file_name = name;
            }
            Err(LoadError::Position(error)) => {
                let text = String::from_utf8_lossy(bytes);
                let board = one_reading(&text, options)
                    .ok_or(Refusal::Unreadable { error, has_lines: text.trim().contains('\n') })?;
                self.editor.close();
                self.editor.on_show = Some(SetUp { is_in_doubt: true, ..SetUp::like(&board) });
            }
            Err(error) => return Err(Refusal::Failed(error.to_string())),
        }
        Ok(None)
    }

    /// Moves on to the game of `record`, in which only the `trusted` programs get their seats.
    pub(super) fn move_to(&mut self, mut record: Record, trusted: &[Seat]) {
        // Two tabs that open on one empty board must not play one game on it.
        if record.is_empty() {
            record.id = self.storage.fresh_id();
        }
        let (mut current, programs) = self.current.moved_to(record, trusted);
        current.unchanged = self.storage.games.get(&current.record.id).cloned();
        self.replace_game(current, programs);
        if self.is_rated_game_under_way() {
            self.switch_help_off();
        }
    }

    pub(super) fn open_stored(&mut self, game: &GameId) -> Result<(), Refusal> {
        if *game == self.current.record.id {
            self.catch_up();
            self.show(Mode::Play);
            return Ok(());
        }
        self.storage.games.refresh();
        let record = self.storage.games.get(game).filter(|record| !record.is_deleted);
        let trusted = self.computers.trusted_programs.clone();
        self.move_to(record.ok_or(Refusal::NoSuchGame)?.clone(), &trusted);
        Ok(())
    }

    /// The game that the player last moved on from, or else the latest that has no result.
    pub fn last_game(&self) -> Option<GameId> {
        let own = &self.current.record.id;
        let others = || self.storage.games.present().filter(|record| record.id != *own);
        let left = others().find(|record| Some(&record.id) == self.list.last_left.as_ref());
        let latest = || others().max_by_key(|record| (!record.is_finished(), record.time));
        Some(left.or_else(latest)?.id.clone())
    }

    pub(super) fn delete(&mut self, game: GameId) -> Result<(), Refusal> {
        self.set_deleted(&game, true)?;
        if game == self.current.record.id {
            self.clear_game();
        }
        self.list.just_deleted.push(game);
        Ok(())
    }

    pub(super) fn set_deleted(&mut self, game: &GameId, is_deleted: bool) -> Result<(), Refusal> {
        self.store_and_refresh();
        let written = self.storage.games.set_deleted(game, is_deleted);
        self.tell_if_unstored(written.ok_or(Refusal::NoSuchGame)?);
        self.summary();
        Ok(())
    }
}
