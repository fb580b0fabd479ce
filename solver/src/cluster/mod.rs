//! One proof, shared among many workers. `docs/proofs.md` says how to run it.
//!
//! A [`Coordinator`] makes a [`Job`] for each idle [`Worker`], and takes its [`Report`]. Carrying those
//! between machines is somebody else's task: nothing here sends, waits or starts a thread.
//!
//! First the jobs answer questions about positions, and `plan` chooses which. Once the outcome is known,
//! they write the strategies below the plan's leaves, and `assembly` joins those into one proof.

mod assembly;
mod coordinator;
mod job;
mod journal;
mod plan;
mod worker;

pub use coordinator::{Coordinator, Standing};
pub use job::{Job, Report};
pub use worker::Worker;

use crate::SolveError;

/// Why a shared proof cannot go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum ClusterError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Solver(#[from] SolveError),
    #[error("this is not the journal of a proof")]
    WrongKind,
    #[error("this journal has format version {0}, which needs a newer release")]
    Version(u16),
    #[error("this journal is for another position or board")]
    OtherPosition,
    #[error("another run is using this journal")]
    InUse,
    #[error(
        "the journal is damaged; cut it to its first {good_bytes} bytes to carry on from there"
    )]
    Damaged { good_bytes: u64 },
    #[error("a message cannot be read; do the workers and the coordinator have the same release?")]
    Garbled,
    #[error("the workers' parts do not make a whole proof")]
    Incomplete,
}
