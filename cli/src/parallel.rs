//! Working through a stream on several threads, with results in the stream's order.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};

use anyhow::{Context, Result};
use connect4_solver::Cancel;

/// The most items that may be read but not yet emitted. It bounds memory, and lets the other
/// threads go on for a long way past one slow item.
const WINDOW: usize = 1024;

/// Gives each of `workers` a thread. If `emit` fails, `cancel` is thrown, which should hurry `work`.
pub(crate) fn in_order<Worker: Send, Item: Send, Output: Send>(
    items: impl Iterator<Item = Item>,
    workers: Vec<Worker>,
    cancel: &Cancel,
    work: impl Fn(&mut Worker, Item) -> Output + Sync,
    mut emit: impl FnMut(Output) -> Result<()>,
) -> Result<()> {
    let (jobs, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    std::thread::scope(|scope| {
        let (jobs, (done, results)) = (jobs, mpsc::channel());
        for mut worker in workers {
            let (done, work) = (done.clone(), &work);
            let run = move || {
                while let Some((number, item)) = next_job()
                    && done.send((number, work(&mut worker, item))).is_ok()
                {}
            };
            std::thread::Builder::new()
                .spawn_scoped(scope, run)
                .context("cannot start a thread")?;
        }
        drop(done);
        let (mut items, mut early, mut sent) = (items.fuse(), BTreeMap::new(), 0);
        for number in 0.. {
            for item in items.by_ref().take(number + WINDOW - sent) {
                let _ = jobs.send((sent, item));
                sent += 1;
            }
            if number == sent {
                break;
            }
            let output = loop {
                match early.remove(&number) {
                    Some(output) => break output,
                    None => early.extend([results.recv()?]),
                }
            };
            emit(output).inspect_err(|_| cancel.cancel())?;
        }
        Ok(())
    })
}
