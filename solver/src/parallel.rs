//! Work on several threads.
//!
//! A pool such as rayon's would not serve: its threads do not survive a fork, each worker here owns a
//! solver, and results must stream out with bounded memory.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use foldhash::HashMap;

use crate::Cancel;

/// The most items that may be read but not yet emitted. It bounds memory, and lets the other
/// threads go on for a long way past one slow item.
const WINDOW: usize = 1024;

/// Handing work to a thread costs some microseconds, so a batch should take about this long.
const BATCH_TIME: Duration = Duration::from_millis(1);
const LONGEST_BATCH: usize = 32;

/// Like [`in_order`], for items that may be very quick: while they are, they go in batches.
pub fn in_batches<Worker: Send, Item: Send, Output: Send, E: From<io::Error>>(
    mut items: impl Iterator<Item = Item>,
    mut workers: Vec<Worker>,
    cancel: &Cancel,
    work: impl Fn(&mut Worker, Item) -> Output + Sync,
    mut emit: impl FnMut(Vec<Output>) -> Result<(), E>,
) -> Result<(), E> {
    let length = AtomicUsize::new(1);
    let mut batches = std::iter::from_fn(|| {
        let batch: Vec<_> = items.by_ref().take(length.load(Ordering::Relaxed)).collect();
        (!batch.is_empty()).then_some(batch)
    });
    let work = |worker: &mut Worker, batch: Vec<Item>| {
        let started = Instant::now();
        let outputs: Vec<_> = batch.into_iter().map(|item| work(worker, item)).collect();
        let next = if started.elapsed() < BATCH_TIME { 2 * outputs.len() } else { 1 };
        length.store(next.min(LONGEST_BATCH), Ordering::Relaxed);
        outputs
    };
    match &mut workers[..] {
        [only] => batches.try_for_each(|batch| emit(work(only, batch))),
        _ => in_order(batches, workers, cancel, work, emit),
    }
}

/// Gives each of `workers` a thread, and emits the results in the order of `items`. If `emit` fails,
/// `cancel` is thrown, which should hurry `work`.
pub fn in_order<Worker: Send, Item: Send, Output: Send, E: From<io::Error>>(
    items: impl Iterator<Item = Item>,
    workers: Vec<Worker>,
    cancel: &Cancel,
    work: impl Fn(&mut Worker, Item) -> Output + Sync,
    emit: impl FnMut(Output) -> Result<(), E>,
) -> Result<(), E> {
    map(Order::Given, items, workers, cancel, work, emit)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Given,
    Finished,
}

pub(crate) fn map<Worker: Send, Item: Send, Output: Send, E: From<io::Error>>(
    order: Order,
    items: impl Iterator<Item = Item>,
    workers: Vec<Worker>,
    cancel: &Cancel,
    work: impl Fn(&mut Worker, Item) -> Output + Sync,
    mut emit: impl FnMut(Output) -> Result<(), E>,
) -> Result<(), E> {
    let (jobs, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    std::thread::scope(|scope| {
        // Owned here, so that any return closes the queue and lets the workers end.
        let jobs = jobs;
        let (done, results) = mpsc::channel();
        for mut worker in workers {
            let done = done.clone();
            let work = &work;
            let run = move || {
                while let Some((number, item)) = next_job() {
                    // A panic must be reported, or this item would be waited for for ever.
                    let output = catch_unwind(AssertUnwindSafe(|| work(&mut worker, item))).ok();
                    let has_failed = output.is_none();
                    if done.send((number, output)).is_err() || has_failed {
                        break;
                    }
                }
            };
            std::thread::Builder::new()
                .spawn_scoped(scope, run)
                .map_err(|error| io::Error::other(format!("cannot start a thread: {error}")))?;
        }
        drop(done);
        let mut items = items.fuse();
        let mut early = HashMap::default();
        let mut sent = 0;
        for number in 0.. {
            for item in items.by_ref().take(number + WINDOW - sent) {
                let _ = jobs.send((sent, item));
                sent += 1;
            }
            if number == sent {
                break;
            }
            let output = loop {
                if let Some(output) = early.remove(&number) {
                    break output;
                }
                let Ok((finished, output)) = results.recv() else { break None };
                early.insert(if order == Order::Given { finished } else { number }, output);
            };
            let failure = || io::Error::other("a worker thread failed; this is a bug").into();
            let emitted = output.ok_or_else(failure).and_then(&mut emit);
            emitted.inspect_err(|_| cancel.cancel())?;
        }
        Ok(())
    })
}

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `lead` on this thread, and `help` with the number of each other of `threads`. Gives their
/// results, the lead's first. A helper that the system refuses a thread is left out.
pub(crate) fn together<T: Send>(
    threads: usize,
    lead: &mut dyn FnMut() -> T,
    help: &(dyn Fn(usize) -> T + Sync),
) -> Vec<T> {
    if threads == 1 {
        return vec![lead()];
    }
    std::thread::scope(|scope| {
        let spawn = |number| std::thread::Builder::new().spawn_scoped(scope, move || help(number));
        let helpers: Vec<_> = (1..threads).flat_map(spawn).collect();
        let mut results = vec![lead()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_worker_is_an_error_after_the_results_before_it() {
        let work = |(): &mut (), item: u32| {
            assert!(item != 3, "the third item is faulty");
            item
        };
        let mut seen = Vec::new();
        let emit = |item| {
            seen.push(item);
            io::Result::Ok(())
        };
        assert!(in_order(0..5000, vec![(); 2], &Cancel::default(), work, emit).is_err());
        assert_eq!(seen, [0, 1, 2]);
    }
}
