use std::fmt;

use crate::book::Book;

/// The processor instructions that the exact search runs on. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePath {
    /// Plain integers, on any processor.
    Portable,
    /// Four children at a time.
    Avx2,
    /// Eight children at a time.
    Avx512,
}

impl CodePath {
    /// The paths that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let all = [Self::Portable, Self::Avx2, Self::Avx512];
        all.into_iter().filter(|&path| crate::exact::can_run(path)).collect()
    }
}

/// Shows `portable`, `avx2` or `avx512`.
impl fmt::Display for CodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["portable", "avx2", "avx512"][*self as usize])
    }
}

/// How to set a [`Solver`](crate::Solver) up.
///
/// The default is one thread, 64 MB, the built-in book and the fastest code path.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) megabytes: usize,
    pub(crate) threads: usize,
    pub(crate) book: Option<Book>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "there is only one path"))]
    pub(crate) path: Option<CodePath>,
    pub(crate) any_board: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            megabytes: 64,
            threads: 1,
            book: Some(Book::built_in()),
            path: None,
            any_board: false,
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
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: if threads == 0 { cores() } else { threads }, ..self }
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

    /// Takes on boards beyond the bitboard search too, with a plain search that is far slower. It
    /// is just as exact, but only finishes near the end of a game, so give it a time limit.
    #[must_use]
    pub fn any_board(self) -> Self {
        Self { any_board: true, ..self }
    }
}
