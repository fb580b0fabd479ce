//! `--checkpoint`: saving a long solve's progress while it runs.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_core::Size;
use connect4_core::text::count;
use connect4_solver::{Cancel, Solver};

use crate::{interrupt, lock, output};

pub(crate) const INTERRUPTED: &str = "interrupted; the same command carries on from the checkpoint";
const SAVE_EVERY: Duration = Duration::from_secs(300);

/// Carries on from `path` if it is there, and saves there now, during `work` and after it. A signal
/// throws the switch that `work` is given. With no `path`, it only runs `work`.
pub(crate) fn keeping(
    path: Option<&Path>,
    size: Size,
    mut solver: Solver,
    work: impl FnOnce(Solver, Cancel) -> Result<()>,
) -> Result<()> {
    let Some(path) = path else { return work(solver, Cancel::default()) };
    let name = output::path(path);
    let _lock = lock::LockFile::take(path).with_context(|| format!("cannot save {name}"))?;
    if path.exists() {
        let results = solver.load_checkpoint(size, path).context(name.clone())?;
        output::note(format_args!("Carrying on from {} in {name}", count(results, "result")));
    }
    let mut saver = solver.fork(size)?;
    let mut save =
        || saver.save_checkpoint(size, path).with_context(|| format!("cannot save {name}"));
    // A file that cannot be written should be known about before hours of work, not after.
    if !path.exists() {
        save()?;
    }
    let (working, finished) = mpsc::channel::<()>();
    interrupt::catching(|cancel| {
        std::thread::scope(|scope| {
            let saving = std::thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                    let _ = save().map_err(|error| output::error(&error));
                }
                save()
            })?;
            let worked = work(solver, cancel.clone());
            drop(working);
            saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(worked)
        })
    })
}
