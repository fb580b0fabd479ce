//! Progress bars. They go to stderr, only on a terminal, and only once work has taken a moment.

use std::time::{Duration, Instant};

use connect4_solver::Limits;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

/// It is cleared when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    fn new(template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden()
            .with_style(style.progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now() }
    }

    /// A bar that counts `things`.
    pub(crate) fn bar(things: &str) -> Self {
        Self::new(&format!(
            "[{{wide_bar}}] {{human_pos}}/{{human_len}} {things}, {{eta}} left {{msg}}"
        ))
    }

    /// A line for a search of unknown length.
    pub(crate) fn spinner() -> Self {
        Self::new("{spinner} {elapsed} {wide_msg}")
    }

    pub(crate) fn set(&self, done: usize, total: usize) {
        let is_first = self.bar.length().is_none();
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        if is_first {
            // Work that was done before the start says nothing about the pace.
            self.bar.reset_eta();
        }
        self.reveal();
    }

    /// The same limits, with the search reporting here.
    pub(crate) fn watch(&self, limits: Limits) -> Limits {
        let progress = self.clone();
        limits.on_progress(move |report| {
            let (nodes, bounds) = (HumanCount(report.nodes), report.bounds);
            progress.bar.set_message(format!(
                "{nodes} positions searched; score {} to {}",
                bounds.lower, bounds.upper
            ));
            progress.reveal();
            progress.bar.tick();
        })
    }

    /// Prints with the bar out of the way.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn reveal(&self) {
        if self.bar.is_hidden() && self.started.elapsed() >= PATIENCE && Self::is_visible() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub(crate) fn is_visible() -> bool {
        std::io::IsTerminal::is_terminal(&std::io::stderr())
    }
}
