//! Exercises: rated puzzles, defences, the opening drill, and one's own mistakes.
//!
//! A front end keeps a [`Practice`], and has a [`Trainer`] carry out each [`Task`] that changes it.
//!
//! ```
//! use connect4_core::Column;
//! use connect4_coach::training::{Task, Trainer};
//! use connect4_solver::{Limits, Solver};
//!
//! let mut trainer = Trainer::new(1);
//! let mut solver = Solver::default();
//! let drill = trainer.carry_out(Task::Drill, &mut solver, &Limits::none())?;
//! let edge = Column::from_number(1).unwrap();
//! let drill = trainer.carry_out(Task::Play(Box::new(drill), edge), &mut solver, &Limits::none())?;
//! assert!(drill.why().is_some() && !drill.awaits_move());
//! # Ok::<(), connect4_coach::puzzle::PuzzleError>(())
//! ```

mod exercise;
mod judging;
mod opponent;
mod practice;

use connect4_core::{Column, Game, Size};
use connect4_solver::{Limits, Solver};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::oracle::Oracle;
use crate::puzzle::{Puzzles, Result};
use opponent::Opponent;
use practice::Feedback;

pub use exercise::{Exercise, Kind};
pub use practice::Practice;

/// The puzzles that are made, to choose the one nearest to a player's rating.
const CANDIDATES: usize = 3;
/// About what a win in two is rated, and how many points each further move adds.
const SHORTEST_RATING: u32 = 800;
const RATING_PER_MOVE: u32 = 170;

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// A new win in this many moves.
    Puzzle(usize),
    /// A new win or defence for a player of this rating.
    Rated(u32),
    /// A new defence.
    Defence,
    /// The opening drill, from the start.
    Drill,
    /// An exercise that is already made.
    Begin(Box<Exercise>),
    /// A move in this practice.
    Play(Box<Practice>, Column),
    /// Its next hint: the idea, then the cells, then the move.
    Hint(Box<Practice>),
    /// The same, toward this one of the right moves.
    HintToward(Box<Practice>, Column),
    /// A card that is new, with its answer shown.
    Teach(Box<Exercise>),
    /// A drill in which the opponent moves first.
    DrillAfterReply(Box<Exercise>),
}

/// The source of exercises, which are on 6 by 7.
#[derive(Debug)]
pub struct Trainer {
    puzzles: Puzzles,
    random: ChaCha8Rng,
    opponent: Opponent,
}

impl Trainer {
    /// The same seed gives the same exercises.
    pub fn new(seed: u64) -> Self {
        Self {
            puzzles: Puzzles::new(seed),
            random: ChaCha8Rng::seed_from_u64(!seed),
            opponent: Opponent::new(seed),
        }
    }

    /// The practice as it stands after `task`.
    pub fn carry_out(
        &mut self,
        task: Task,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Practice> {
        let oracle = &mut Oracle { solver, limits };
        let mut feedback = Feedback::None;
        let exercise = match task {
            Task::Puzzle(win_in) => self.puzzle(win_in, oracle)?,
            Task::Rated(rating) => self.rated(rating, oracle)?,
            Task::Defence => self.defence(oracle)?,
            Task::Drill => Exercise::drill(Game::default()),
            Task::Begin(exercise) => *exercise,
            Task::Teach(card) => {
                feedback = card.subject.map_or(Feedback::None, Feedback::Taught);
                *card
            }
            Task::DrillAfterReply(mut drill) => {
                if let Some(reply) = self.opponent.reply(drill.game.board(), oracle)? {
                    drill.game.play(reply)?;
                }
                *drill
            }
            Task::Play(practice, column) => {
                return practice.after_move(column, &mut self.opponent, oracle);
            }
            Task::Hint(practice) => return practice.after_hint(None, oracle),
            Task::HintToward(practice, column) => return practice.after_hint(Some(column), oracle),
        };
        Ok(Practice {
            game: exercise.game.clone(),
            score: oracle.solve(exercise.game.board())?,
            exercise,
            feedback,
            hints: 0,
            is_flawless: true,
            is_solved: false,
            slip: None,
            point: None,
        })
    }

    fn puzzle(&mut self, win_in: usize, oracle: &mut Oracle) -> Result<Exercise> {
        let puzzle = self.puzzles.next(Size::STANDARD, win_in, oracle.solver, oracle.limits)?;
        Ok(Exercise::of_puzzle(&puzzle, oracle.solver, oracle.limits)?)
    }

    fn defence(&mut self, oracle: &mut Oracle) -> Result<Exercise> {
        Ok(Exercise::defence(&mut self.puzzles, Size::STANDARD, oracle.solver, oracle.limits)?.0)
    }

    fn rated(&mut self, rating: u32, oracle: &mut Oracle) -> Result<Exercise> {
        let length = 2 + (rating.saturating_sub(SHORTEST_RATING) / RATING_PER_MOVE).min(8) as usize;
        let distance = |exercise: &Exercise| exercise.rating.map(|own| own.abs_diff(rating));
        let mut nearest = self.defence(oracle)?;
        for _ in 1..CANDIDATES {
            let win_in = length + self.random.random_range(0..=1);
            nearest = std::cmp::min_by_key(self.puzzle(win_in, oracle)?, nearest, distance);
        }
        Ok(nearest)
    }
}
