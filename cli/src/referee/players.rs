//! Getting a move from any seat but a person's: for the referee, the REPL and grading alike.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use connect4_app::session::Seat;
use connect4_core::text::printable;
use connect4_solver::{Computer, Limits};

use super::answer::{Answer, Fault, Turn};
use super::kept::KeptProgram;
use super::launch::ProgramCommand;
use super::program;

/// The share of the time limit that a built-in player uses.
const THINKING_SHARE: f64 = 0.7;

/// One thread's computer, and the programs that it keeps running.
pub(crate) struct Players {
    pub computer: Computer,
    /// The extra time that a kept program gets for its first answer.
    start_up: Duration,
    /// By player and command: two seats with the same command get a process each.
    kept: HashMap<(usize, String), KeptProgram>,
}

impl Players {
    pub(crate) fn new(computer: Computer, start_up: Duration) -> Self {
        Self { computer, start_up, kept: HashMap::new() }
    }

    /// The move of `seat`, which is player number `player`. An error is the referee's own.
    pub(crate) fn ask(&mut self, player: usize, seat: &Seat, turn: Turn<'_>) -> Result<Answer> {
        let board = turn.game.board();
        let text = match seat {
            Seat::Human => bail!("it is a human's turn"),
            Seat::Program(text) => text,
            Seat::Computer(strategy) => {
                self.computer.prepare(*strategy, board.size())?;
                let started = Instant::now();
                let limits = Limits::none().within(turn.limit.mul_f64(THINKING_SHARE));
                let choice =
                    self.computer.choose(*strategy, board, &limits.cancelled_by(turn.cancel));
                let column = choice.map(|choice| choice.column).ok_or(Fault::Stopped);
                let is_proved = choice.is_some_and(|choice| choice.proved.is_some());
                return Ok(Answer { is_proved, ..Answer::bare(column, started.elapsed()) });
            }
        };
        self.ask_program(player, text, &ProgramCommand::parse(text)?, turn)
    }

    /// The same for the program that `command` starts. `text` is what the user calls it.
    pub(crate) fn ask_program(
        &mut self,
        player: usize,
        text: &str,
        command: &ProgramCommand,
        turn: Turn<'_>,
    ) -> Result<Answer> {
        let cannot_run = || format!("cannot run {}", printable(text));
        if !command.is_kept {
            return program::ask(command, turn).with_context(cannot_run);
        }
        let size = turn.game.board().size();
        let key = (player, text.to_owned());
        let kept = match self.kept.remove(&key).filter(|kept| kept.size == size) {
            Some(kept) => kept,
            None => match KeptProgram::start(command, size).with_context(cannot_run)? {
                Ok(kept) => kept,
                Err(fault) => return Ok(Answer::bare(Err(fault), Duration::ZERO)),
            },
        };
        let (answer, kept) = kept.ask(turn, self.start_up);
        self.kept.extend(kept.map(|kept| (key, kept)));
        Ok(answer)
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
