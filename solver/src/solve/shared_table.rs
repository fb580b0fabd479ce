//! One table for several solvers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use connect4_core::Size;

use crate::engine::Engine;
use crate::engine::exact::{self, Setup};

type Parent = Option<(Size, Box<dyn Engine>)>;

/// Holds an engine that never searches. The solvers' engines are its forks.
#[derive(Clone, Default)]
pub(super) struct SharedTable(Arc<Mutex<Parent>>);

impl SharedTable {
    pub(super) fn engine(&self, size: Size, setup: Setup) -> io::Result<Box<dyn Engine>> {
        let mut parent = self.parent();
        let engine = match parent.take().filter(|(made_for, _)| *made_for == size) {
            Some((_, engine)) => engine,
            None => exact::engine(size, setup)?,
        };
        parent.insert((size, engine)).1.fork(setup.threads)
    }

    pub(super) fn clear(&self) {
        *self.parent() = None;
    }

    fn parent(&self) -> MutexGuard<'_, Parent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for SharedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedTable")
    }
}
