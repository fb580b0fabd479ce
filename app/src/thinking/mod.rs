//! The questions that take time, the thinking that answers them, and keeping answers from going stale.

mod brain;
mod jobs;
mod question;

pub use brain::Brain;
pub(crate) use jobs::Jobs;
pub use jobs::{Errand, Job, JobId};
pub use question::{Answer, Hint, Question, Report, Verdicts};
