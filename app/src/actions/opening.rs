//! Starting a window or a tab where the player left off, or on a link.

use connect4_core::format::{link_query, read_link};
use connect4_core::{Game, Side};
use connect4_solver::session::progress::Shelf;
use connect4_solver::session::{Seat, Session};
use connect4_solver::{Level, Strategy};

use crate::effect::Effect;
use crate::learning::Learning;
use crate::message::Message;
use crate::set_up::SetUp;
use crate::state::{App, id_from};
use crate::store::{Record, Visit};
use crate::table::Table;

/// A newcomer plays this level, so that their first game counts.
const FIRST_LEVEL: usize = 3;

/// The link of the board that a stored game had on show.
fn address_of(record: &Record) -> Option<String> {
    let (table, _) = Table::of_record(Session::default(), record).ok()?;
    Some(link_query(table.session.game()))
}

impl App {
    /// The query of a link to the game's board on show, with its `?`.
    pub fn address(&self) -> String {
        link_query(self.session().game())
    }

    /// Carries on from `visit`, the text that this window or tab last stored, or from the latest game.
    /// A page also gives its `address`; one that is not the visit's own is a link.
    pub fn open(&mut self, visit: Option<&str>, address: Option<&str>) {
        if let Some(level) = Level::new(FIRST_LEVEL) {
            self.table.session.set_seat(Side::O, Seat::Computer(Strategy::Level(level)));
        }
        let visit = visit.and_then(|text| self.read_visit(text));
        let is_own = |visit: &Visit| {
            address.is_none_or(|address| address_of(&visit.record).as_deref() == Some(address))
        };
        match visit {
            Some(visit) if is_own(&visit) => self.come_back(visit),
            _ => {
                // A game that could not be stored has only its visit to hold it.
                let unstored = visit.filter(|visit| {
                    !self.records().any(|(_, record)| record.id == visit.record.id)
                });
                let latest = self.records().find(|(_, record)| !record.is_link);
                if let Some((name, record)) = latest {
                    self.carry_on_with(Some(name), record);
                } else if let Some(visit) = unstored {
                    self.carry_on_with(None, visit.record);
                }
                match address.and_then(read_link) {
                    Some(Ok(game)) => self.follow_link(game),
                    Some(Err(error)) => self.tell(Message::BadLink(error)),
                    None => {}
                }
            }
        }
        self.settle();
    }

    /// The text of a visit, from what version 1 of the window stored under its three keys.
    pub fn visit_of_version_1(value: impl Fn(&str) -> Option<String>) -> Option<String> {
        Some(Record::of_version_1(&value, &id_from(value("game")))?.text())
    }

    fn read_visit(&mut self, text: &str) -> Option<Visit> {
        // Version 1 of a visit is the game alone.
        let game_alone = |_| {
            Record::read(text, &id_from(text)).map(|record| Visit {
                name: None,
                record,
                mode: Default::default(),
                practice: Default::default(),
                learning: Default::default(),
                set_up: Default::default(),
            })
        };
        serde_json::from_str(text)
            .or_else(game_alone)
            .map_err(|cause| self.tell(Message::CannotRestore(cause)))
            .ok()
    }

    fn come_back(&mut self, visit: Visit) {
        // The stored game is the later one if the run ended suddenly, or another tab has played on.
        let own =
            visit.name.as_ref().and_then(|name| Some((name.clone(), self.record_named(name)?)));
        let is_same = |record: &Record| {
            record.id == visit.record.id || visit.name.is_none() && record.game == visit.record.game
        };
        let stored = own.or_else(|| self.records().find(|(_, record)| is_same(record)));
        self.puzzle.practice = visit.practice();
        self.learning = Learning::from_json(&visit.learning).unwrap_or_default();
        match stored {
            // Names sort by time. An earlier one means that the visit's own could not be stored.
            Some((name, record)) if visit.name.as_ref().is_none_or(|own| name >= *own) => {
                self.carry_on_with(Some(name), record)
            }
            _ => self.carry_on_with(None, visit.record),
        }
        self.show(visit.mode);
        self.set_up = SetUp::from_json(&visit.set_up);
    }

    fn carry_on_with(&mut self, name: Option<String>, record: Record) {
        let unstored_text = name.is_none().then(|| record.text());
        if let Err(error) = self.resume_record(name, record) {
            self.tell(Message::CannotRestore(error.to_string()));
            // A later release may be able to read it.
            let name = self.names.name_in(&self.shelves.games);
            let set_aside =
                unstored_text.map_or(Ok(()), |text| self.shelves.games.add(&name, &text));
            self.mention(set_aside);
        }
    }

    /// A link to the board of a game that is kept is the way back to that game.
    fn follow_link(&mut self, game: Game) {
        let address = link_query(&game);
        if self.address() == address {
            return;
        }
        let kept = self.records().find(|(_, record)| address_of(record).as_ref() == Some(&address));
        if let Some((name, record)) = kept {
            self.carry_on_with(Some(name), record);
        } else {
            self.study(game);
            self.table.is_link = true;
        }
        // The game before was never on show.
        self.effects.retain(|effect| !matches!(effect, Effect::Tell(Message::Kept(_))));
    }
}
