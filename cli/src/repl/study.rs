//! Asking the solver about the position on show.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use connect4_core::{Base, Column, Game};
use connect4_solver::review::Review;
use connect4_solver::training::Task;
use connect4_solver::why::Why;
use connect4_solver::{Count, Estimate, Limits, SolveError, Strategy};

use super::{Repl, play};
use crate::options::seconds;
use crate::output::{joined, say};
use crate::progress::Progress;
use crate::{draw, review, why};

const THINKING: Duration = Duration::from_secs(5);
const GUESSING: Duration = Duration::from_millis(200);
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
        if self.practice.is_some() {
            return self.advance(Task::Hint).map(drop);
        }
        self.session.note_help();
        let board = self.session.board();
        let choice =
            self.movers.computer.choose(Strategy::Perfect, board, &self.limits("", THINKING)?);
        let choice = choice.ok_or_else(|| anyhow!("the game is over; try `review`"))?;
        say!("Hint: {}.", choice.describe(board))
    }

    /// The game to be studied, unless that would give an exercise away.
    fn studied(&mut self) -> Result<Game> {
        match &self.practice {
            Some(practice) if practice.is_solved() || !practice.awaits_move() => {}
            Some(_) => self.ensure_no_puzzle()?,
            None => self.session.note_help(),
        }
        Ok(self.game().clone())
    }

    pub(super) fn why(&mut self, text: &str) -> Result<()> {
        let board = *self.studied()?.board();
        let limits = self.limits("", THINKING)?;
        let found = if text.is_empty() {
            Why::position(&board, &mut self.solver, &limits)
        } else {
            let column = play::column(text, &board)?;
            board.landing(column)?;
            Why::column(&board, column, &mut self.solver, &limits)
        };
        match found {
            Ok(found) => say!("{}", why::drawn(&found.context("the game is over; try `review`")?)),
            Err(error) if error.bounds().is_some() => say!(
                "That is not solved, so there is no reason to give. `solve 60` thinks for longer."
            ),
            Err(error) => bail!(error),
        }
    }

    pub(super) fn solve(&mut self, text: &str) -> Result<()> {
        let board = *self.studied()?.board();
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
        let game = &self.studied()?;
        ensure!(!game.board().is_over(), "the game is over; try `review`");
        let analysis = self
            .solver
            .analyze(game.board(), &Progress::spinner().watch(self.limits(text, THINKING)?))?;
        say!("{}\n{}", draw::board(game), draw::analysis(game.board(), &analysis, Base::One))?;
        if analysis.is_complete() {
            return Ok(());
        }
        let estimates = Estimate::columns(game.board(), &self.limits("", GUESSING)?);
        let is_open = |(column, _): &(Column, Estimate)| {
            analysis.get(*column).is_some_and(|bounds| bounds.verdict().is_none())
        };
        if let Some((column, estimate)) =
            estimates.into_iter().filter(is_open).max_by_key(|&(_, estimate)| estimate)
        {
            say!(
                "A guess, not a proof: column {column} is the most promising of the rest, and {estimate}."
            )?;
        }
        say!("{}", self.why_unfinished("analyze"))
    }

    pub(super) fn count(&self, text: &str) -> Result<()> {
        let count =
            Count::games(self.game().board(), Count::DEFAULT_CAP, &self.limits(text, COUNTING)?);
        say!("Complete games from here: {count}")
    }

    pub(super) fn review(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        self.session.note_help();
        let before_proofs = text.strip_suffix("proofs").map(str::trim);
        let text = before_proofs.unwrap_or(text);
        if !self.session.game().can_undo() {
            say!("{}", review::NO_MOVES)?;
            return if self.session.board().is_over() { Ok(()) } else { self.analyze(text) };
        }
        let limits = self.limits(text, THINKING)?;
        let review =
            Review::of(self.session.game(), &mut self.solver, &Progress::spinner().watch(limits))?;
        say!("{}", review::report(&review, Base::One, before_proofs.is_some()))?;
        if review.moves().iter().all(|played| played.grade().is_some()) {
            Ok(())
        } else {
            say!("{}", self.why_unfinished("review"))
        }
    }
}
