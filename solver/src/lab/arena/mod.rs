//! What the referee and Python share about games between players: openings, ratings and verdicts.

#![allow(missing_docs, reason = "this is only for our own programs, and a name often says it all")]

mod elo;
mod ledger;
mod opening;
mod placement;
mod variety;
mod verdict;

use connect4_core::{Column, Game, Side};
pub use elo::Rating;
pub use ledger::Ledger;
pub use opening::{Opening, OpeningError, Openings, recoloured};
pub use placement::{Placement, Strength};
pub use variety::Variety;
pub use verdict::{Hypotheses, Lead, Sequential};

/// A legal move, or the cause for which the mover forfeits.
pub type Answer = Result<Column, String>;

/// A game that has ended, over the board or by a forfeit of the side to move.
#[derive(Debug)]
pub struct Played {
    pub game: Game,
    pub forfeit: Option<String>,
}

impl Played {
    /// Plays `game` on, with each move from `ask`. An error is the caller's own, such as an interrupt.
    pub fn out<E>(
        mut game: Game,
        mut ask: impl FnMut(&Game) -> Result<Answer, E>,
    ) -> Result<Self, E> {
        while !game.board().is_over() {
            let moved =
                ask(&game)?.and_then(|column| game.play(column).map_err(|error| error.to_string()));
            if let Err(cause) = moved {
                return Ok(Self { game, forfeit: Some(cause) });
            }
        }
        Ok(Self { game, forfeit: None })
    }

    pub fn winner(&self) -> Option<Side> {
        winner(&self.game, self.forfeit.is_some())
    }
}

pub fn winner(game: &Game, is_forfeited: bool) -> Option<Side> {
    if is_forfeited { Some(game.board().to_move().opponent()) } else { game.board().winner() }
}

/// 1 for a win, and a half for a draw.
pub fn share(winner: Option<Side>, side: Side) -> f64 {
    winner.map_or(0.5, |winner| f64::from(u8::from(winner == side)))
}
