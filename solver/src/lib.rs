//! An exact Connect Four solver, with an opening book, proofs and computer players.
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
//! | certify an outcome | [`Solver::prove`], or on many machines [`cluster`] |
//! | estimate what cannot be solved in time | [`Solver::estimate`], or an [`Evaluator`], which a [`Learner`] teaches |
//! | choose moves | [`Computer`] and [`Strategy`] |
//! | build or check an opening book | [`book`] |
//! | count games or positions | [`Count`] and [`count_positions`] |
//!
//! Reviews, reasons and puzzles are in `connect4-coach`, and matches and grades in `connect4-arena`.

mod books;
pub mod cluster;
mod engine;
mod error;
mod evaluator;
mod file_format;
mod limits;
#[cfg(any(unix, windows))]
mod pages;
/// The browser has no pages to map.
#[cfg(not(any(unix, windows)))]
mod pages {
    pub(crate) type Pages<T> = Box<[T]>;

    pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> std::io::Result<Pages<T>> {
        bytemuck::try_zeroed_slice_box(len).map_err(|()| std::io::ErrorKind::OutOfMemory.into())
    }
}
pub mod parallel;
mod player;
mod score;
mod solve;

pub use engine::exact::{FollowUp, Patterns, fits_bitboards};
pub use engine::{CensusError, CodePath, Count, count_positions};
pub use error::SolveError;
pub use evaluator::{Chance, Estimate, Evaluator, EvaluatorError, Learner};
pub use limits::{Cancel, Limits, Progress};
pub use player::{
    Adaptive, Choice, Computer, Level, ParsePlayerError, SearchSettings, Strategy, Weight, elo,
};
pub use score::{Bounds, Score, Verdict};
pub use solve::{Analysis, CheckpointError, Config, FirstMove, Proof, Solver};

/// Opening books: the exact score of every position up to some depth.
pub mod book {
    pub use crate::books::{Book, BookError, Damage};
    pub use crate::solve::{Build, Shard};
}
