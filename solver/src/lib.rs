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
//! | certify an outcome | [`Solver::prove`] |
//! | choose moves | [`Computer`] and [`Strategy`] |
//! | build or check an opening book | [`book`] |
//! | grade a game, or set puzzles | [`review`] and [`puzzle`] |
//! | explain a move, or set exercises | [`why`] and [`training`] |
//! | sample positions, or grade an agent | [`lab`] |
//! | count games or positions | [`Count`] and [`count_positions`] |
//! | write a front end | [`session`] |
//!
//! # Features
//!
//! All are on by default. With none, the crate is the exact solver alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | `built-in-book` | The 2.6 MB opening book for 6 by 7 |
//! | `files` | Building, checking and saving books |
//! | `play` | Players, the coach and sessions |
//! | `serde` | `Serialize` and `Deserialize` for results |

// Without `play`, some helpers of the lower layers have no caller, and some links no target.
#![cfg_attr(
    not(feature = "play"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

// The layers, lowest first. Each imports only from those before it.
mod platform;

mod basis;

mod engine;

mod books;

mod solve;

#[cfg(feature = "play")]
mod cluster;

#[cfg(feature = "play")]
mod player;

#[cfg(feature = "play")]
mod coach;

#[cfg(feature = "play")]
pub mod session;

#[cfg(feature = "play")]
pub mod lab;

pub use basis::{Bounds, Cancel, CodePath, Limits, Progress, Score, SolveError, Verdict};
#[cfg(feature = "play")]
pub use coach::{puzzle, review, training, why};
pub use engine::{CensusError, Count, count_positions};
#[cfg(feature = "play")]
pub use player::{
    Adaptive, Choice, Computer, Level, ParsePlayerError, SearchSettings, Strategy, Weight,
};
#[cfg(feature = "files")]
pub use solve::CheckpointError;
pub use solve::{Analysis, Config, Estimate, FirstMove, Proof, Solver};

/// Plumbing that our own programs share with this crate. Any release may change it.
#[doc(hidden)]
#[cfg(feature = "play")]
pub mod internal {
    pub use crate::basis::{elo, parallel};
    pub use crate::cluster::{ClusterError, Coordinator, Job, Report, Standing, Worker};
    pub use crate::engine::exact::{HIDDEN, TRAITS};
    /// Games between players.
    pub mod arena {
        pub use crate::lab::arena::*;
    }
    pub use crate::lab::examples::{Example, examples};
    pub use crate::platform::atomic::{replace, write, write_backup};
    pub use crate::platform::{FileKind, data_folder};
}

/// Opening books: the exact score of every position up to some depth.
///
/// The file format is described in `docs/book.md`.
pub mod book {
    #[cfg(feature = "files")]
    pub use crate::books::Damage;
    pub use crate::books::{Book, BookError};
    #[cfg(feature = "files")]
    pub use crate::solve::{Build, Shard};
}
