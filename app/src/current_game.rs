//! The game in play: its record, and the session in which it is played and looked at.
//!
//! The record follows the session only through [`CurrentGame::change`], so that looking cannot change it.

use connect4_core::{Game, Side};

use crate::clock::TimedTurn;
use crate::rated::RatingStatus;
use crate::session::{Forfeited, SavedGame, Seat, Session};
use crate::store::{GameId, GameTree, Record, Shown, Unrated};

/// Up to this many discs, the seats can be changed in a game that counts.
const SEATING_PLIES: usize = 1;

#[derive(Clone, Debug)]
pub(crate) struct CurrentGame {
    session: Session,
    pub record: Record,
    /// The record as it was last read or stored.
    pub unchanged: Option<Record>,
    /// Whether it is a link's, and has not been stored.
    pub is_link: bool,
    /// The file that it came from or went to.
    pub file_name: Option<String>,
    /// Whether it is a position from outside, which shows its scores and is not yet played.
    pub is_studied: bool,
    pub timed_turn: Option<TimedTurn>,
}

/// The record of a game that is new here.
pub(crate) fn new_record(id: GameId, saved: &SavedGame) -> Record {
    let mut record = Record::new(id, GameTree::of(saved));
    let moves = record.game.line.clone();
    record.forfeit = saved.forfeit.clone().map(|forfeit| Forfeited { moves, forfeit });
    record.unrated = (!record.is_empty()).then_some(Unrated::Arrived);
    record
}

impl CurrentGame {
    /// The game that `session` has just moved on to.
    pub(crate) fn new(session: Session, id: GameId) -> Self {
        let mut record = new_record(id, &session.to_saved());
        record.has_players = record.game.line.is_empty();
        Self::of(session, record)
    }

    fn of(session: Session, record: Record) -> Self {
        Self {
            session,
            record,
            unchanged: None,
            is_link: false,
            file_name: None,
            is_studied: false,
            timed_turn: None,
        }
    }

    /// What follows this when the player moves on to the game of `record`. Also gives the programs that
    /// lost their seats, which are all but the `trusted`.
    pub(crate) fn moved_to(&self, record: Record, trusted: &[Seat]) -> (Self, Vec<(Side, Seat)>) {
        let mut session = self.session.clone();
        let mut programs = session.restore(&record.game.saved());
        for (side, seat) in programs.extract_if(.., |(_, seat)| trusted.contains(seat)) {
            session.set_seat(side, seat);
        }
        session.go_to(record.game.start.ply() + record.played);
        session.forfeit.clone_from(&record.forfeit);
        if record.is_paused {
            session.pause();
        }
        (Self::of(session, record), programs)
    }

    /// Goes on with another state of its game, and shows the same board if that is not the game's own.
    pub(crate) fn follow(&mut self, record: Record, trusted: &[Seat]) {
        if !record.looks_like(&self.record) {
            let shown = self.shown();
            self.session = self.moved_to(record.clone(), trusted).0.session;
            self.show(shown.as_ref());
            self.timed_turn = None;
        }
        self.session.forfeit.clone_from(&record.forfeit);
        self.record = record;
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// The session, for something that leaves the game as it is.
    pub(crate) fn look(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Does something to the game, and has its record follow.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let outcome = change(&mut self.session);
        self.record.game.line = self.session.own_line();
        self.record.game.variations.clone_from(&self.session.variations);
        self.record.played = self.game().moves().len();
        self.record.is_paused = self.session.is_paused();
        self.record.forfeit.clone_from(&self.session.forfeit);
        let Record { game, deleted_lines, .. } = &mut self.record;
        deleted_lines.retain(|line| !game.has(line));
        outcome
    }

    /// Makes those who now have the seats the game's players.
    pub(crate) fn name_players(&mut self) {
        self.record.game.players = self.session.seats.clone();
    }

    /// Has it stored only once something is done with it, since its link leads back to it.
    pub(crate) fn take_for_link(&mut self) {
        self.unchanged = Some(self.record.clone());
        self.is_link = true;
    }

    pub(crate) fn needs_storing(&self) -> bool {
        !self.record.is_empty() && self.has_changed()
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.unchanged.as_ref() != Some(&self.record)
    }

    /// The game as it really stands, whatever is on show.
    pub(crate) fn game(&self) -> &Game {
        self.session.own_game()
    }

    /// Whether moves can still be made in the game itself.
    pub(crate) fn is_open(&self) -> bool {
        !self.game().board().is_over() && self.record.forfeit().is_none()
    }

    pub(crate) fn shown(&self) -> Option<Shown> {
        let session = &self.session;
        let line = (session.line_number() > 0).then(|| session.whole_line().moves());
        session.is_away().then(|| Shown { line, ply: session.board().ply() })
    }

    pub(crate) fn show(&mut self, shown: Option<&Shown>) {
        let Some(Shown { line, ply }) = shown else { return };
        let lines = self.session.line_moves();
        let number = lines.iter().position(|moves| Some(moves) == line.as_ref());
        self.session.show_line(number.unwrap_or(0));
        self.session.browse(*ply);
    }

    /// Notes something that keeps the game from counting, unless it has had its result.
    pub(crate) fn note(&mut self, cause: Unrated) {
        if self.record.endings.is_empty() {
            self.record.unrated.get_or_insert(cause);
        }
    }

    /// Notes a look at what the coach knows. That leaves a game as it is, unless it could still count.
    pub(crate) fn note_help(&mut self, cause: Unrated) {
        if self.record.rating_status() == RatingStatus::Counts || self.is_being_seated() {
            self.note(cause);
        }
    }

    /// Whether the seats can still be changed without keeping the game from counting.
    pub(crate) fn is_being_seated(&self) -> bool {
        self.game().board().ply() <= SEATING_PLIES
    }
}
