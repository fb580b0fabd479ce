//! The rows that are labelled so far, in a file beside the output, so that a killed run carries on.
//!
//! The first line says what is being made. Each later one is a checksum, a position's moves and its
//! columns' scores.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use connect4_core::text::{joined, printable};
use connect4_core::{Game, Size};

const HEADER: &str = "connect4 dataset ";
const LONGEST_HEADER: u64 = 1024;

/// Which positions a recipe stands for. The rows have the same form in both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    /// Any, from games with no random opening.
    WithExamPositions = 1,
    /// None that an exam could ask.
    Latest = 2,
}

/// A labelled position.
#[derive(Debug)]
pub struct Row {
    /// Its move string.
    pub moves: String,
    /// Each column's label.
    pub columns: Vec<i32>,
}

impl Row {
    fn read(line: &[u8]) -> Option<Self> {
        let (sum, text) = std::str::from_utf8(line).ok()?.split_once(' ')?;
        let (moves, columns) =
            text.split_once(' ').filter(|_| sum.parse() == Ok(crc32fast::hash(text.as_bytes())))?;
        let columns = columns.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?;
        Some(Self { moves: moves.to_owned(), columns })
    }
}

/// The file of rows, which this run has to itself.
#[derive(Debug)]
pub struct Journal {
    file: File,
    rows_at: u64,
    /// That of the run which began it.
    pub version: Version,
}

impl Journal {
    /// Opens or starts the journal of the set that `recipe` describes.
    pub fn open(path: &Path, recipe: &str) -> Result<Self> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(connect4_files::lock(&file), "another run is writing this set");
        let header = |version: Version| format!("{HEADER}{}: {recipe}\n", version as u8);
        let mut found = Vec::new();
        BufReader::new(&file).take(LONGEST_HEADER).read_until(b'\n', &mut found)?;
        // A kill may have cut the header short.
        let fits = |&version: &Version| header(version).as_bytes().starts_with(&found);
        let Some(version) = [Version::Latest, Version::WithExamPositions].into_iter().find(fits)
        else {
            let found = String::from_utf8_lossy(&found);
            let parts = found.strip_prefix(HEADER).and_then(|rest| rest.split_once(": "));
            let (_, other) =
                parts.context("this is in the way, and is not a data set's progress")?;
            let other = printable(other.trim());
            bail!("this is from a run with other settings ({other}); repeat those, or remove it");
        };
        let header = header(version);
        file.seek(SeekFrom::Start(found.len() as u64))?;
        file.write_all(&header.as_bytes()[found.len()..])?;
        Ok(Self { file, rows_at: header.len() as u64, version })
    }

    /// Takes from `positions` those that have a row, and counts them and those that were passed over,
    /// of which there may be `most_passed` in a row. A last row that is cut off is labelled again.
    pub fn resume(
        &mut self,
        positions: &mut impl Iterator<Item = Game>,
        size: Size,
        most_passed: usize,
    ) -> Result<(usize, usize)> {
        let mut end = self.rows_at;
        let mut done = 0;
        let mut passed = 0;
        for row in self.rows_and_lengths()? {
            let (length, row) = row?;
            let place =
                positions.take(most_passed + 1).position(|game| game.notation() == row.moves);
            let place = place.filter(|_| row.columns.len() == size.cols());
            passed +=
                place.context("its positions are not this run's; remove it to start again")?;
            end += length;
            done += 1;
        }
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::End(0))?;
        Ok((done, passed))
    }

    /// Appends a row.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        let text = format!("{} {}", row.moves, joined(&row.columns, " "));
        let line = format!("{} {text}\n", crc32fast::hash(text.as_bytes()));
        Ok(self.file.write_all(line.as_bytes())?)
    }

    pub(super) fn rows(&mut self) -> Result<impl Iterator<Item = Result<Row>>> {
        Ok(self.rows_and_lengths()?.map(|row| Ok(row?.1)))
    }

    fn rows_and_lengths(&mut self) -> Result<impl Iterator<Item = Result<(u64, Row)>>> {
        self.file.seek(SeekFrom::Start(self.rows_at))?;
        let mut lines = BufReader::new(&self.file);
        // The header is line 1.
        Ok((2..).map_while(move |number| next_row(&mut lines, number).transpose()))
    }
}

/// The row on line `number`, and its length. A kill can only leave a last line without its end, so
/// any other that cannot be read is damage.
fn next_row(lines: &mut impl BufRead, number: usize) -> Result<Option<(u64, Row)>> {
    let mut line = Vec::new();
    let length = lines.read_until(b'\n', &mut line)?;
    let Some(line) = line.strip_suffix(b"\n") else { return Ok(None) };
    let row = Row::read(line).with_context(|| {
        format!("line {number} is damaged; to carry on, delete that line and all after it")
    })?;
    Ok(Some((length as u64, row)))
}
