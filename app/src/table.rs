//! The game in play: its session, who it is across runs, and whether it counts.

use connect4_core::{Game, Side, Size};
use connect4_solver::Strategy;
use connect4_solver::session::{LoadError, SavedGame, Seat, Session};

use crate::standing::Unrated;
use crate::store::{Record, Shown};

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub session: Session,
    pub id: String,
    /// The first thing that happened in it to keep it from counting.
    pub unrated: Option<Unrated>,
    /// The winners of the endings that have been recorded; `None` is a draw.
    pub results: Vec<Option<Side>>,
    pub is_link: bool,
    /// The name under which it was last stored, and what was.
    pub stored: Option<(String, Record)>,
}

impl Table {
    /// The table for the game that `session` has just moved on to.
    pub(crate) fn new(session: Session, id: String) -> Self {
        let unrated = (session.board().ply() > 0).then_some(Unrated::Arrived);
        Self { session, id, unrated, results: Vec::new(), is_link: false, stored: None }
    }

    /// Moves `session` on to the game of `record`. Also gives the programs that lost their seats.
    pub(crate) fn of_record(
        mut session: Session,
        record: &Record,
    ) -> Result<(Self, Vec<(Side, Seat)>), LoadError> {
        let programs = session.restore(&SavedGame::read(record.game.as_bytes())?);
        session.go_to(record.ply);
        let is_empty = session.whole_line().board().ply() == 0;
        if let Some(Shown { line, ply }) = &record.shown {
            let place = |line| session.line_moves().iter().position(|moves| moves == line);
            let number = line.as_ref().and_then(place).unwrap_or(0);
            session.show_line(number);
            session.browse(*ply);
        }
        if record.is_paused {
            session.pause();
        }
        let unrated = record.unrated.filter(|&cause| !(is_empty && cause == Unrated::Arrived));
        let table = Self {
            session,
            id: record.id.clone(),
            unrated,
            results: record.results.clone(),
            is_link: record.is_link,
            stored: None,
        };
        Ok((table, programs))
    }

    pub(crate) fn record(&self) -> Record {
        let session = &self.session;
        let mut whole = session.clone();
        whole.back_to_game();
        let ply = whole.board().ply();
        whole.go_to(usize::MAX);
        let line = (session.line_number() > 0).then(|| session.whole_line().moves());
        let mut record = Record::of(self.id.clone(), whole.to_saved().to_string());
        record.ply = ply;
        record.shown = session.is_away().then(|| Shown { line, ply: session.board().ply() });
        record.is_paused = session.is_paused();
        record.unrated = self.unrated;
        record.results.clone_from(&self.results);
        record.is_link = self.is_link;
        record
    }

    /// The game as it really stands, whatever is on show.
    pub(crate) fn game(&self) -> &Game {
        self.session.own_game()
    }

    /// Whether there is nothing in it to lose.
    pub(crate) fn is_empty(&self) -> bool {
        self.game().board().ply() == 0 && self.session.line_moves().len() == 1
    }

    /// Notes something that keeps the game from counting, unless its result is settled.
    pub(crate) fn note(&mut self, cause: Unrated) {
        if !self.game().board().is_over() {
            self.unrated.get_or_insert(cause);
        }
    }

    pub(crate) fn standing(&self) -> Result<(), Unrated> {
        let is_level = |side| {
            matches!(
                self.session.seat(side),
                Seat::Computer(Strategy::Level(_) | Strategy::Adaptive)
            )
        };
        if !self.session.has_human() || !Side::BOTH.into_iter().any(is_level) {
            Err(Unrated::NoLevel)
        } else if self.game().board().size() != Size::STANDARD {
            Err(Unrated::OtherBoard)
        } else {
            self.unrated.map_or(Ok(()), Err)
        }
    }
}
