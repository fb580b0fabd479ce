//! An exact Connect Four solver, with an opening book, computer players and a coach.
//!
//! ```
//! use connect4_core::{Game, Size};
//! use connect4_solver::{Limits, Solver};
//!
//! let game = Game::from_moves(Size::STANDARD, "4453")?;
//! let mut solver = Solver::default();
//! let score = solver.solve(game.board(), &Limits::none())?;
//! assert_eq!(score.value(), -2);
//! assert_eq!(score.describe(game.board()), "O wins in 18 moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | score positions | [`Solver`], set up by a [`Config`] and stopped by [`Limits`] |
//! | choose moves | [`Computer`] and [`Strategy`] |
//! | build or check an opening book | [`book`] |
//! | grade a game, or set puzzles | [`review`] and [`puzzle`] |
//! | count the games that remain | [`Count`] |
//! | write a front end | [`session`] |

mod atomic;
pub mod book;
mod config;
mod count;
mod exact;
mod grid;
mod limits;
mod player;
pub mod puzzle;
pub mod review;
mod score;
pub mod session;
mod solver;

pub use config::{CodePath, Config};
pub use count::Count;
pub use limits::{Cancel, Limits, Progress};
pub use player::{Choice, Computer, ParsePlayerError, SearchSettings, Strategy, Weight};
pub use score::{Bounds, Score, Verdict};
pub use solver::{Analysis, SolveError, Solver};

/// A generator whose output for a seed is the same on every platform and in every release.
type Random = rand::rngs::ChaCha8Rng;

fn random(seed: u64) -> Random {
    rand::SeedableRng::seed_from_u64(seed)
}
