//! Progress bars. They go to stderr, only on a terminal, and only once work has taken a moment.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use connect4_solver::Limits;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const LOG_EVERY: Duration = Duration::from_secs(60);

/// When a search first reported, and its nodes then.
#[derive(Default)]
struct Pace(OnceLock<(Instant, u64)>);

impl Pace {
    fn describe(
        &self,
        connect4_solver::Progress { nodes, bounds, .. }: connect4_solver::Progress,
    ) -> String {
        let (since, before) = *self.0.get_or_init(|| (Instant::now(), nodes));
        let rate = nodes.saturating_sub(before) as f64 / since.elapsed().as_secs_f64();
        let rate = HumanCount(rate as u64);
        format!(
            "score {} to {}; {} positions searched, {rate} a second",
            bounds.lower,
            bounds.upper,
            HumanCount(nodes)
        )
    }
}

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
        let pace = Pace::default();
        limits.on_progress(move |report| {
            progress.bar.set_message(pace.describe(report));
            progress.reveal();
            progress.bar.tick();
        })
    }

    /// The same limits, with the search reporting in a line on stderr now and then, as suits a log.
    pub(crate) fn log(limits: Limits) -> Limits {
        let pace = Pace::default();
        let started = Instant::now();
        let lines = AtomicU32::new(0);
        limits.on_progress(move |report| {
            let text = pace.describe(report);
            if started.elapsed() >= LOG_EVERY * (lines.load(Relaxed) + 1) {
                lines.fetch_add(1, Relaxed);
                crate::output::note(format_args!("{} s: {text}", started.elapsed().as_secs()));
            }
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
