//! Starting a window or a tab where the player left off, or on a link.

use connect4_coach::training::Practice;
use connect4_core::format::{link_query, read_link};
use connect4_core::{Game, Side};
use connect4_solver::{Level, Strategy};
use serde::Deserialize;

use crate::command::Mode;
use crate::exercises::{ExerciseRun, Retry};
use crate::message::{Effect, Message};
use crate::screens::Trail;
use crate::session::Seat;
use crate::set_up::SetUp;
use crate::state::App;
use crate::store::{GameId, GameTree, ModeStates, Record, Unrated, Visit};
use crate::texts::TextStore;

/// A newcomer to the window or the site plays this level.
const FIRST_LEVEL: usize = 3;

impl App {
    /// The query of a link to the game's board on show, with its `?`.
    pub fn address(&self) -> String {
        link_query(self.session().game())
    }

    /// Whether the game in play is a link's, with which nothing has been done.
    pub fn is_on_link(&self) -> bool {
        self.current.is_link
    }

    /// Where this window or tab stands, for [`open`](Self::open) to come back to.
    pub fn visit(&self) -> String {
        let current = &self.current;
        let game = current.record.id.clone();
        let is_stored = self.storage.games.is_lasting(&game) && !current.has_changed();
        let json = |set_up| serde_json::to_value(set_up).unwrap_or_default();
        let retried = self.exercises.retry.as_ref().map(|retry| &retry.run.practice);
        let rest = ModeStates {
            mode: self.mode,
            practice: serde_json::to_value(&self.exercises.puzzle.practice).unwrap_or_default(),
            learning: self.exercises.learning_to_json(),
            set_up: json(&self.editor.on_show),
            set_aside: json(&self.editor.set_aside),
            retry: serde_json::to_value(retried).unwrap_or_default(),
            trail: serde_json::to_value(&self.trail).unwrap_or_default(),
            is_studied: current.is_studied,
            turn: self.turn_so_far(),
        };
        let visit = Visit {
            version: Visit::VERSION,
            game,
            unstored: (!is_stored).then(|| current.record.clone()),
            is_link: current.is_link,
            next: GameTree::blank(current.game().board(), self.session().seats.clone()),
            shown: current.shown(),
            rest,
        };
        serde_json::to_string(&visit).expect("a visit is plain data")
    }

    /// The text of a visit, from what version 1 of the window stored under its three keys.
    pub fn visit_of_version_1(value: impl Fn(&str) -> Option<String>) -> Option<String> {
        let values = serde_json::json!({
            "game": value("game")?,
            "ply": value("ply").unwrap_or_default(),
            "paused": value("paused").unwrap_or_default(),
        });
        Some(serde_json::json!({ "values": values }).to_string())
    }

    /// Carries on from `visit`, or with none from the game that was last played.
    ///
    /// A page that was reached by an `address`, and not by a reload or by Back, gives that too. It then
    /// shows the visit's game, unless the address is a link to another.
    pub fn open(&mut self, visit: Option<&str>, address: Option<&str>) {
        if let Some(level) = Level::new(FIRST_LEVEL) {
            self.seat(Side::O, Seat::Computer(Strategy::Level(level)));
        }
        self.storage.games.refresh();
        let settings = self.settings;
        if let Some(visit) = visit.and_then(|text| self.read_visit(text)) {
            self.come_back(visit);
        } else if let Some(latest) = self.storage.games.latest() {
            self.move_to(latest.clone(), &[]);
        }
        if let Some(address) = address {
            self.show(Mode::Play);
            self.trail = Trail::default();
            match read_link(address) {
                Some(Ok(game)) if link_query(&game) != self.address() => {
                    // The game before was never on show.
                    self.settings = settings;
                    self.withdraw(|message| matches!(message, Message::ProgramUnseated(..)));
                    self.follow_link(game);
                }
                Some(Err(error)) => self.tell(Message::BadLink(error)),
                _ => {}
            }
        }
        self.withdraw(|message| matches!(message, Message::Kept { .. }));
        self.summary();
        self.settle();
    }

    fn withdraw(&mut self, is_unwanted: fn(&Message) -> bool) {
        self.effects.retain(|effect| !matches!(effect, Effect::Tell(told) if is_unwanted(told)));
    }

    fn read_visit(&mut self, text: &str) -> Option<Visit> {
        let cause = match Visit::read(text) {
            Ok(visit) => return Some(visit),
            Err(cause) => cause,
        };
        self.tell(Message::CannotRestore(cause));
        // It is about to be written over, and a later release may be able to read it.
        let name = format!("visit-{}", GameId::of_text(text));
        if self.storage.stores.games.read(&name).is_err() {
            let set_aside = self.storage.stores.games.add(&name, text);
            self.tell_if_unstored(set_aside);
        }
        None
    }

    fn come_back(&mut self, visit: Visit) {
        let Visit { game, unstored, is_link, next, shown, rest, .. } = visit;
        let stored = self.storage.games.get(&game);
        let is_link = is_link && stored.is_none();
        let record = match (stored, unstored) {
            (Some(stored), Some(own)) => Some(stored.merged(&own)),
            (Some(stored), None) => Some(stored.clone()),
            (None, Some(own)) if is_link => Some(Record { id: self.storage.fresh_id(), ..own }),
            // Version 1 gives a game no id.
            (None, Some(own)) if own.unrated == Some(Unrated::Arrived) => {
                Some(self.in_place_of(own))
            }
            (None, own) => own,
        };
        if let Some(record) = record.filter(|record| !record.is_deleted) {
            self.move_to(record, &[]);
            self.current.show(shown.as_ref());
            // Another tab may have played on from it.
            self.current.is_studied = rest.is_studied && self.session().is_paused();
            rest.turn.into_iter().for_each(|turn| self.resume_turn(turn));
        } else {
            self.move_to(Record::new(game, next.clone()), &[]);
        }
        if is_link {
            self.current.take_for_link();
        }
        if !self.current.is_open() {
            let seats = Side::BOTH.into_iter().zip(next.players);
            let built_in = seats.filter(|(_, seat)| !matches!(seat, Seat::Program(_)));
            built_in.for_each(|(side, seat)| self.seat(side, seat));
        }
        self.exercises.puzzle.practice = Practice::deserialize(&rest.practice).ok();
        self.exercises.restore_learning(&rest.learning);
        self.show(rest.mode);
        self.editor.on_show = SetUp::from_json(&rest.set_up);
        self.editor.set_aside = SetUp::from_json(&rest.set_aside);
        self.exercises.retry = Practice::deserialize(&rest.retry).ok().map(|practice| Retry {
            run: ExerciseRun { practice: Some(practice), ..ExerciseRun::default() },
            first_move: None,
        });
        self.trail = Trail::from_json(&rest.trail).unwrap_or_else(|| Trail::to(self.screen()));
    }

    /// A link to the board of a game that is stored is the way back to that game.
    fn follow_link(&mut self, game: Game) {
        let (start, moves) = (game.start(), game.moves());
        let is_its = |record: &&Record| {
            // A link to a game that was set up gives only its board.
            let is_set_up = start.ply() > 0 && record.game.start.ply() > 0;
            record.game.start == *start && record.moves() == moves
                || is_set_up && record.board() == *game.board()
        };
        match self.storage.games.present().filter(is_its).max_by_key(|record| record.time) {
            Some(record) => self.move_to(record.clone(), &[]),
            None => {
                self.study(game);
                self.current.take_for_link();
            }
        }
    }
}
