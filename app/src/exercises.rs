//! The exercises of each mode.

use connect4_coach::training::{Exercise, Task};

use crate::command::{Mode, Training};
use crate::learning::{ExerciseRun, Learning};

#[derive(Debug, Default)]
pub(crate) struct Exercises {
    pub puzzle: ExerciseRun,
    /// What another puzzle is like, if not a plain one.
    pub last_training: Option<Training>,
    pub learning: Learning,
    /// While there is one, it is on show in place of the review.
    pub retry: Option<Retry>,
}

/// Second tries at a review's mistakes.
#[derive(Debug)]
pub(crate) struct Retry {
    pub mistakes: Vec<Exercise>,
    pub at: usize,
    pub run: ExerciseRun,
}

impl Exercises {
    /// The one that `mode` shows, if it shows one.
    pub(crate) fn of(&self, mode: Mode) -> Option<&ExerciseRun> {
        match &self.retry {
            Some(retry) => Some(&retry.run),
            None if mode == Mode::Learn => self.learning.place.series.map(|_| &self.learning.run),
            None => (mode == Mode::Puzzles).then_some(&self.puzzle),
        }
    }

    pub(crate) fn of_mut(&mut self, mode: Mode) -> &mut ExerciseRun {
        match &mut self.retry {
            Some(retry) => &mut retry.run,
            None if mode == Mode::Learn => &mut self.learning.run,
            None => &mut self.puzzle,
        }
    }

    pub(crate) fn retry(&mut self, mistakes: Vec<Exercise>, at: usize) {
        let run = ExerciseRun { task: Some(beginning(&mistakes[at])), ..ExerciseRun::default() };
        self.retry = Some(Retry { mistakes, at, run });
    }

    pub(crate) fn next_mistake(&mut self) {
        if let Some(retry) = &mut self.retry {
            retry.at += 1;
            retry.run.task = Some(beginning(&retry.mistakes[retry.at]));
        }
    }
}

pub(crate) fn beginning(exercise: &Exercise) -> Task {
    Task::Begin(Box::new(exercise.clone()))
}
