//! Getting a move from any seat but a person's: for the referee, the REPL and grading alike.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use connect4_app::session::Seat;
use connect4_core::Game;
use connect4_core::text::printable;
use connect4_solver::{Cancel, Computer, Limits};

use super::answer::{Answer, Fault};
use super::kept::KeptProgram;
use super::launch::ProgramCommand;
use super::program;

/// The share of the time limit that a built-in player uses.
const THINKING_SHARE: f64 = 0.7;
/// What a kept program gets for starting up, unless the user says otherwise.
const START_UP: Duration = Duration::from_secs(30);

/// One thread's computer, and the programs that it keeps running.
pub(crate) struct Players {
    pub computer: Computer,
    start_up: Duration,
    /// By player and command: two seats with the same command get a process each.
    kept: HashMap<(usize, String), KeptProgram>,
}

impl Players {
    pub(crate) fn new(computer: Computer) -> Self {
        Self { computer, start_up: START_UP, kept: HashMap::new() }
    }

    pub(crate) fn with_start_up(self, start_up: Duration) -> Self {
        Self { start_up, ..self }
    }

    /// The move of `seat`, which is player number `player`. An error is the referee's own.
    pub(crate) fn ask(
        &mut self,
        player: usize,
        seat: &Seat,
        game: &Game,
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<Answer> {
        let text = match seat {
            Seat::Human => bail!("it is a human's turn"),
            Seat::Program(text) => text,
            Seat::Computer(strategy) => {
                let started = Instant::now();
                let limits =
                    Limits::none().within(limit.mul_f64(THINKING_SHARE)).cancelled_by(cancel);
                let choice = self.computer.choose(*strategy, game.board(), &limits);
                let reply = Answer::bare(
                    choice.map(|choice| choice.column).ok_or(Fault::Stopped),
                    started.elapsed(),
                );
                return Ok(Answer {
                    is_proved: choice.is_some_and(|choice| choice.proved.is_some()),
                    ..reply
                });
            }
        };
        let command = ProgramCommand::parse(text)?;
        let cannot_run = || format!("cannot run {}", printable(text));
        if !command.is_kept {
            return program::run(&command, game, limit, cancel).with_context(cannot_run);
        }
        let key = (player, text.clone());
        let size = game.board().size();
        let started = match self.kept.remove(&key).filter(|kept| kept.size == size) {
            Some(kept) => Ok(kept),
            None => KeptProgram::start(&command, size).with_context(cannot_run)?,
        };
        let kept = match started {
            Ok(kept) => kept,
            Err(fault) => return Ok(Answer::bare(Err(fault), Duration::ZERO)),
        };
        let (reply, kept) = kept.ask(game, limit, self.start_up, cancel);
        self.kept.extend(kept.map(|kept| (key, kept)));
        Ok(reply)
    }

    /// Ends the kept programs, and gives the command and the fault of each that had more to say.
    pub(crate) fn dismiss_checked(&mut self) -> Vec<(String, Fault)> {
        let stray = |((_, command), kept): (_, KeptProgram)| Some((command, kept.stray_line()?));
        self.kept.drain().filter_map(stray).collect()
    }

    /// Ends the kept programs.
    pub(crate) fn dismiss(&mut self) {
        self.kept.clear();
    }
}
