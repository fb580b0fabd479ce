//! The questions that take time, the thinking that answers them, and keeping answers from going stale.
//!
//! After each command, the application says which question it wants answered for each kind of job. A
//! different question cancels the old one, and a report counts only for the job that it was made for.

mod question;
mod thinker;

pub use question::{Answer, Download, Hint, Question, Report, Verdicts};
pub use thinker::Thinker;

use crate::message::Effect;

/// What a question is asked for. There is at most one job of each kind at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JobKind {
    Move,
    Advice,
    Analysis,
    Review,
    Training,
    /// Finding the mistakes of a game that has ended.
    Mistakes,
}

impl JobKind {
    pub const ALL: [Self; 6] =
        [Self::Move, Self::Advice, Self::Analysis, Self::Review, Self::Training, Self::Mistakes];

    /// Where threads are few, the quick jobs must never wait for those that can take long.
    pub fn can_take_long(self) -> bool {
        matches!(self, Self::Analysis | Self::Review | Self::Mistakes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JobId(u64);

#[derive(Clone, Debug)]
pub struct Job {
    pub id: JobId,
    pub question: Question,
    pub kind: JobKind,
}

#[derive(Debug)]
pub(crate) struct Running {
    pub job: Job,
    pub latest: Option<Answer>,
    pub is_done: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Jobs {
    by_kind: [Option<Running>; JobKind::ALL.len()],
    started: u64,
    /// The downloads whose failure the player has heard of.
    pub failed_downloads: Vec<Download>,
}

impl Jobs {
    /// Cancels the job of `kind` and starts another, unless `question` is already its own.
    pub(crate) fn want(
        &mut self,
        kind: JobKind,
        question: Option<Question>,
        out: &mut Vec<Effect>,
    ) {
        let place = &mut self.by_kind[kind as usize];
        if place.as_ref().map(|running| &running.job.question) == question.as_ref() {
            return;
        }
        if let Some(old) = place.take().filter(|old| !old.is_done) {
            let starts_it =
                |effect: &Effect| matches!(effect, Effect::Think(job) if job.id == old.job.id);
            // A job that the front end has not taken yet is simply withdrawn.
            match out.iter().position(starts_it) {
                Some(at) => _ = out.remove(at),
                None => out.push(Effect::Cancel(old.job.id)),
            }
        }
        let Some(question) = question else { return };
        self.started += 1;
        let job = Job { id: JobId(self.started), question, kind };
        out.push(Effect::Think(job.clone()));
        *place = Some(Running { job, latest: None, is_done: false });
    }

    /// The job with this id, if it is still wanted.
    pub(crate) fn find(&mut self, id: JobId) -> Option<&mut Running> {
        self.by_kind.iter_mut().flatten().find(|running| running.job.id == id)
    }

    pub(crate) fn answer(&self, kind: JobKind) -> Option<&Answer> {
        self.by_kind[kind as usize].as_ref()?.latest.as_ref()
    }

    pub(crate) fn is_busy(&self, kind: JobKind) -> bool {
        self.by_kind[kind as usize].as_ref().is_some_and(|running| !running.is_done)
    }
}
