//! Refereeing one game.

use std::time::{Duration, Instant};

use anyhow::Result;
use connect4_core::text::printable;
use connect4_core::{Column, Game, Side};
use connect4_solver::internal::arena::{self, Opening};
use connect4_solver::session::{Forfeit, SavedGame, Seat};
use connect4_solver::{Cancel, Strategy, Verdict};

use super::{Fault, Movers};

/// A game to be played.
pub(super) struct Fixture {
    /// X's and O's places in the list of players.
    pub players: [usize; 2],
    /// The opening, which also says who starts.
    pub game: Game,
    pub seed: u64,
}

pub(super) struct Record {
    pub players: [usize; 2],
    pub game: Game,
    /// How many of its moves came from an opening, and not from the players.
    pub opening: usize,
    /// Why the side to move lost the game, if not over the board.
    pub forfeit: Option<Fault>,
    /// The end of what the program that forfeited had printed on stderr.
    pub stderr: Vec<String>,
    pub slowest: [Duration; 2],
}

impl Record {
    pub(super) fn winner(&self) -> Option<Side> {
        arena::winner(&self.game, self.forfeit.is_some())
    }

    pub(super) fn reason(&self) -> &'static str {
        match self.forfeit {
            Some(Fault::Timeout(_) | Fault::Silent(_)) => "timeout",
            Some(_) => "illegal",
            None if self.winner().is_some() => "line",
            None => "full",
        }
    }

    /// How it ended, in words. `names` are X's and O's.
    pub(super) fn result(&self, names: [&str; 2]) -> String {
        let name = |side: Side| format!("{side} ({})", printable(names[side.index()]));
        match (self.winner(), &self.forfeit) {
            (Some(winner), Some(fault)) => format!("{} forfeits: {fault}", name(winner.opponent())),
            (Some(winner), None) => format!("{} wins", name(winner)),
            (None, _) => "a draw".to_owned(),
        }
    }

    /// The game as a file, whose closing comments give its `result`.
    pub(super) fn saved(&self, seats: [Seat; 2], result: &str) -> SavedGame {
        let side = self.game.board().to_move();
        let forfeit = self.forfeit.as_ref().map(|fault| Forfeit { side, cause: fault.to_string() });
        // A forfeit gives the result itself.
        let mut comment = Vec::from_iter(forfeit.is_none().then(|| format!("Result: {result}")));
        // The label keeps a program's line from passing for one of ours, such as `forfeit: O`.
        comment.extend(self.stderr.iter().map(|line| format!("stderr: {line}")));
        SavedGame::new(self.game.clone(), seats)
            .with_forfeit(forfeit)
            .with_opening(self.opening)
            .with_comment(&comment.join("\n"))
    }

    /// 1 for a win, a half for a draw.
    pub(super) fn share(&self, side: Side) -> f64 {
        arena::share(self.winner(), side)
    }

    pub(super) fn points(&self, side: Side) -> usize {
        match (self.winner(), &self.forfeit) {
            (None, _) => 2,
            (Some(winner), None) => {
                if winner == side {
                    4
                } else {
                    1
                }
            }
            (Some(winner), Some(_)) => usize::from(winner == side),
        }
    }
}

/// Those who watch a game, and the person who may be playing in it.
pub(super) trait Audience {
    fn moved(&mut self, _game: &Game) -> Result<()> {
        Ok(())
    }

    /// A program printed more than its move.
    fn heard(&mut self, _side: Side, _lines: &[String]) {}

    /// A person's legal move; `None` if they have left.
    fn ask_human(&mut self, _game: &Game) -> Result<Option<Column>> {
        Ok(None)
    }
}

impl Audience for () {}

impl Fixture {
    pub(super) fn new(opening: &Opening, players: [usize; 2], first: Side) -> Self {
        Self { players, game: opening.game(first), seed: opening.seed(players, first) }
    }

    /// Plays the game between `seats`, X's and O's. `None` means that it was stopped.
    pub(super) fn play(
        self,
        seats: [&Seat; 2],
        time_limit: Duration,
        cancel: &Cancel,
        movers: &mut Movers,
        audience: &mut impl Audience,
    ) -> Result<Option<Record>> {
        let mut record = Record {
            players: self.players,
            opening: self.game.moves().len(),
            game: self.game,
            forfeit: None,
            stderr: Vec::new(),
            slowest: Default::default(),
        };
        movers.computer.reseed(self.seed);
        while !record.game.board().is_over() && record.forfeit.is_none() && !cancel.is_cancelled() {
            let game = &record.game;
            let started = Instant::now();
            let side = game.board().to_move();
            let (column, time) = match seats[side.index()] {
                Seat::Human => (audience.ask_human(game)?.ok_or(Fault::Stopped), started.elapsed()),
                seat => {
                    let reply =
                        movers.ask(record.players[side.index()], seat, game, time_limit, cancel)?;
                    audience.heard(side, &reply.chatter);
                    if reply.column.is_err() {
                        record.stderr = reply.stderr;
                    }
                    (reply.column, reply.time)
                }
            };
            record.slowest[side.index()] = record.slowest[side.index()].max(time);
            match column {
                Ok(column) => {
                    record.game.play(column)?;
                    audience.moved(&record.game)?;
                }
                Err(Fault::Stopped) => cancel.cancel(),
                Err(fault) => record.forfeit = Some(fault),
            }
        }
        if let Some(side) = Side::BOTH
            .into_iter()
            .find(|side| *seats[side.index()] == Seat::Computer(Strategy::Adaptive))
        {
            let for_opponent = |winner| if winner == side { Verdict::Loss } else { Verdict::Win };
            movers.computer.adaptive().follow(record.winner().map_or(Verdict::Draw, for_opponent));
        }
        Ok((!cancel.is_cancelled()).then_some(record))
    }
}
