//! The public solver: the book first, then an engine for the board's size. Making and checking books
//! is here too, since it takes a solver.

mod analysis;
mod book_build;
mod book_verify;
mod checkpoint;
mod config;
mod estimate;
mod first_moves;
mod proof;
mod solver;

pub use analysis::Analysis;
pub use book_build::{Build, Shard};
pub use checkpoint::CheckpointError;
pub use config::Config;
pub use first_moves::FirstMove;
pub use proof::Proof;
pub(crate) use proof::strategies;
pub use solver::Solver;
