//! Thinking on threads, which all share one table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use connect4_app::{Job, JobKind, Report, Thinker};
use connect4_solver::{Cancel, Config, Limits};
use eframe::egui::Context;

/// A thinker for each kind, so that none waits for another.
pub(crate) struct Thinkers([Arc<Mutex<Thinker>>; JobKind::ALL.len()]);

impl Thinkers {
    pub(crate) fn new(seed: u64) -> Self {
        Self::with_config(seed, &Config::default().any_board().share_table())
    }

    pub(crate) fn with_config(seed: u64, config: &Config) -> Self {
        Self(JobKind::ALL.map(|_| Arc::new(Mutex::new(Thinker::new(seed, config)))))
    }

    pub(crate) fn ask(&self, context: &Context, job: Job) -> Ticket {
        let thinker = Arc::clone(&self.0[job.kind as usize]);
        Ticket::start(context, move |limits, report| {
            let mut thinker = thinker.lock().unwrap_or_else(PoisonError::into_inner);
            if !limits.reached() {
                thinker.think(job.question, limits, &mut |answer| report(Report::Answer(answer)));
            }
        })
    }
}

/// A question that is being thought about. Dropping it cancels that.
pub(crate) struct Ticket {
    cancel: Cancel,
    reports: Receiver<Report>,
}

impl Ticket {
    fn start(
        context: &Context,
        work: impl FnOnce(&Limits, &dyn Fn(Report)) + Send + 'static,
    ) -> Self {
        let cancel = Cancel::default();
        let limits = Limits::none().cancelled_by(&cancel);
        let (sender, reports) = mpsc::channel();
        let context = context.clone();
        std::thread::spawn(move || {
            let report = |report| {
                let _ = sender.send(report);
                context.request_repaint();
            };
            let ending = catch_unwind(AssertUnwindSafe(|| work(&limits, &report)));
            report(if ending.is_ok() { Report::Done } else { Report::Failed });
        });
        Self { cancel, reports }
    }

    pub(crate) fn poll(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_work_and_is_reported_once() {
        let ticket = Ticket::start(&Context::default(), |_, _| panic!("a bug in the work"));
        assert!(matches!(ticket.reports.iter().collect::<Vec<_>>()[..], [Report::Failed]));
    }
}
