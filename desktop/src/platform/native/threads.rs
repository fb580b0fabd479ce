//! Thinking on threads, which all share one table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use connect4_app::{Job, JobKind, Report, Thinker};
use connect4_solver::{Cancel, Config, Evaluator, Limits};

/// A thinker for each kind of job, so that none waits for another.
pub(crate) struct Thinkers([Arc<Mutex<Thinker>>; JobKind::ALL.len()]);

impl Thinkers {
    pub(crate) fn new(seed: u64) -> Self {
        let config = Config::default().any_board().share_table();
        Self::with_config(seed, &config.learnt_in(Evaluator::user_folder()))
    }

    pub(crate) fn with_config(seed: u64, config: &Config) -> Self {
        Self(JobKind::ALL.map(|_| Arc::new(Mutex::new(Thinker::new(seed, config)))))
    }

    pub(crate) fn ask(&self, job: Job, report: impl Fn(Report) + Send + 'static) -> Ticket {
        let thinker = Arc::clone(&self.0[job.kind as usize]);
        let cancel = Cancel::default();
        let limits = Limits::none().cancelled_by(&cancel);
        spawn(report, move |report| {
            let mut thinker = thinker.lock().unwrap_or_else(PoisonError::into_inner);
            if !limits.reached() {
                thinker.think(job.question, &limits, &mut |answer| report(Report::Answer(answer)));
            }
        });
        Ticket(cancel)
    }
}

/// Runs `work` on a thread of its own, and then reports how it ended.
fn spawn<R: Fn(Report) + Send + 'static>(report: R, work: impl FnOnce(&R) + Send + 'static) {
    std::thread::spawn(move || {
        let ending = catch_unwind(AssertUnwindSafe(|| work(&report)));
        report(if ending.is_ok() { Report::Done } else { Report::Failed });
    });
}

/// A question that is being thought about. Dropping it cancels that.
pub(crate) struct Ticket(Cancel);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_work_and_is_reported_once() {
        let (report, reports) = crate::platform::channel(&Default::default());
        spawn(report, |_| panic!("a bug in the work"));
        assert!(matches!(reports.iter().collect::<Vec<_>>()[..], [Report::Failed]));
    }
}
