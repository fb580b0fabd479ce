//! A trainer with its solver.

use connect4_coach::training::{Practice, Task, Trainer};
use connect4_core::Column;
use connect4_solver::{Limits, Solver};

pub struct Gym(Trainer, Solver);

impl Gym {
    pub fn new(seed: u64) -> Self {
        Self(Trainer::new(seed), Solver::default())
    }

    pub fn run(&mut self, task: Task) -> Practice {
        self.0.carry_out(task, &mut self.1, &Limits::none()).expect("a practice")
    }

    pub fn play(&mut self, practice: &Practice, column: Column) -> Practice {
        self.run(Task::Play(Box::new(practice.clone()), column))
    }

    pub fn scores(&mut self, practice: &Practice) -> Vec<(i32, Column)> {
        let analysis = self.1.analyze(practice.game().board(), &Limits::none()).expect("scores");
        let mut scores: Vec<_> =
            analysis.columns().map(|(column, bounds)| (bounds.lower.value(), column)).collect();
        scores.sort();
        scores
    }

    pub fn play_best(&mut self, practice: &Practice) -> Practice {
        let (_, best) = self.scores(practice).pop().expect("a move");
        self.play(practice, best)
    }
}
