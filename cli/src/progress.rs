//! Progress bars. They go to stderr, only on a terminal, and only once work has taken a moment.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use connect4_core::Board;
use connect4_core::text::joined;
use connect4_solver::{Limits, Solver};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::output::note;

const PATIENCE: Duration = Duration::from_millis(400);
/// Looking the first moves up takes some milliseconds.
const FIRST_MOVES_EVERY: Duration = Duration::from_secs(2);
const LOG_EVERY: Duration = Duration::from_secs(60);

/// When a search first reported, and its nodes then.
#[derive(Default)]
struct Pace(OnceLock<(Instant, u64)>);

impl Pace {
    fn describe(&self, report: connect4_solver::Progress) -> String {
        let (since, before) = *self.0.get_or_init(|| (Instant::now(), report.nodes));
        let rate = report.nodes.saturating_sub(before) as f64 / since.elapsed().as_secs_f64();
        let [nodes, rate] = [report.nodes, rate as u64].map(HumanCount);
        let (lower, upper) = (report.bounds.lower, report.bounds.upper);
        format!("score {lower} to {upper}; {nodes} positions searched, {rate} a second")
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
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() }
    }

    /// A bar that counts `things`.
    pub(crate) fn bar(things: &str) -> Self {
        Self::new(&["[{wide_bar}] {human_pos}/{human_len} ", things, ", {eta} left {msg}"].concat())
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

    /// Counts one more of the things whose number has been [set](Self::set).
    pub(crate) fn advance(&self) {
        self.bar.inc(1);
        self.reveal();
    }

    /// The same limits, with the search reporting here.
    pub(crate) fn watch(&self, limits: Limits) -> Limits {
        let progress = self.clone();
        let pace = Pace::default();
        limits.on_progress(move |report| progress.tell(pace.describe(report)))
    }

    fn tell(&self, message: String) {
        self.bar.set_message(message);
        self.reveal();
        self.bar.tick();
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

/// Follows a long search of one position, and tells how each first move stands.
pub(crate) struct SearchWatcher {
    /// It shares the searching solver's table.
    fork: Arc<Mutex<Solver>>,
    board: Board,
    /// Whether to report even where there is no terminal, in a line now and then.
    keeps_log: bool,
}

impl SearchWatcher {
    pub(crate) fn new(solver: &mut Solver, board: &Board, keeps_log: bool) -> Result<Self> {
        let fork = Arc::new(Mutex::new(solver.fork(board.size())?));
        Ok(Self { fork, board: *board, keeps_log })
    }

    /// The same limits, with the search reporting here.
    pub(crate) fn watch(&self, limits: Limits) -> Limits {
        let spinner = Progress::is_visible().then(|| Progress::new("{spinner} {elapsed} {msg}"));
        if spinner.is_none() && !self.keeps_log {
            return limits;
        }
        let every = if spinner.is_some() { FIRST_MOVES_EVERY } else { LOG_EVERY };
        let (fork, board) = (Arc::clone(&self.fork), self.board);
        let pace = Pace::default();
        let started = Instant::now();
        let last_look = Mutex::new((started, String::new()));
        limits.on_progress(move |report| {
            let text = pace.describe(report);
            let (looked, moves) = &mut *last_look.lock().unwrap_or_else(PoisonError::into_inner);
            let is_due = looked.elapsed() >= every;
            if is_due {
                *looked = Instant::now();
                *moves = first_moves(&fork, &board);
            }
            if let Some(spinner) = &spinner {
                spinner.tell(format!("{text}\n{moves}"));
            } else if is_due {
                note(format_args!("{} s: {text}. {moves}", started.elapsed().as_secs()));
            }
        })
    }

    pub(crate) fn note_first_moves(&self) {
        note(first_moves(&self.fork, &self.board));
    }
}

fn first_moves(solver: &Mutex<Solver>, board: &Board) -> String {
    let moves = solver.lock().unwrap_or_else(PoisonError::into_inner).first_moves(board);
    format!("First moves: {}", joined(moves.unwrap_or_default(), ", "))
}
