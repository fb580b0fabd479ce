//! The public solver: the book first, then an engine for the board's size. Making and checking books
//! is here too, since it takes a solver.

mod analysis;
#[cfg(feature = "files")]
mod book_build;
#[cfg(feature = "files")]
mod book_verify;
#[cfg(feature = "files")]
mod checkpoint;
mod config;
mod estimate;
mod pool;
mod proof;
mod solver;
mod standing;

pub use analysis::Analysis;
#[cfg(feature = "files")]
pub use book_build::{Build, Shard};
#[cfg(feature = "files")]
pub use checkpoint::CheckpointError;
pub use config::Config;
pub use estimate::Estimate;
pub use proof::Proof;
pub(crate) use proof::strategies;
pub use solver::Solver;
pub use standing::FirstMove;
