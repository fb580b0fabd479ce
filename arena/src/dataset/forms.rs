//! Writing a data set as JSON lines, CSV or NumPy arrays.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use connect4_core::format::Layout;
use connect4_core::{Game, Size};
use connect4_files::FileKind;
use serde_json::{Map, Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::journal::{Journal, Row};

pub(super) const NPY_MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
const FIELDS: [&str; 4] = ["moves", "board", "score", "columns"];
/// No row of a data set is as long as this, in bytes.
const LONGEST_ROW: u64 = 64 << 10;

/// A kind of file that a data set is written as.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named for its format")]
pub enum Form {
    JsonLines,
    Csv,
    Npz,
}

impl Row {
    fn score(&self) -> i32 {
        self.columns.iter().copied().max().unwrap_or_default()
    }

    /// Kaggle's layout: the top row first, with 1 for the first player and 2 for the second.
    fn board(&self, size: Size) -> Result<Vec<u8>> {
        let (_, cells) = Layout::Kaggle.write(Game::from_moves(size, &self.moves)?.board());
        Ok(cells.into_iter().map(|cell| cell as u8).collect())
    }
}

impl Form {
    /// The form that a file's ending names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "jsonl" => Some(Self::JsonLines),
            "csv" => Some(Self::Csv),
            "npz" => Some(Self::Npz),
            _ => None,
        }
    }

    /// A data set is a file of its form with just our fields.
    pub fn kind(self) -> FileKind {
        let includes: fn(&File) -> bool = match self {
            Self::JsonLines => |file| {
                let row = serde_json::from_str::<Map<String, Value>>(&first_line(file));
                row.is_ok_and(|row| row.keys().eq(FIELDS))
            },
            Self::Csv => |file| first_line(file) == FIELDS.join(","),
            Self::Npz => |file| {
                let arrays = FIELDS.map(|name| format!("{name}.npy"));
                ZipArchive::new(file).is_ok_and(|archive| archive.file_names().flatten().eq(arrays))
            },
        };
        FileKind { name: "a data set", includes }
    }

    /// Writes the journal's `count` rows. The file appears only once it is whole.
    pub fn write(self, path: &Path, size: Size, journal: &mut Journal, count: usize) -> Result<()> {
        let mut found = 0;
        let mut longest = 1;
        for row in journal.rows()? {
            found += 1;
            longest = row?.moves.len().max(longest);
        }
        ensure!(found == count, "its progress file has lost rows; the same command carries on");
        self.kind().write_with(path, |file| {
            let mut out = BufWriter::new(file);
            match self {
                Self::JsonLines => write_json_lines(&mut out, size, journal),
                Self::Csv => write_csv(&mut out, size, journal),
                Self::Npz => write_npz(&mut out, size, journal, count, longest),
            }?;
            Ok(out.flush()?)
        })
    }
}

fn first_line(file: &File) -> String {
    BufReader::new(file.take(LONGEST_ROW)).lines().next().and_then(Result::ok).unwrap_or_default()
}

fn write_json_lines(out: &mut impl Write, size: Size, journal: &mut Journal) -> Result<()> {
    for row in journal.rows()? {
        let row = row?;
        let object = json!({ "moves": row.moves, "board": row.board(size)?, "score": row.score(), "columns": row.columns });
        writeln!(out, "{object}")?;
    }
    Ok(())
}

/// Lists are written as JSON, so that each of the four fields is one column.
fn write_csv(out: &mut impl Write, size: Size, journal: &mut Journal) -> Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(FIELDS)?;
    for row in journal.rows()? {
        let row = row?;
        let board = json!(row.board(size)?).to_string();
        let columns = json!(row.columns).to_string();
        table.write_record([&row.moves, &board, &row.score().to_string(), &columns])?;
    }
    Ok(table.flush()?)
}

/// The journal is read once for each array, so that nothing is held in memory. `longest` is the
/// length of the longest move string.
fn write_npz(
    out: impl Write + Seek,
    size: Size,
    journal: &mut Journal,
    count: usize,
    longest: usize,
) -> Result<()> {
    let mut archive = ZipWriter::new(out);
    let options = SimpleFileOptions::default().large_file(true);
    let mut array = |name, kind: &str, shape: String, bytes: &dyn Fn(Row) -> Result<Vec<u8>>| {
        archive.start_file(format!("{name}.npy"), options)?;
        archive.write_all(&npy_header(kind, &shape))?;
        journal.rows()?.try_for_each(|row| anyhow::Ok(archive.write_all(&bytes(row?)?)?))
    };
    let short = |score: i32| (score as i16).to_le_bytes();
    array("moves", &format!("<U{longest}"), format!("{count},"), &|row| {
        let padded = row.moves.bytes().chain(std::iter::repeat(0)).take(longest);
        Ok(padded.flat_map(|letter| u32::from(letter).to_le_bytes()).collect())
    })?;
    array("board", "|i1", format!("{count}, {}", size.cells()), &|row| row.board(size))?;
    array("score", "<i2", format!("{count},"), &|row| Ok(short(row.score()).into()))?;
    array("columns", "<i2", format!("{count}, {}", size.cols()), &|row| {
        Ok(row.columns.into_iter().flat_map(short).collect())
    })?;
    Ok(archive.finish().map(drop)?)
}

/// The start of a version 1 `.npy` file. The crates that write one take long to build.
fn npy_header(kind: &str, shape: &str) -> Vec<u8> {
    // This leaves the data aligned to 64 bytes.
    const LENGTH: usize = 128 - NPY_MAGIC.len() - 2;

    let fields = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    let padded = format!("{fields:0$}\n", LENGTH - 1);
    [NPY_MAGIC, &(LENGTH as u16).to_le_bytes(), padded.as_bytes()].concat()
}
