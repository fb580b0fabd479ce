//! Long work: off the interpreter's lock, and stopped by Ctrl-C or a time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use connect4_solver::{Cancel, Limits, SolveError};
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;

use crate::input::{invalid, seconds};

/// How often the waiting thread lets Python handle its signals.
const LOOK_EVERY: Duration = Duration::from_millis(30);

/// Runs `work` on a thread of its own, since Python handles signals only on the one that called.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    time_limit: Option<f64>,
    work: impl FnOnce(&Limits) -> PyResult<T> + Send,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let limits =
        seconds(time_limit)?.into_iter().fold(Limits::none().cancelled_by(&cancel), Limits::within);
    py.detach(|| {
        std::thread::scope(|scope| {
            let (working, finished) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                work(&limits)
            })?;
            while finished.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// What a question to an engine comes to.
pub(crate) type Solved<T> = Result<T, SolveError>;

pub(crate) fn failure(error: SolveError) -> PyErr {
    failure_at("", error)
}

/// `place` goes before the cause: where in a batch it was.
pub(crate) fn failure_at(place: &str, error: SolveError) -> PyErr {
    let message = format!("{place}{error}");
    match error {
        SolveError::Memory(_) => PyMemoryError::new_err(message),
        _ if error.bounds().is_some() => PyTimeoutError::new_err(message),
        _ => invalid(message),
    }
}
