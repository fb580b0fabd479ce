//! A game's clock. It runs only for a person, and only while the game is on show.

use std::time::Duration;

use connect4_core::Side;
use serde::{Deserialize, Serialize};

use crate::command::Mode;
use crate::progress::milliseconds;
use crate::session::Seat;
use crate::state::App;

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Each side's time for the whole game.
    allowed: u64,
    /// X's and O's, without the turn that is being timed.
    used: [u64; 2],
}

impl Clock {
    pub(crate) fn new(allowed: Duration) -> Self {
        Self { allowed: allowed.as_millis() as u64, used: [0, 0] }
    }

    pub(crate) fn allowed(self) -> Duration {
        Duration::from_millis(self.allowed)
    }
}

/// The turn that is being timed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimedTurn {
    side: Side,
    since: u64,
}

impl TimedTurn {
    fn length(self) -> u64 {
        milliseconds().saturating_sub(self.since)
    }
}

/// How long the turn on a board has taken so far, so that a reload gives no time back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnSoFar {
    discs: usize,
    length: u64,
}

impl App {
    /// Whose time is running.
    pub fn side_on_the_clock(&self) -> Option<Side> {
        Some(self.current.timed_turn?.side)
    }

    /// `None` for a computer, in a game with no clock, and in one that goes on after its result.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let record = &self.current.record;
        let clock = record.clock.filter(|_| record.game.players[side.index()] == Seat::Human)?;
        if record.is_finished() && self.current.is_open() {
            return None;
        }
        let turn = self.current.timed_turn.filter(|turn| turn.side == side);
        let used = clock.used[side.index()].saturating_add(turn.map_or(0, TimedTurn::length));
        Some(Duration::from_millis(clock.allowed.saturating_sub(used)))
    }

    /// Who has just run out of time.
    pub fn side_out_of_time(&self) -> Option<Side> {
        self.side_on_the_clock().filter(|&side| self.time_left(side) == Some(Duration::ZERO))
    }

    /// Gives each person this much time from now on.
    pub(crate) fn set_clock(&mut self, allowed: Option<Duration>) {
        self.current.record.clock = allowed.map(Clock::new);
        self.current.timed_turn = None;
    }

    pub(crate) fn turn_so_far(&self) -> Option<TurnSoFar> {
        let discs = self.current.game().board().ply();
        Some(TurnSoFar { discs, length: self.current.timed_turn?.length() })
    }

    pub(crate) fn resume_turn(&mut self, TurnSoFar { discs, length }: TurnSoFar) {
        let board = self.current.game().board();
        let since = milliseconds().saturating_sub(length);
        let turn = TimedTurn { side: board.to_move(), since };
        self.current.timed_turn = (board.ply() == discs).then_some(turn);
    }

    /// Ends the turn that was being timed and starts the next, if the turn has changed.
    pub(crate) fn press_clock(&mut self) {
        let board = self.current.game().board();
        let mover = board.to_move();
        // The first move starts the clock, and a result stops it for good.
        let is_running = board.ply() > 0
            && !self.current.record.is_finished()
            && self.is_in(Mode::Play)
            && !self.computers.is_held
            && self.time_left(mover).is_some();
        let side = is_running.then_some(mover);
        if side == self.side_on_the_clock() {
            return;
        }
        if let (Some(turn), Some(clock)) = (self.current.timed_turn, &mut self.current.record.clock)
        {
            let used = &mut clock.used[turn.side.index()];
            *used = used.saturating_add(turn.length());
        }
        self.current.timed_turn = side.map(|side| TimedTurn { side, since: milliseconds() });
    }
}
