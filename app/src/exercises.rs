//! The exercises of each mode.

use connect4_coach::training::{Exercise, Practice, Task};
use connect4_core::Column;
use serde::Deserialize;
use serde_json::Value;

use crate::command::{Mode, Training};
use crate::learning::LearningPlace;

/// An exercise on show, in any mode.
#[derive(Debug, Default)]
pub(crate) struct ExerciseRun {
    /// What is being thought about.
    pub task: Option<Task>,
    pub practice: Option<Practice>,
    /// Why the last task came to nothing.
    pub refusal: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Exercises {
    pub puzzle: ExerciseRun,
    /// What another puzzle is like, if not a plain one.
    pub last_training: Option<Training>,
    pub place: LearningPlace,
    /// The exercise of the series in `place`.
    pub learning: ExerciseRun,
    /// While there is one, it is on show in place of the review.
    pub retry: Option<Retry>,
}

/// A second try at a review's mistake.
#[derive(Debug)]
pub(crate) struct Retry {
    pub run: ExerciseRun,
    /// A move that was made on the review's board, and waits for the exercise to be set.
    pub first_move: Option<Column>,
}

impl Exercises {
    /// What a visit keeps of the mode for learning.
    pub(crate) fn learning_to_json(&self) -> Value {
        serde_json::to_value((&self.place, &self.learning.practice)).unwrap_or_default()
    }

    /// Starts afresh if `json` cannot be read, or names a page that this release does not have.
    pub(crate) fn restore_learning(&mut self, json: &Value) {
        let kept = <(LearningPlace, Option<Practice>)>::deserialize(json).ok();
        let (place, practice) = kept.filter(|(place, _)| place.page.exists()).unwrap_or_default();
        let series = place.series.filter(|series| series.exists() && practice.is_some());
        self.place = LearningPlace { series, ..place };
        self.learning = ExerciseRun { practice, ..ExerciseRun::default() };
    }

    /// The one that `mode` shows, if it shows one.
    pub(crate) fn of(&self, mode: Mode) -> Option<&ExerciseRun> {
        match &self.retry {
            Some(retry) => Some(&retry.run),
            None if mode == Mode::Learn => self.place.series.map(|_| &self.learning),
            None => (mode == Mode::Puzzles).then_some(&self.puzzle),
        }
    }

    pub(crate) fn of_mut(&mut self, mode: Mode) -> &mut ExerciseRun {
        match &mut self.retry {
            Some(retry) => &mut retry.run,
            None if mode == Mode::Learn => &mut self.learning,
            None => &mut self.puzzle,
        }
    }
}

pub(crate) fn beginning(exercise: &Exercise) -> Task {
    Task::Begin(Box::new(exercise.clone()))
}
