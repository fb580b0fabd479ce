//! The rows that are labelled so far, in a file beside the output, so that a killed run carries on.
//!
//! The first line says what is being made. Each later one is a checksum, a position's moves and its
//! columns' scores.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use connect4_core::text::printable;
use connect4_core::{Game, Size};

use crate::lock;
use crate::output::joined;

const HEADER: &str = "connect4 dataset 1: ";
const LONGEST_HEADER: u64 = 1024;

pub(super) struct Row {
    pub moves: String,
    pub columns: Vec<i32>,
}

impl Row {
    fn read(line: &[u8]) -> Option<Self> {
        let (sum, text) = std::str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
        let (moves, columns) =
            text.split_once(' ').filter(|_| sum.parse() == Ok(crc32fast::hash(text.as_bytes())))?;
        Some(Self {
            moves: moves.to_owned(),
            columns: columns.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?,
        })
    }
}

pub(super) struct Journal {
    file: File,
    rows_at: u64,
}

impl Journal {
    pub(super) fn open(path: &Path, recipe: &str) -> Result<Self> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(lock::take(&file), "another run is writing this set");
        let header = format!("{HEADER}{recipe}\n");
        let mut found = Vec::new();
        BufReader::new(&file).take(LONGEST_HEADER).read_until(b'\n', &mut found)?;
        if !header.as_bytes().starts_with(&found) {
            let found = String::from_utf8_lossy(&found);
            let other = found
                .strip_prefix(HEADER)
                .context("this is in the way, and is not a data set's progress")?;
            bail!(
                "this is from a run with other settings ({}); repeat those, or remove it",
                printable(other.trim())
            );
        }
        file.rewind()?;
        file.write_all(header.as_bytes())?;
        Ok(Self { file, rows_at: header.len() as u64 })
    }

    /// Takes from `positions` those that have a row, and counts them and those that were passed over,
    /// of which there may be `most_passed` in a row. From the first row that is cut off or damaged,
    /// they are labelled again.
    pub(super) fn resume(
        &mut self,
        positions: &mut impl Iterator<Item = Game>,
        size: Size,
        most_passed: usize,
    ) -> Result<(usize, usize)> {
        let mut end = self.rows_at;
        let mut done = 0;
        let mut passed = 0;
        for (length, row) in self.rows_and_lengths()? {
            let place =
                positions.take(most_passed + 1).position(|game| game.notation() == row.moves);
            passed += place
                .filter(|_| row.columns.len() == size.cols())
                .context("its positions are not this run's; remove it to start again")?;
            end += length;
            done += 1;
        }
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::End(0))?;
        Ok((done, passed))
    }

    pub(super) fn add(&mut self, row: &Row) -> Result<()> {
        let text = format!("{} {}", row.moves, joined(&row.columns, " "));
        Ok(self
            .file
            .write_all(format!("{} {text}\n", crc32fast::hash(text.as_bytes())).as_bytes())?)
    }

    pub(super) fn rows(&mut self) -> Result<impl Iterator<Item = Row>> {
        Ok(self.rows_and_lengths()?.map(|(_, row)| row))
    }

    fn rows_and_lengths(&mut self) -> Result<impl Iterator<Item = (u64, Row)>> {
        self.file.seek(SeekFrom::Start(self.rows_at))?;
        let mut lines = BufReader::new(&self.file);
        Ok(std::iter::from_fn(move || {
            let mut line = Vec::new();
            lines.read_until(b'\n', &mut line).ok()?;
            Some((line.len() as u64, Row::read(&line)?))
        }))
    }
}
