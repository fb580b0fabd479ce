//! Exercises at the prompt. The game waits while one is on show.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::Column;
use connect4_core::text::quote;
use connect4_solver::session::progress;
use connect4_solver::training::{Practice, Task};

use super::Repl;
use crate::output::say;
use crate::{stats, why};

const PATIENCE: Duration = Duration::from_secs(30);

impl Repl {
    pub(super) fn ensure_no_puzzle(&self) -> Result<()> {
        ensure!(
            self.practice.is_none(),
            "not during a puzzle: play a column, or type `hint` or `back`"
        );
        Ok(())
    }

    /// What the player has to do now, if an exercise is on show.
    pub(super) fn task(&self) -> Option<String> {
        let practice = self.practice.as_ref()?;
        let onward = "Type `puzzle`, `drill` or `recall` for more, or `back` for your game.";
        Some(match practice.task() {
            task if practice.is_solved() => format!("{task} {}. {onward}", self.progress.streak()),
            task if practice.awaits_move() => format!("{task}."),
            task => format!("{task}. {onward}"),
        })
    }

    pub(super) fn puzzle(&mut self, text: &str) -> Result<()> {
        let refusal = || {
            anyhow!(
                "{} is not a number of moves, `rated` or `defend`, as in `puzzle 4`",
                quote(text)
            )
        };
        let task = match text {
            "" => self.last_puzzle.clone(),
            "rated" => Task::Rated(0),
            "defend" => Task::Defence,
            _ => Task::Puzzle(text.parse().map_err(|_| refusal())?),
        };
        stats::refresh(&mut self.progress);
        self.begin(match task {
            Task::Rated(_) => Task::Rated(self.progress.summary().puzzle_rating.value()),
            _ => task.clone(),
        })?;
        self.last_puzzle = task;
        Ok(())
    }

    pub(super) fn recall(&mut self) -> Result<()> {
        stats::refresh(&mut self.progress);
        match self.progress.summary().due(progress::now()).first() {
            Some(&exercise) => self.begin(Task::Begin(Box::new(exercise.clone()))),
            None => {
                say!("Nothing is due. Failed puzzles and mistakes from your games come back here.")
            }
        }
    }

    pub(super) fn begin(&mut self, task: Task) -> Result<()> {
        let practice = self.carry_out(task)?;
        let rating = practice.remark().map(|remark| remark + " ").unwrap_or_default();
        self.practice = Some(practice);
        say!("{rating}`hint` helps in steps, and `back` returns to your game.")?;
        self.show()
    }

    pub(super) fn answer_puzzle(&mut self, column: Column) -> Result<()> {
        let before = *self.game().board();
        let practice = self.advance(|practice| Task::Play(practice, column))?;
        if let Some(why) = practice.why() {
            say!("{}", why::drawn(why))?;
        }
        if *practice.game().board() != before {
            return self.show();
        }
        say!(
            "{}",
            if practice.awaits_move() {
                "Try again.".to_owned()
            } else {
                self.task().unwrap_or_default()
            }
        )
    }

    /// Takes the exercise on show a step further, and says what came of it.
    pub(super) fn advance(&mut self, task: impl FnOnce(Box<Practice>) -> Task) -> Result<Practice> {
        let before = self.practice.clone().context("there is no puzzle")?;
        let after = self.carry_out(task(Box::new(before.clone())))?;
        Self::mention(self.progress.note_practice(Some(&before), &after));
        self.practice = Some(after.clone());
        after.remark().map(|remark| say!("{remark}")).transpose()?;
        Ok(after)
    }

    fn carry_out(&mut self, task: Task) -> Result<Practice> {
        let limits = self.limits("", PATIENCE)?;
        Ok(self.trainer.carry_out(task, &mut self.solver, &limits)?)
    }

    pub(super) fn back(&mut self) -> Result<()> {
        if self.practice.take().is_none() {
            ensure!(
                self.session.is_away(),
                "there is no puzzle or variation to leave; `undo` takes a move back"
            );
            self.session.back_to_game();
        }
        self.show()
    }
}
