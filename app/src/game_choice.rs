//! What is chosen for a new game.

use std::time::Duration;

use connect4_core::{Side, Size};
use connect4_solver::Strategy;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::session::Seat;
use crate::state::App;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameChoice {
    /// The computers that play X and O. `None` is a person.
    pub computers: [Option<Strategy>; 2],
    pub first: Side,
    pub size: Size,
    /// Each person's time for the whole game.
    pub clock: Option<Duration>,
}

impl GameChoice {
    pub fn seat(&self, side: Side) -> Seat {
        self.computers[side.index()].map_or(Seat::Human, Seat::Computer)
    }

    /// Whom a person faces, unless it is another person.
    pub(crate) fn opponent(&self) -> Seat {
        let [x, o] = self.computers;
        o.or(x).map_or(Seat::Human, Seat::Computer)
    }
}

impl App {
    /// What was last chosen, or until there has been a choice, the game in play.
    pub fn last_choice(&self) -> GameChoice {
        let board = self.session().board();
        let computer = |side| match self.session().seat(side) {
            Seat::Computer(strategy) => Some(*strategy),
            Seat::Human | Seat::Program(_) => None,
        };
        self.settings.last_choice.unwrap_or(GameChoice {
            computers: Side::BOTH.map(computer),
            first: board.first(),
            size: board.size(),
            clock: self.current.record.clock.map(Clock::allowed),
        })
    }
}
