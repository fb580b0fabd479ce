//! The game loop.

use std::convert::Infallible;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use connect4_core::{Column, Game, Side};
use connect4_solver::{Choice, Computer, Limits, Strategy};
use serde::{Deserialize, Serialize};

/// Why a player gave no legal move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fault {
    /// What it did, as a clause.
    pub cause: String,
    /// Whether that was to take too long.
    pub is_timeout: bool,
    /// The last lines that a program had printed on stderr, cut short and safe to show.
    pub stderr: Vec<String>,
    /// The end of its output for this move, as it was printed.
    pub output: Output,
}

/// What a program has printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs, reason = "these are the streams' names")]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

/// A player's answer to a position.
#[derive(Debug)]
pub struct Reply {
    /// Its move, or the fault by which it forfeits.
    pub column: Result<Column, Fault>,
    /// How long it took.
    pub time: Duration,
}

impl Reply {
    /// The answer of a player that is not timed: its move, or the cause for which it has none.
    pub fn untimed(column: Result<Column, String>) -> Self {
        let column = column.map_err(|cause| Fault { cause, ..Fault::default() });
        Self { column, time: Duration::ZERO }
    }

    /// A built-in player's answer in an unfinished game.
    pub(crate) fn of_choice(choice: Option<Choice>) -> Self {
        Self::untimed(Ok(choice.expect("an unfinished game has a move").column))
    }
}

/// A game that has ended.
#[derive(Debug, Serialize, Deserialize)]
pub struct Played {
    /// Its moves.
    pub game: Game,
    /// How many of them came from an opening, and not from the players.
    pub opening: usize,
    /// Why the side to move lost, if not over the board.
    pub forfeit: Option<Fault>,
    /// X's and O's longest times for a move.
    pub slowest: [Duration; 2],
}

/// Tells one game from another in eight bytes, so that a long contest need not keep its games.
pub(crate) fn fingerprint(players: [usize; 2], game: &Game) -> u64 {
    // With the letters exchanged, it is still the same game.
    let first = game.board().first();
    let in_turn = [first, first.opponent()].map(|side| players[side.index()]);
    let start = game.start().started_by(Side::X);
    BuildHasherDefault::<DefaultHasher>::new().hash_one((in_turn, start, game.moves()))
}

/// Two players' places, whichever of them is X.
pub(crate) fn pair([x, o]: [usize; 2]) -> [usize; 2] {
    [x.min(o), x.max(o)]
}

impl Played {
    /// Who won, over the board or by a forfeit.
    pub fn winner(&self) -> Option<Side> {
        let board = self.game.board();
        if self.forfeit.is_some() { Some(board.to_move().opponent()) } else { board.winner() }
    }

    /// 1 for a win, and a half for a draw.
    pub fn share(&self, side: Side) -> f64 {
        self.winner().map_or(0.5, |winner| f64::from(winner == side))
    }
}

/// Plays `game` to its end, with each move from `ask`. An error is no player's fault, but the
/// caller's own, such as an interrupt.
pub fn play<E>(game: Game, mut ask: impl FnMut(&Game) -> Result<Reply, E>) -> Result<Played, E> {
    let opening = game.moves().len();
    let mut played = Played { game, opening, forfeit: None, slowest: Default::default() };
    while !played.game.board().is_over() && played.forfeit.is_none() {
        let Reply { column, time } = ask(&played.game)?;
        let slowest = &mut played.slowest[played.game.board().to_move().index()];
        *slowest = time.max(*slowest);
        let illegal = |error| Fault { cause: format!("{error}"), ..Fault::default() };
        played.forfeit = column.and_then(|column| played.game.play(column).map_err(illegal)).err();
    }
    Ok(played)
}

/// Plays `game` to its end between two built-in players, X's and O's. Each move gets new `limits`.
pub fn play_computers(
    game: Game,
    players: [Strategy; 2],
    computer: &mut Computer,
    limits: impl Fn() -> Limits,
) -> Played {
    let Ok(played) = play(game, |game| {
        let player = players[game.board().to_move().index()];
        Ok::<_, Infallible>(Reply::of_choice(computer.choose(player, game.board(), &limits())))
    });
    played
}
