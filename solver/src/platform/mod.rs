//! What the crate asks of the system: a clock, threads, zeroed pages and whole files.
//!
//! Everything above this layer also runs where there are no threads and no page mapping.

#[cfg(feature = "files")]
pub(crate) mod atomic;
#[cfg(feature = "files")]
mod file_kind;
mod pages;

#[cfg(feature = "files")]
pub use file_kind::FileKind;
pub(crate) use pages::Pages;
/// The standard library's clocks, or in a browser the page's.
pub(crate) use web_time::{Instant, SystemTime, UNIX_EPOCH};

/// Where the user's history, games and progress are kept, if the system has such a place.
#[cfg(feature = "play")]
pub fn data_folder() -> Option<std::path::PathBuf> {
    Some(directories::ProjectDirs::from("", "", "connect4")?.data_dir().to_owned())
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `lead` on this thread and each of `helpers` on its own, and gives their results, the lead's
/// first. A helper that the system refuses a thread is left out.
pub(crate) fn together<T: Send>(
    lead: impl FnOnce() -> T,
    helpers: impl Iterator<Item = impl FnOnce() -> T + Send>,
) -> Vec<T> {
    let mut helpers = helpers.peekable();
    if helpers.peek().is_none() {
        return vec![lead()];
    }
    std::thread::scope(|scope| {
        let spawn = |helper| std::thread::Builder::new().spawn_scoped(scope, helper);
        let threads: Vec<_> = helpers.flat_map(spawn).collect();
        let mut results = vec![lead()];
        for thread in threads {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
