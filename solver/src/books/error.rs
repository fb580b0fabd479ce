use std::path::{Path, PathBuf};

use connect4_core::text::printable;
use connect4_core::{Board, Size};

use crate::{Score, SolveError};

pub(crate) type Result<T> = std::result::Result<T, BookError>;

/// Why a book cannot be read, built or trusted.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum BookError {
    #[error("{}: {cause}", printable(&path.to_string_lossy()))]
    File {
        path: PathBuf,
        #[source]
        cause: Box<BookError>,
    },
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("this is not {0}")]
    WrongKind(&'static str),
    #[error("this file has format version {0}, which needs a newer release")]
    Version(u16),
    #[error("the book is cut off: it has {found} of its {expected} bytes")]
    CutOff { found: usize, expected: usize },
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    #[error("this is for {} at depth {}, not {} at depth {}", found.0, found.1, expected.0, expected.1)]
    OtherBook { found: (Size, usize), expected: (Size, usize) },
    #[error("a depth of {depth} is too much for {size}: the most is {most}")]
    TooDeep { size: Size, depth: usize, most: usize },
    #[error("the parts leave {missing} of the {total} positions unsolved")]
    Incomplete { missing: usize, total: usize },
    #[error(
        "the book's score for this position is {found}, but {judge} gives {expected}:\n{board}"
    )]
    WrongScore { board: Box<Board>, found: Score, expected: Score, judge: &'static str },
    #[error("{0}")]
    Solver(#[from] SolveError),
}

impl BookError {
    /// Runs `work`, and names `path` in any error.
    pub(crate) fn about<T>(path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|cause| Self::File { path: path.to_owned(), cause: Box::new(cause) })
    }
}
