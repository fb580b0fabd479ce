//! Thinking off the UI thread, with answers that cannot go stale.
//!
//! Each frame says which question it wants answered. A different question cancels the old one and
//! drops its channel, and an answer is only handed out for the question that it was found for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use connect4_solver::{Cancel, Limits};
use eframe::egui::Context;

pub(crate) struct Worker<Tool, Question, Answer> {
    /// What lasts from one question to the next, such as a solver and its tables.
    tool: Arc<Mutex<Tool>>,
    job: Option<Job<Question, Answer>>,
}

struct Panicked;

struct Job<Question, Answer> {
    question: Question,
    cancel: Cancel,
    /// `None` once the work has ended.
    answers: Option<Receiver<Result<Answer, Panicked>>>,
    latest: Option<Answer>,
    /// Whether the work panicked, and nobody has been told yet.
    has_failed: bool,
}

impl<Question, Answer> Drop for Job<Question, Answer> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl<Tool: Send + 'static, Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static>
    Worker<Tool, Question, Answer>
{
    pub(crate) fn new(tool: Tool) -> Self {
        Self { tool: Arc::new(Mutex::new(tool)), job: None }
    }

    /// Starts `work` if the question is new. It may give several answers, each better than the last.
    pub(crate) fn want(
        &mut self,
        context: &Context,
        question: Option<Question>,
        work: impl FnOnce(&mut Tool, Question, &Limits, &dyn Fn(Answer)) + Send + 'static,
    ) {
        if self.job.as_ref().map(|job| &job.question) != question.as_ref() {
            self.job = question.map(|question| {
                let (cancel, (sender, answers)) = (Cancel::default(), mpsc::channel());
                let (tool, context, asked) =
                    (Arc::clone(&self.tool), context.clone(), question.clone());
                let limits = Limits::none().cancelled_by(&cancel);
                std::thread::spawn(move || {
                    let mut tool = tool.lock().unwrap_or_else(PoisonError::into_inner);
                    let answer = |answer| {
                        let _ = sender.send(Ok(answer));
                        context.request_repaint();
                    };
                    if catch_unwind(AssertUnwindSafe(|| work(&mut tool, asked, &limits, &answer)))
                        .is_err()
                    {
                        let _ = sender.send(Err(Panicked));
                    }
                    drop(sender);
                    context.request_repaint();
                });
                Job { question, cancel, answers: Some(answers), latest: None, has_failed: false }
            });
        }
        while let Some(job) = &mut self.job
            && let Some(answers) = &job.answers
        {
            match answers.try_recv() {
                Ok(Ok(answer)) => job.latest = Some(answer),
                Ok(Err(Panicked)) => job.has_failed = true,
                Err(TryRecvError::Disconnected) => job.answers = None,
                Err(TryRecvError::Empty) => break,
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
        self.job.as_ref().is_some_and(|job| job.answers.is_some())
    }

    pub(crate) fn cancel(&mut self) {
        self.job = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_work_and_is_reported_once() {
        let mut worker = Worker::<(), (), ()>::new(());
        let ask = |worker: &mut Worker<_, _, _>| {
            worker.want(&Context::default(), Some(()), |_, _, _, _| panic!("a bug in the work"));
        };
        ask(&mut worker);
        while worker.is_busy() {
            std::thread::yield_now();
            ask(&mut worker);
        }
        assert_eq!([worker.take_failure(), worker.take_failure()], [true, false]);
    }
}
