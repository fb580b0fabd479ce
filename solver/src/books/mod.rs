//! Opening books: their numbering of positions, their files, and look-ups.

mod blocks;
mod built_in;
mod coder;
mod error;
pub(crate) mod file;
pub(crate) mod journal;
mod sieve;
pub(crate) mod slots;
pub(crate) mod symbol;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use connect4_core::{Board, Column, Size};
use connect4_files::FileKind;

use crate::engine::exact::Position;
use crate::{Bounds, Score};
use file::File;

pub use error::BookError;
pub use journal::Damage;

const BOOK_FILE: FileKind =
    FileKind { name: "a book", includes: |old| FileKind::starts_with(old, file::MAGIC) };

/// A book, cheap to clone.
#[derive(Clone)]
pub struct Book(pub(crate) Arc<File>);

impl Book {
    /// Reads a book file, and checks its checksum.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        BookError::about(path, || Self::from_bytes(file::read(path, file::MAGIC, file::KIND)?))
    }

    /// Takes the contents of a book file, and checks its checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let file = File::parse(bytes.into())?;
        file.check_sum()?;
        Ok(Self(Arc::new(file)))
    }

    /// The contents of the book's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// Why [`save`](Self::save) would fail at `path`, to be asked before hours of work.
    pub fn check_path(path: &Path) -> Result<(), BookError> {
        BookError::about(path, || Ok(BOOK_FILE.check_writable(path)?))
    }

    /// Writes the book's file, which replaces only another book. A failure leaves that as it was.
    pub fn save(&self, path: &Path) -> Result<(), BookError> {
        BookError::about(path, || Ok(BOOK_FILE.write(path, self.as_bytes())?))
    }

    /// The board that the book is for.
    pub fn size(&self) -> Size {
        self.0.slots.size
    }

    /// The most discs that its positions have.
    pub fn depth(&self) -> usize {
        self.0.slots.depth
    }

    /// The exact score, if the board has the book's size, is within its depth, and can come about
    /// in a game.
    pub fn score(&self, board: &Board) -> Option<Score> {
        if board.size() != self.size() || board.ply() > self.depth() {
            return None;
        }
        let score = self.0.score(Position::of(board, &self.0.slots.masks))?;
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
        let possible = Bounds::widest(board);
        for parent in Position::of(board, &self.0.slots.masks).parents() {
            // A loss sooner than the discs allow can only come of a faulty book.
            if let Some(score) = self.0.score(parent).filter(|&score| -score <= possible.upper) {
                bounds.lower = bounds.lower.max(-score);
            }
        }
        bounds
    }

    /// The score of each legal column, from the left, if the book has them all.
    pub(crate) fn columns(&self, board: &Board) -> Option<Vec<(Column, Bounds)>> {
        let slots = &self.0.slots;
        if board.size() != self.size() || board.is_over() {
            return None;
        }
        let mut moves = board.legal_moves();
        let mut columns = Vec::with_capacity(board.size().cols());
        let add =
            |score| columns.extend(moves.next().map(|column| (column, Bounds::exactly(score))));
        let position = Position::of(board, &slots.masks);
        slots.for_each_child(position, &|place| self.0.get(place), add)?;
        let possible = Bounds::widest(board);
        columns.iter().all(|(_, bounds)| bounds.within(possible) == *bounds).then_some(columns)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("size", &self.size()).field("depth", &self.depth()).finish()
    }
}
