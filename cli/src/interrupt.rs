//! Ctrl-C and other signals. They end the program as usual, except during work that asks to be
//! stopped cleanly.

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
    /// A signal that asks the program to end, put off until the results so far are out.
    fatal: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    let signals = [SIGINT, SIGTERM].into_iter().chain(hang_up());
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

/// The hang-up signal, unless it is being ignored, as under `nohup`. Catching it would undo that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<i32> {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in `old`.
    let old = unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut old);
        old
    };
    (old.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Runs `work` with a switch that a signal throws. Call [`end_if_asked`] once its results are out.
pub(crate) fn catching<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    FLAGS.stop.store(false, SeqCst);
    FLAGS.idle.store(false, SeqCst);
    let result = work(&Arc::clone(&FLAGS.stop).into());
    FLAGS.idle.store(true, SeqCst);
    result
}

/// Ends the program by the signal that asked for that during [`catching`], if one did.
pub(crate) fn end_if_asked() {
    if let Some(signal @ 1..) = LazyLock::get(&FLAGS).map(|flags| flags.fatal.load(SeqCst)) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
