//! Asking the solver about the position on show.

use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail, ensure};
use connect4_core::Base;
use connect4_solver::review::Review;
use connect4_solver::{Count, Limits, SolveError, Strategy};

use super::Repl;
use crate::options::seconds;
use crate::output::{joined, say};
use crate::progress::Progress;
use crate::{draw, review};

const THINKING: Duration = Duration::from_secs(5);
const COUNTING: Duration = Duration::from_secs(3);

impl Repl {
    /// Limits that end on Ctrl-C, or after the seconds in `text`, or else after `usual`.
    pub(super) fn limits(&self, text: &str, usual: Duration) -> Result<Limits> {
        let time = if text.is_empty() { usual } else { seconds(text).map_err(Error::msg)? };
        Ok(Limits::none().within(time).cancelled_by(&self.cancel))
    }

    fn why_unfinished(&self, command: &str) -> String {
        if self.cancel.is_cancelled() {
            "Stopped.".to_owned()
        } else {
            format!("Out of time; `{command} 60` thinks for a minute.")
        }
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        if self.puzzling.game().is_some() {
            return self.reveal_puzzle();
        }
        let board = self.session.board();
        let choice = self.computer.choose(Strategy::Perfect, board, &self.limits("", THINKING)?);
        let choice = choice.ok_or_else(|| anyhow!("the game is over; try `review`"))?;
        say!("Hint: {}.", choice.describe(board))
    }

    pub(super) fn solve(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        let board = *self.session.board();
        let limits = Progress::spinner().watch(self.limits(text, THINKING)?);
        let best = self
            .solver
            .solve(&board, &limits)
            .map(|score| (score, self.solver.best_moves(&board, &limits)));
        drop(limits);
        match best {
            Ok((score, Ok(best))) if !best.is_empty() => {
                say!(
                    "{}. Best for {}: column {}.",
                    score.describe(&board),
                    board.to_move(),
                    joined(best, " or ")
                )
            }
            Ok((score, _)) => say!("{}.", score.describe(&board)),
            Err(SolveError::OutOfTime(bounds) | SolveError::Cancelled(bounds)) => {
                let known =
                    bounds.verdict().map_or("The result is not known".to_owned(), |verdict| {
                        verdict.describe(&board)
                    });
                say!(
                    "{} {known} (score {} to {}).",
                    self.why_unfinished("solve"),
                    bounds.lower,
                    bounds.upper
                )
            }
            Err(error) => bail!(error),
        }
    }

    pub(super) fn analyze(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        let game = self.session.game();
        ensure!(!game.board().is_over(), "the game is over; try `review`");
        let analysis = self
            .solver
            .analyze(game.board(), &Progress::spinner().watch(self.limits(text, THINKING)?))?;
        say!("{}\n{}", draw::board(game), draw::analysis(game.board(), &analysis, Base::One))?;
        if analysis.is_complete() { Ok(()) } else { say!("{}", self.why_unfinished("analyze")) }
    }

    pub(super) fn count(&self, text: &str) -> Result<()> {
        let count =
            Count::games(self.game().board(), Count::DEFAULT_CAP, &self.limits(text, COUNTING)?);
        say!("Complete games from here: {count}")
    }

    pub(super) fn review(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        if !self.session.game().can_undo() {
            say!("{}", review::NO_MOVES)?;
            return if self.session.board().is_over() { Ok(()) } else { self.analyze(text) };
        }
        let limits = self.limits(text, THINKING)?;
        let review =
            Review::of(self.session.game(), &mut self.solver, &Progress::spinner().watch(limits))?;
        say!("{}", review::report(&review, Base::One))?;
        if review.moves().iter().all(|played| played.grade().is_some()) {
            Ok(())
        } else {
            say!("{}", self.why_unfinished("review"))
        }
    }
}
