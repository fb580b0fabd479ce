//! An exercise on show, in any mode.

use connect4_solver::training::{Exercise, Practice, Task};

#[derive(Debug, Default)]
pub(crate) struct Exercising {
    /// What is being thought about.
    pub task: Option<Task>,
    pub practice: Option<Practice>,
    /// Why the last task came to nothing.
    pub refusal: Option<String>,
}

/// Second tries at a review's mistakes.
#[derive(Debug)]
pub(crate) struct Retry {
    pub mistakes: Vec<Exercise>,
    pub at: usize,
    pub exercising: Exercising,
}

pub(crate) fn beginning(exercise: &Exercise) -> Task {
    Task::Begin(Box::new(exercise.clone()))
}
