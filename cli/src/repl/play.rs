//! Making moves, taking them back, and letting the computer make its own.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use connect4_core::text::{count, quote};
use connect4_core::{Board, Column};
use connect4_solver::Strategy;
use connect4_solver::review::Review;
use connect4_solver::session::Seat;

use super::Repl;
use crate::output::{on_terminal, say};
use crate::{draw, stats};

/// The least time between two computers' moves, when a person is watching.
const PACE: Duration = Duration::from_millis(600);
/// A program's time for a move. Nothing is at stake here, so it is generous.
const PROGRAM_TIME: Duration = Duration::from_secs(10);

/// The time for finding the mistakes of a game that has just ended.
const QUIET_REVIEW: Duration = Duration::from_secs(1);

pub(super) fn column(text: &str, board: &Board) -> Result<Column> {
    let letter = text.parse().ok().and_then(Column::from_letter);
    letter.or_else(|| Column::from_number(text.parse().ok()?)).ok_or_else(|| {
        let several = text.len() > 2 && text.chars().all(|c| c.is_ascii_digit() || c == ' ');
        let hint = if several { " (`position` takes several moves)" } else { "" };
        anyhow!(
            "{} is not a column: the columns are 1 to {}{hint}",
            quote(text),
            board.size().cols()
        )
    })
}

impl Repl {
    pub(super) fn play(&mut self, text: &str) -> Result<()> {
        let column = column(text, self.game().board())?;
        if self.practice.is_some() {
            return self.answer_puzzle(column);
        }
        let side = self.session.board().to_move();
        match self.session.to_act() {
            None => bail!("the game is over; type `new` or `undo`"),
            Some(Seat::Human) => self.session.play(column)?,
            Some(seat) => bail!(
                "it is {side}'s turn, and {seat} plays {side}; type `go`, or `player {side} human`"
            ),
        };
        self.show_and_carry_on()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        self.ensure_no_puzzle()?;
        let only_computer = self.session.game().can_undo();
        match self.session.undo() {
            0 if only_computer => {
                say!("There is nothing to take back: only the computer has moved.")
            }
            0 => say!("There is nothing to take back."),
            plies => say!("Took back {}.", count(plies, "move")).and_then(|()| self.show()),
        }
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        self.ensure_no_puzzle()?;
        match self.session.redo() {
            0 => say!("There is nothing to redo."),
            plies => {
                say!("Replayed {}.", count(plies, "move"))?;
                if self.session.has_human() { self.show_and_carry_on() } else { self.show() }
            }
        }
    }

    pub(super) fn resume(&mut self, stepping: bool) -> Result<()> {
        self.ensure_no_puzzle()?;
        ensure!(self.session.to_act().is_some(), "the game is over; type `new` or `undo`");
        ensure!(self.computer_acts(), "it is a human's turn; `hint` suggests a move");
        if stepping {
            self.session.step()
        } else {
            self.session.resume()
        }
        self.computer_moves()
    }

    pub(super) fn show_and_carry_on(&mut self) -> Result<()> {
        // The reply to a person's move comes with a board of its own.
        if !(self.session.due().is_some() && self.session.has_human()) {
            self.show()?;
        }
        self.computer_moves()
    }

    pub(super) fn computer_acts(&self) -> bool {
        self.session.to_act().is_some_and(|seat| *seat != Seat::Human)
    }

    fn computer_moves(&mut self) -> Result<()> {
        while self.session.due().is_some() {
            let side = self.session.board().to_move();
            let started = Instant::now();
            let choice = self.choose();
            let paced = on_terminal() && !self.session.has_human();
            while paced && started.elapsed() < PACE && !self.cancel.is_cancelled() {
                std::thread::sleep(Duration::from_millis(10));
            }
            if self.cancel.is_cancelled() {
                return say!("\nStopped. `go` carries on, and `step` makes one move.");
            }
            let (column, remark) = choice.or_else(|error| self.show().and(Err(error)))?;
            self.session.play(column)?;
            say!("{} ({}) plays {column}{remark}", draw::side(side), self.session.seat(side))?;
            self.show()?;
        }
        self.keep_game()
    }

    /// Adds a game that has just ended to the player's progress, with its mistakes.
    fn keep_game(&mut self) -> Result<()> {
        if self.is_recorded && self.session.board().is_over() {
            stats::refresh(&mut self.progress);
        }
        let ratings = self.progress.summary().game_rating.history().len();
        if Self::mention(self.progress.note_game(&mut self.session)) != Some(true) {
            return Ok(());
        }
        let rating = &self.progress.summary().game_rating;
        if self.is_recorded && rating.history().len() > ratings {
            say!("Your rating is now {}.", rating.value())?;
        }
        let Some(past) = self.progress.summary().unreviewed().cloned() else { return Ok(()) };
        let limits = self.limits("", QUIET_REVIEW)?;
        let review = Review::of(past.saved.game(), &mut self.solver, &limits)?;
        Self::mention(self.progress.note_review(&past.name, &past.saved, &review));
        Ok(())
    }

    /// The move of the computer that is to act, and what there is to say about it.
    fn choose(&mut self) -> Result<(Column, &'static str)> {
        let game = self.session.game();
        let side = game.board().to_move();
        let seat = match self.session.seat(side) {
            Seat::Computer(strategy) => Seat::Computer(self.progress.resolve(*strategy)),
            other => other.clone(),
        };
        // A built-in player keeps its own clock.
        let limit = if matches!(seat, Seat::Program(_)) {
            PROGRAM_TIME
        } else {
            Duration::from_secs(u32::MAX.into())
        };
        let reply = self.movers.ask(side.index(), &seat, game, limit, &self.cancel)?;
        let column = reply
            .column
            .map_err(|fault| anyhow!("{seat} gave no move: {fault}; `go` asks again"))?;
        let remark = match reply.is_proved {
            true => ", proved best",
            false if seat == Seat::Computer(Strategy::Perfect) => {
                ", by search: there was no time to prove it"
            }
            false => "",
        };
        Ok((column, remark))
    }
}
