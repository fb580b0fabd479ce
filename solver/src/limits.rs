use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::Bounds;

/// A switch that stops work from another thread. Clones share the one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops all work that was given this switch, typically within a millisecond.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Makes a switch of a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far an exact search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Positions searched by this solver so far, on all its threads.
    pub nodes: u64,
    /// What has been proved about the position being searched.
    pub bounds: Bounds,
}

/// A number of nodes that clones of one [`Limits`] spend together.
#[derive(Clone, Debug)]
struct Budget {
    spent: Arc<AtomicU64>,
    ceiling: u64,
}

/// When to give up, and whom to tell about progress. The default is to finish, in silence.
#[derive(Clone, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    budget: Option<Budget>,
    cancel: Option<Cancel>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// No limits.
    pub fn none() -> Self {
        Self::default()
    }

    /// Gives up `time` from now, or at an earlier deadline already set.
    #[must_use]
    pub fn within(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Gives up after about `nodes` more positions, or at an earlier budget already set. Clones
    /// spend from the same budget. On one thread the stop repeats exactly, as a clock's does not.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Self {
        let budget = self.budget.get_or_insert(Budget { spent: Arc::default(), ceiling: u64::MAX });
        let spent = budget.spent.load(Ordering::Relaxed);
        budget.ceiling = budget.ceiling.min(spent.saturating_add(nodes));
        self
    }

    /// Gives up when `cancel` is thrown.
    #[must_use]
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `listener` about ten times a second during a long exact search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Whether it is time to stop, for any reason.
    pub fn reached(&self) -> bool {
        self.is_cancelled()
            || self.nodes_left() == Some(0)
            || self.time_left() == Some(Duration::ZERO)
    }

    pub(crate) fn spend(&self, nodes: u64) {
        if let Some(budget) = &self.budget {
            budget.spent.fetch_add(nodes, Ordering::Relaxed);
        }
    }

    /// Spends `nodes`, and says whether it is then time to stop.
    pub(crate) fn reached_after(&self, nodes: u64) -> bool {
        self.spend(nodes);
        self.reached()
    }

    pub(crate) fn nodes_left(&self) -> Option<u64> {
        let budget = self.budget.as_ref()?;
        Some(budget.ceiling.saturating_sub(budget.spent.load(Ordering::Relaxed)))
    }

    /// Whether the time or the nodes can run out.
    pub(crate) fn is_bounded(&self) -> bool {
        self.deadline.is_some() || self.budget.is_some()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The same limits with only a share of the time and the nodes that are left.
    #[must_use]
    pub fn share(&self, fraction: f64) -> Self {
        let mut limits = self.clone();
        if let Some(time) = self.time_left() {
            limits = limits.within(time.mul_f64(fraction));
        }
        if let Some(nodes) = self.nodes_left() {
            limits = limits.nodes((nodes as f64 * fraction) as u64);
        }
        limits
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("deadline", &self.deadline)
            .field("budget", &self.budget)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
