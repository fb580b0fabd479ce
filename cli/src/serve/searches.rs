//! Solving for many clients at once, within bounds of time and number.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use connect4_core::{Board, Size};
use connect4_solver::{Analysis, Cancel, Limits, SolveError, Solver};
use tokio::sync::{Semaphore, watch};

/// A position is first given this many nodes on the thread that serves everybody. That is enough for
/// the book and for late positions, so those are answered however many searches are under way.
const QUICK_NODES: u64 = 2_000;

/// Why a position was not solved.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unsolved {
    #[error("too many positions are waiting")]
    QueueFull,
    #[error("it was not solved within {} s", .0.as_secs_f64())]
    OutOfTime(Duration),
    #[error("the server is stopping")]
    Stopping,
    #[error("{0}")]
    Failed(String),
}

pub(super) struct Searches {
    quick_solver: RefCell<Solver>,
    /// All share one table. There is one for each permit of `running`.
    idle: Arc<Mutex<Vec<Solver>>>,
    running: Arc<Semaphore>,
    /// A permit for each request that is being searched, or waits to be.
    admitted: Semaphore,
    time_limit: Duration,
    is_stopping: watch::Sender<bool>,
}

/// Ends a search when its request does: by the time limit, or because the client has gone.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Searches {
    pub(super) fn new(
        solver: &mut Solver,
        size: Size,
        at_once: usize,
        queue: usize,
        time_limit: Duration,
    ) -> Result<Self, SolveError> {
        let idle = (0..at_once).map(|_| solver.fork(size)).collect::<Result<_, _>>()?;
        Ok(Self {
            quick_solver: RefCell::new(solver.fork(size)?),
            idle: Arc::new(Mutex::new(idle)),
            running: Arc::new(Semaphore::new(at_once)),
            admitted: Semaphore::new(at_once + queue),
            time_limit,
            is_stopping: watch::Sender::new(false),
        })
    }

    /// Ends every search, and refuses new ones.
    pub(super) fn stop(&self) {
        self.is_stopping.send_replace(true);
    }

    /// Every column's exact score.
    pub(super) async fn analyze(&self, board: Board) -> Result<Analysis, Unsolved> {
        let quick =
            self.quick_solver.borrow_mut().analyze(&board, &Limits::none().nodes(QUICK_NODES));
        if let Some(analysis) = quick.ok().filter(Analysis::is_complete) {
            return Ok(analysis);
        }
        let _place = self.admitted.try_acquire().map_err(|_| Unsolved::QueueFull)?;
        let mut is_stopping = self.is_stopping.subscribe();
        tokio::select! {
            analysis = self.search(board) => analysis,
            () = tokio::time::sleep(self.time_limit) => Err(Unsolved::OutOfTime(self.time_limit)),
            _ = is_stopping.wait_for(|&is_so| is_so) => Err(Unsolved::Stopping),
        }
    }

    async fn search(&self, board: Board) -> Result<Analysis, Unsolved> {
        let turn =
            Arc::clone(&self.running).acquire_owned().await.map_err(|_| Unsolved::Stopping)?;
        let cancel = CancelOnDrop(Cancel::default());
        let limits = Limits::none().cancelled_by(&cancel.0);
        let idle = Arc::clone(&self.idle);
        let work = move || {
            let _turn = turn;
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut solver = idle().pop().ok_or("no solver is left")?;
            let analysis = solver.analyze(&board, &limits).map_err(|error| error.to_string());
            idle().push(solver);
            analysis
        };
        let outcome = tokio::task::spawn_blocking(work).await;
        outcome.unwrap_or_else(|panic| Err(panic.to_string())).map_err(Unsolved::Failed)
    }
}
