//! The questions that take time, the thinking that answers them, and keeping answers from going stale.

mod jobs;
mod question;
mod thinker;

pub(crate) use jobs::Jobs;
pub use jobs::{Job, JobId, JobKind};
pub use question::{Answer, Hint, Question, Report, Verdicts};
pub use thinker::Thinker;
