//! Who is playing.

use connect4_core::{Side, Voice};
use connect4_solver::{Level, Strategy};

use crate::rated::{RatingStatus, person_and_computer};
use crate::session::Seat;
use crate::state::App;
use crate::words::{capitalised, player_name, rating_change};

#[derive(Debug)]
pub struct PlayerCard {
    pub side: Side,
    pub is_person: bool,
    pub name: String,
    /// Its colour, and its rating if it has one.
    pub detail: String,
    /// What it is doing, if the turn is its own.
    pub turn: Option<&'static str>,
}

impl App {
    /// A person who plays a computer has the near one.
    pub(super) fn cards(&self, voice: Voice) -> [PlayerCard; 2] {
        let near = self.lone_person().unwrap_or(Side::X);
        [near.opponent(), near].map(|side| self.card_of(side, voice))
    }

    /// The side of a person who plays a computer.
    pub(crate) fn lone_person(&self) -> Option<Side> {
        Some(person_and_computer(&self.current.record.game.players)?.0)
    }

    fn card_of(&self, side: Side, voice: Voice) -> PlayerCard {
        let seat = &self.current.record.game.players[side.index()];
        let is_you = self.lone_person() == Some(side);
        let standing = match seat {
            _ if is_you => Some(self.own_standing()),
            Seat::Computer(strategy) => self.progress().resolve(*strategy).level().map(standing_of),
            _ => None,
        };
        let colour = voice.side(side);
        let name = self.name_of(side, voice);
        let detail = match standing {
            Some(standing) => format!("{colour} · {standing}"),
            None if name == colour => String::new(),
            None => colour.to_owned(),
        };
        let is_its_turn = self.current.is_open() && self.current.game().board().to_move() == side;
        let turn = match seat {
            _ if is_you => "Your move",
            Seat::Human => "To move",
            _ if self.is_computer_due() => "Thinking",
            _ => "Paused",
        };
        PlayerCard {
            side,
            is_person: *seat == Seat::Human,
            name,
            detail,
            turn: is_its_turn.then_some(turn),
        }
    }

    /// `You`, `Level 3`, or for one of two people, their colour.
    pub(super) fn name_of(&self, side: Side, voice: Voice) -> String {
        match &self.current.record.game.players[side.index()] {
            _ if self.lone_person() == Some(side) => "You".to_owned(),
            Seat::Human => voice.side(side).to_owned(),
            Seat::Computer(Strategy::Adaptive) if self.current.is_open() => {
                format!("Level {}", self.progress().adaptive.level())
            }
            seat => opponent_name(seat),
        }
    }

    fn own_standing(&self) -> String {
        let record = &self.current.record;
        let change = record.endings.iter().find_map(|ending| self.progress().rating_change(ending));
        match (record.rating_status(), change) {
            (RatingStatus::Counted, Some(change)) if !self.current.is_open() => {
                format!("Rating {}", rating_change(change))
            }
            (RatingStatus::Counts, _) if !self.has_help_on() => {
                format!("Rating {}", self.progress().game_rating.value())
            }
            _ => "Game not rated".to_owned(),
        }
    }
}

/// A player that has a place on the ladder goes by that.
pub(super) fn opponent_name(seat: &Seat) -> String {
    match seat {
        Seat::Computer(strategy) if let Some(level) = strategy.level() => format!("Level {level}"),
        _ => capitalised(player_name(seat)),
    }
}

fn standing_of(level: Level) -> String {
    let name = level.name().map(|name| format!("{} · ", capitalised(name)));
    format!("{}Rating {}", name.unwrap_or_default(), level.elo())
}
