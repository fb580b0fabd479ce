//! Ctrl-C. It ends the program as usual, except during work that asks to be stopped cleanly.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use connect4_solver::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
struct Flags {
    /// Whether signals have their usual effect.
    idle: Arc<AtomicBool>,
    stop: Arc<AtomicBool>,
    /// A signal that asks the program to end, put off until the work has stopped.
    fatal: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    // A signal that cannot be caught just keeps its usual effect.
    for signal in signals {
        let _ = flag::register_conditional_default(signal, Arc::clone(&flags.idle));
        let _ = flag::register(signal, Arc::clone(&flags.stop));
        if signal != SIGINT {
            let _ = flag::register_usize(signal, Arc::clone(&flags.fatal), signal as usize);
        }
    }
    flags
});

/// Runs `work` with a switch that Ctrl-C throws.
pub(crate) fn catching<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    FLAGS.stop.store(false, SeqCst);
    let result = with_idle(false, true, || work(&Arc::clone(&FLAGS.stop).into()));
    if let signal @ 1.. = FLAGS.fatal.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// Within [`catching`], lets Ctrl-C end the program during a wait that no switch can stop.
pub(crate) fn uncaught<T>(wait: impl FnOnce() -> T) -> T {
    with_idle(true, false, wait)
}

fn with_idle<T>(during: bool, after: bool, work: impl FnOnce() -> T) -> T {
    FLAGS.idle.store(during, SeqCst);
    let result = work();
    FLAGS.idle.store(after, SeqCst);
    result
}
