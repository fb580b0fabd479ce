//! Opening books: their numbering of positions, their files, and look-ups.

mod blocks;
mod coder;
pub(crate) mod file;
#[cfg(feature = "files")]
pub(crate) mod journal;
pub(crate) mod layers;
mod sieve;
pub(crate) mod slots;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use connect4_core::text::printable;
use connect4_core::{Board, Column, Size};

#[cfg(feature = "files")]
pub use journal::Damage;

use crate::basis::{Bounds, Score, SolveError};
use crate::engine::exact::Position;
#[cfg(feature = "files")]
use crate::platform::{FileKind, atomic};
use file::File;

#[cfg(feature = "files")]
const BOOK_FILE: FileKind =
    FileKind { name: "a book", includes: |old| FileKind::starts_with(old, file::MAGIC) };

/// The largest book file that is opened.
const FILE_LIMIT: u64 = 1 << 30;

/// A book, cheap to clone.
#[derive(Clone)]
pub struct Book(Arc<File>);

/// Why a book cannot be read, built or trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    pub(crate) fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        work().map_err(|cause| Self::File { path: path.to_owned(), cause: Box::new(cause) })
    }
}

impl Book {
    /// The book of every 6 by 7 position of up to 12 plies, which is part of the program.
    #[cfg(feature = "built-in-book")]
    pub fn built_in() -> Self {
        use std::borrow::Cow;

        use once_cell::race::OnceBox;

        // Its checksum is checked by the tests, so that no start-up has to read it all.
        let parse = || {
            let bytes = Cow::Borrowed(&include_bytes!("../../standard.book")[..]);
            Box::new(Book(Arc::new(File::parse(bytes).expect("the built-in book is whole"))))
        };
        static BOOK: OnceBox<Book> = OnceBox::new();
        BOOK.get_or_init(parse).clone()
    }

    /// Reads a book file, and checks its checksum.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        BookError::about(path, || Self::from_bytes(read_file(path, file::MAGIC, file::KIND)?))
    }

    /// Takes the contents of a book file, and checks its checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let file = File::parse(bytes.into())?;
        file.check_sum()?;
        Ok(Self(Arc::new(file)))
    }

    /// The contents of the book's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// Why [`save`](Self::save) would fail at `path`, to be asked before hours of work.
    #[cfg(feature = "files")]
    pub fn check_path(path: &Path) -> Result<(), BookError> {
        BookError::about(path, || Ok(BOOK_FILE.check_writable(path)?))
    }

    /// Writes the book's file, which replaces only another book. A failure leaves that as it was.
    #[cfg(feature = "files")]
    pub fn save(&self, path: &Path) -> Result<(), BookError> {
        BookError::about(path, || Ok(atomic::write(path, BOOK_FILE, self.as_bytes())?))
    }

    pub(crate) fn file(&self) -> &File {
        &self.0
    }

    /// The board that the book is for.
    pub fn size(&self) -> Size {
        self.0.slots().size()
    }

    /// The most discs that its positions have.
    pub fn depth(&self) -> usize {
        self.0.slots().depth()
    }

    /// The exact score, if the board has the book's size, is within its depth, and can come about
    /// in a game.
    pub fn score(&self, board: &Board) -> Option<Score> {
        let slots = self.0.slots();
        if board.size() != self.size() || board.ply() > self.depth() {
            return None;
        }
        let position = Position::of(board, slots.masks());
        let score = slots.score(position, &|place| self.0.get(place))?;
        // A win sooner than the discs allow can only come of a faulty book.
        let possible = Bounds::widest(board);
        (possible.lower..=possible.upper).contains(&score).then_some(score)
    }

    /// What the book shows of a board that is one ply too deep for it. No move is worth more than the
    /// position that it is made in, whichever disc came last.
    pub(crate) fn bounds_past_depth(&self, board: &Board) -> Bounds {
        let mut bounds = Bounds::ANY;
        if board.size() != self.size() || board.ply() != self.depth() + 1 {
            return bounds;
        }
        let slots = self.0.slots();
        let possible = Bounds::widest(board);
        for parent in Position::of(board, slots.masks()).parents() {
            let score = slots.score(parent, &|place| self.0.get(place));
            // A loss sooner than the discs allow can only come of a faulty book.
            if let Some(score) = score.filter(|&score| -score <= possible.upper) {
                bounds.lower = bounds.lower.max(-score);
            }
        }
        bounds
    }

    /// The score of each legal column, from the left, if the book has them all.
    pub(crate) fn columns(&self, board: &Board) -> Option<Vec<(Column, Bounds)>> {
        let slots = self.0.slots();
        if board.size() != self.size() || board.is_over() {
            return None;
        }
        let mut moves = board.legal_moves();
        let mut columns = Vec::with_capacity(board.size().cols());
        let add =
            |score| columns.extend(moves.next().map(|column| (column, Bounds::exactly(score))));
        slots.for_each_child(
            Position::of(board, slots.masks()),
            &|place| self.0.get(place),
            add,
        )?;
        let possible = Bounds::widest(board);
        columns.iter().all(|(_, bounds)| bounds.within(possible) == *bounds).then_some(columns)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("size", &self.size()).field("depth", &self.depth()).finish()
    }
}

/// Reads a file whole, but only once its first bytes show that it is the right kind.
fn read_file(path: &Path, magic: &[u8; 8], kind: &'static str) -> Result<Vec<u8>, BookError> {
    use std::io::Read;

    let mut file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(8).read_to_end(&mut bytes)?;
    if bytes != magic {
        return Err(BookError::WrongKind(kind));
    }
    file.take(FILE_LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}
