//! Whether a game counts toward the player's rating.

use connect4_core::{Side, Size};
use connect4_solver::{Level, Strategy};

use crate::session::Seat;
use crate::store::{Record, Unrated};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RatingStatus {
    /// It will count when it ends, if nothing more happens.
    Counts,
    Counted,
    Unrated(Unrated),
}

/// A player's Elo on the standard board. `docs/performance.md` says how each was measured.
pub(crate) fn elo(strategy: Strategy) -> Option<u32> {
    strategy.level().map(Level::elo)
}

/// The person's side and the computer that they face, if the players are such a pair.
pub(crate) fn person_and_computer(players: &[Seat; 2]) -> Option<(Side, Strategy)> {
    match players {
        [Seat::Human, Seat::Computer(strategy)] => Some((Side::X, *strategy)),
        [Seat::Computer(strategy), Seat::Human] => Some((Side::O, *strategy)),
        _ => None,
    }
}

impl Record {
    pub(crate) fn rating_status(&self) -> RatingStatus {
        let has_elo = |(_, strategy)| strategy == Strategy::Adaptive || elo(strategy).is_some();
        if self.has_counted() {
            RatingStatus::Counted
        } else if !person_and_computer(&self.game.players).is_some_and(has_elo) {
            RatingStatus::Unrated(Unrated::NoLevel)
        } else if self.game.start.size() != Size::STANDARD {
            RatingStatus::Unrated(Unrated::OtherBoard)
        } else {
            let has_result = self.is_finished().then_some(Unrated::HasResult);
            self.unrated.or(has_result).map_or(RatingStatus::Counts, RatingStatus::Unrated)
        }
    }
}
