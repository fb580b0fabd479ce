//! What every layer speaks of: scores, limits, and what an engine must do.

#[cfg(feature = "files")]
mod chance;
pub mod elo;
mod engine;
mod limits;
pub mod parallel;
mod prover;
mod score;
mod step;

#[cfg(feature = "files")]
pub(crate) use chance::{Random, random};
pub use engine::{CodePath, SolveError};
pub(crate) use engine::{Engine, Fact};
pub use limits::{Cancel, Limits, Progress};
pub(crate) use prover::Prover;
pub use score::{Bounds, Score, Verdict};
pub(crate) use step::{Ending, Goal, Step, Turn};
