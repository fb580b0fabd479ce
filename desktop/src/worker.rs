//! Thinking away from the UI, with answers that cannot go stale.
//!
//! Each frame says which question it wants answered. A different question cancels the old one, and an
//! answer is only handed out for the question that it was found for.

use eframe::egui::Context;

use crate::brain::{Answer, Question, Report};
use crate::platform::{Thinker, Ticket};

pub(crate) struct Worker {
    thinker: Thinker,
    job: Option<Job>,
}

struct Job {
    question: Question,
    /// `None` once the work has ended.
    ticket: Option<Ticket>,
    latest: Option<Answer>,
    /// Whether the work panicked, and nobody has been told yet.
    has_failed: bool,
}

impl Worker {
    pub(crate) fn new(thinker: Thinker) -> Self {
        Self { thinker, job: None }
    }

    /// Starts on the question if it is new, and takes in what has been found.
    pub(crate) fn want(&mut self, context: &Context, question: Option<Question>) {
        if self.job.as_ref().map(|job| &job.question) != question.as_ref() {
            self.cancel();
            self.job = question.map(|question| {
                let ticket = Some(self.thinker.ask(context, question.clone()));
                Job { question, ticket, latest: None, has_failed: false }
            });
        }
        while let Some(job) = &mut self.job
            && let Some(report) = job.ticket.as_ref().and_then(Ticket::poll)
        {
            match report {
                Report::Answer(answer) => job.latest = Some(answer),
                Report::Done | Report::Failed => {
                    job.has_failed = matches!(report, Report::Failed);
                    job.ticket = None;
                }
            }
        }
    }

    pub(crate) fn answer(&self, question: &Question) -> Option<&Answer> {
        self.job.as_ref().filter(|job| job.question == *question)?.latest.as_ref()
    }

    /// Whether the work has panicked since the last call. No more answers will come from it.
    pub(crate) fn take_failure(&mut self) -> bool {
        self.job.as_mut().is_some_and(|job| std::mem::take(&mut job.has_failed))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.ticket.is_some())
    }

    pub(crate) fn cancel(&mut self) {
        self.job = None;
    }
}
