//! Tables. The `header` says where a row holds its position, and the first rows together settle
//! one convention for every row, by `trial`.

mod header;
mod trial;

pub(super) use header::{Header, is_numbering};

use super::convention::Convention;
use super::{Claims, Position, Result};
use crate::text::row::Row;

#[derive(Clone)]
pub(super) struct Table {
    pub header: Header,
    pub first_rows: Vec<Row>,
    /// `None` for a table of moves, and an error if no row can be read.
    pub convention: Result<Option<Convention>>,
}

impl Table {
    pub fn new(header: Header) -> Self {
        Self { header, first_rows: Vec::new(), convention: Ok(None) }
    }

    /// Settles the convention with `rows` among the first, unless that would change an answer.
    pub fn learn_from(&mut self, rows: Vec<Row>) {
        if self.first_rows.is_empty() {
            self.header.add_unnamed_index(&rows);
        }
        let before = self.clone();
        self.first_rows.extend(rows);
        self.convention = trial::decide(&self.header, &self.first_rows);
        let board = |table: &Self, row| Some(table.read(row, &Claims::default()).ok()?.board);
        let changes = |row| board(&before, row).is_some_and(|old| board(self, row) != Some(old));
        if before.first_rows.iter().any(changes) {
            self.convention = before.convention;
        }
    }

    pub fn read(&self, row: &Row, captions: &Claims) -> Result<Position> {
        let convention = self.convention.clone()?;
        self.header.read(row, Claims { convention, ..captions.clone() })
    }
}
