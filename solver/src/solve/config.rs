use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use connect4_core::Size;

use crate::CodePath;
use crate::books::Book;
use crate::engine::Engine;
use crate::engine::exact::{self, Setup, Weights};

/// An engine and the size that it was made for, once there has been a board.
pub(super) type KeptEngine = Option<(Size, Box<dyn Engine>)>;

/// How to set a [`Solver`](crate::Solver) up.
///
/// The default is one thread, 64 MB, the built-in book and the fastest code path.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) megabytes: usize,
    pub(crate) threads: usize,
    pub(crate) book: Option<Book>,
    pub(crate) path: Option<CodePath>,
    pub(crate) any_board: bool,
    pub(crate) learnt_folder: Option<PathBuf>,
    /// An engine that never searches. The solvers' engines are its forks.
    shared_table: Option<Arc<Mutex<KeptEngine>>>,
    weights: Option<Weights>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            megabytes: 64,
            threads: 1,
            book: Book::at_hand(),
            path: None,
            any_board: false,
            learnt_folder: None,
            shared_table: None,
            weights: None,
        }
    }
}

impl Config {
    /// The memory for tables, in units of 2^20 bytes. They take about 3 MB however little this is.
    #[must_use]
    pub fn memory(self, megabytes: usize) -> Self {
        Self { megabytes, ..self }
    }

    /// The threads that work together on a hard position. 0 means one per core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: if threads == 0 { crate::parallel::cores() } else { threads }, ..self }
    }

    /// The book to consult on boards of its size, or none.
    #[must_use]
    pub fn book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    /// Uses this path where the processor and the board allow it, and the portable one elsewhere.
    #[must_use]
    pub fn code_path(self, path: CodePath) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Has every solver that is made from this and its clones use one large table between them.
    /// The table is for one size at a time: that of the board last given to any of them.
    #[must_use]
    pub fn share_table(self) -> Self {
        Self { shared_table: Some(Arc::default()), ..self }
    }

    /// Takes on boards beyond the bitboard search too, with a plain search that is far slower. It
    /// is just as exact, but only finishes near the end of a game, so give it a time limit.
    #[must_use]
    pub fn any_board(self) -> Self {
        Self { any_board: true, ..self }
    }

    /// Estimates by what has been learnt of a board in this folder, where anything has. The programs
    /// give it [`Evaluator::user_folder`](crate::Evaluator::user_folder).
    #[must_use]
    pub fn learnt_in(self, folder: Option<PathBuf>) -> Self {
        Self { learnt_folder: folder, ..self }
    }

    /// Orders moves by these weights in place of the fitted ones, which affects only the speed.
    #[must_use]
    pub fn trial_order(self, weights: [i32; 13]) -> Self {
        Self { weights: Some(Weights(weights)), ..self }
    }

    /// The bitboard engine for a board that fits it.
    pub(super) fn engine(&self, size: Size) -> io::Result<Box<dyn Engine>> {
        let Self { megabytes, threads, path, weights, .. } = *self;
        let setup = Setup { megabytes, threads, path, weights };
        let Some(mut parent) = self.shared_table() else { return exact::engine(size, setup) };
        let engine = match parent.take().filter(|(made_for, _)| *made_for == size) {
            Some((_, engine)) => engine,
            None => exact::engine(size, setup)?,
        };
        parent.insert((size, engine)).1.fork(threads)
    }

    pub(super) fn shared_table(&self) -> Option<MutexGuard<'_, KeptEngine>> {
        let table = self.shared_table.as_ref()?;
        Some(table.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
