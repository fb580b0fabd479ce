//! Puzzles at the prompt. The game waits while one is on show.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::text::{count, quote};
use connect4_core::{Column, Game, Size};
use connect4_solver::puzzle::{Attempt, Puzzles, Reply, Streak};
use connect4_solver::{Limits, Verdict};

use super::Repl;
use crate::draw;
use crate::output::{joined, say};

pub(super) struct Puzzling {
    source: Puzzles,
    attempt: Option<Attempt>,
    streak: Streak,
    /// The length last asked for.
    win_in: usize,
}

impl Puzzling {
    pub(super) fn new(seed: u64) -> Self {
        Self { source: Puzzles::new(seed), attempt: None, streak: Streak::default(), win_in: 3 }
    }

    pub(super) fn game(&self) -> Option<&Game> {
        self.attempt.as_ref().map(Attempt::game)
    }

    pub(super) fn leave(&mut self) {
        self.attempt = None;
    }

    /// What the player has to do now.
    pub(super) fn task(&self) -> Option<String> {
        let attempt = self.attempt.as_ref()?;
        let board = attempt.game().board();
        Some(match board.is_over() {
            true => format!(
                "Solved! {}. Type `puzzle` for another, or `back` for your game.",
                self.streak
            ),
            false => format!(
                "{} to play and win in {}.",
                draw::side(board.to_move()),
                count(attempt.moves_left(), "move")
            ),
        })
    }
}

impl Repl {
    pub(super) fn ensure_no_puzzle(&self) -> Result<()> {
        ensure!(
            self.puzzling.attempt.is_none(),
            "not during a puzzle: play a column, or type `hint` or `back`"
        );
        Ok(())
    }

    fn puzzle_limits(&self) -> Result<Limits> {
        self.limits("", Duration::from_secs(30))
    }

    pub(super) fn puzzle(&mut self, text: &str) -> Result<()> {
        let win_in = match text {
            "" => self.puzzling.win_in,
            _ => text.parse().map_err(|_| {
                anyhow!("{} is not a number of moves, as in `puzzle 4`", quote(text))
            })?,
        };
        let limits = self.puzzle_limits()?;
        let puzzle =
            self.puzzling.source.next(Size::STANDARD, win_in, &mut self.solver, &limits)?;
        (self.puzzling.attempt, self.puzzling.win_in) = (Some(Attempt::new(puzzle)), win_in);
        say!("Only one column wins. `hint` gives it away, and `back` returns to your game.")?;
        self.show()
    }

    pub(super) fn answer_puzzle(&mut self, column: Column) -> Result<()> {
        let limits = self.puzzle_limits()?;
        let attempt = self.puzzling.attempt.as_mut().context("there is no puzzle")?;
        let board = *attempt.game().board();
        let reply = attempt.play(column, &mut self.solver, &limits)?;
        self.puzzling.streak.record(attempt);
        match reply {
            Reply::Solved => self.show(),
            Reply::Defended(defence) => {
                say!("Right. {} answers {defence}.", draw::side(board.to_move().opponent()))?;
                self.show()
            }
            Reply::Refuted { score, line } => {
                let only = if score.verdict() == Verdict::Loss { "" } else { "only " };
                say!(
                    "No: column {column} {only}{}. Best play: {}. Try again.",
                    score.describe_move(&board),
                    joined(line, " ")
                )
            }
        }
    }

    pub(super) fn reveal_puzzle(&mut self) -> Result<()> {
        let limits = self.puzzle_limits()?;
        let attempt = self.puzzling.attempt.as_mut().context("there is no puzzle")?;
        let column = attempt.reveal(&mut self.solver, &limits)?;
        self.puzzling.streak.record(attempt);
        say!("Hint: play column {column}.")
    }

    pub(super) fn back(&mut self) -> Result<()> {
        self.puzzling
            .attempt
            .take()
            .context("there is no puzzle to leave; `undo` takes a move back")?;
        self.show()
    }
}
