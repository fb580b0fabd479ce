//! Solving for many clients at once, within bounds of time and number.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use connect4_core::{Board, Size};
use connect4_solver::{Analysis, Cancel, Computer, Limits, SolveError, Solver};
use hyper::StatusCode;
use tokio::sync::{Semaphore, watch};

use super::Args;

/// A position is first given this many nodes on the thread that serves everybody. That is enough for
/// the book and for late positions, so those are answered however many searches are under way.
const QUICK_NODES: u64 = 2_000;

/// The share of the time limit that leaves enough to send an answer.
const SOFT_SHARE: f64 = 0.8;

/// A status, and the cause in words.
pub(super) type Refusal = (StatusCode, String);

const STOPPING: &str = "the server is stopping";

fn unavailable(cause: &str) -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, cause.to_owned())
}

pub(super) struct Worker {
    pub solver: Solver,
    pub computer: Computer,
}

pub(super) struct Searches {
    quick_solver: RefCell<Solver>,
    /// All share one table. There is one for each permit of `running`.
    idle: Arc<Mutex<Vec<Worker>>>,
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
    pub(super) fn new(args: &Args, size: Size) -> Result<Self> {
        let config = args.solving.config(size)?.share_table();
        let mut solver = Solver::new(config.clone());
        let worker = |_| {
            Ok(Worker {
                solver: solver.fork(size)?,
                computer: Computer::with_config(0, config.clone()),
            })
        };
        let idle = (0..args.searches).map(worker).collect::<Result<_>>()?;
        Ok(Self {
            quick_solver: RefCell::new(solver.fork(size)?),
            idle: Arc::new(Mutex::new(idle)),
            running: Arc::new(Semaphore::new(args.searches)),
            admitted: Semaphore::new(args.searches + args.queue),
            time_limit: args.time_limit,
            is_stopping: watch::Sender::new(false),
        })
    }

    /// Ends every search, and refuses new ones.
    pub(super) fn stop(&self) {
        self.is_stopping.send_replace(true);
    }

    /// Every column's exact score.
    pub(super) async fn analyze(&self, board: Board) -> Result<Analysis, Refusal> {
        let quick =
            self.quick_solver.borrow_mut().analyze(&board, &Limits::none().nodes(QUICK_NODES));
        if let Some(analysis) = quick.ok().filter(Analysis::is_complete) {
            return Ok(analysis);
        }
        self.run(move |worker, limits| worker.solver.analyze(&board, limits)).await
    }

    /// When work that can give what it has so far should end, if its request has just come.
    pub(super) fn soft_deadline(&self) -> Instant {
        Instant::now() + self.time_limit.mul_f64(SOFT_SHARE)
    }

    /// Does `work` on another thread, once it is its turn.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Worker, &Limits) -> Result<T, SolveError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = self.admitted.try_acquire();
        let _place = place.map_err(|_| unavailable("too many positions are waiting"))?;
        let mut is_stopping = self.is_stopping.subscribe();
        tokio::select! {
            found = self.search(work) => found,
            () = tokio::time::sleep(self.time_limit) => {
                let cause = format!("it was not solved within {} s", self.time_limit.as_secs_f64());
                Err((StatusCode::GATEWAY_TIMEOUT, cause))
            }
            _ = is_stopping.wait_for(|&is_so| is_so) => Err(unavailable(STOPPING)),
        }
    }

    async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Worker, &Limits) -> Result<T, SolveError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn =
            Arc::clone(&self.running).acquire_owned().await.map_err(|_| unavailable(STOPPING))?;
        let cancel = CancelOnDrop(Cancel::default());
        let limits = Limits::none().cancelled_by(&cancel.0);
        let idle = Arc::clone(&self.idle);
        let task = move || {
            let _turn = turn;
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut worker = idle().pop().ok_or("no solver is left")?;
            let found = work(&mut worker, &limits).map_err(|error| error.to_string());
            idle().push(worker);
            found
        };
        let outcome = tokio::task::spawn_blocking(task).await;
        let found = outcome.unwrap_or_else(|panic| Err(panic.to_string()));
        found.map_err(|cause| (StatusCode::INTERNAL_SERVER_ERROR, cause))
    }
}
