//! Reading the positions of a data set in any of its forms, or of any other file of positions.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::format::{self, Options, Reader};
use connect4_core::{Game, Size};
use zip::ZipArchive;

use super::forms::{Form, NPY_MAGIC};

/// A move string of the longest game has about 2,000 letters.
const LONGEST_MOVES: usize = 4096;

/// Gives each position to `visit`, until that returns false.
pub fn each_game(
    path: &Path,
    size: Size,
    options: Options,
    mut visit: impl FnMut(Game) -> bool,
) -> Result<()> {
    let file = File::open(path)?;
    if Form::of(path) == Some(Form::Npz) {
        return each_in_npz(file, size, options, visit);
    }
    let mut reader = Reader::file(file, options);
    while let Some(position) = reader.next_position() {
        let position = position.map_err(|error| anyhow!("line {}: {error}", error.line()))?;
        if !visit(position.game()) {
            break;
        }
    }
    Ok(())
}

fn each_in_npz(
    file: File,
    size: Size,
    options: Options,
    mut visit: impl FnMut(Game) -> bool,
) -> Result<()> {
    const NOT_OURS: &str = "this is not an .npz file as `connect4 dataset` writes them";

    let mut archive = ZipArchive::new(file).context(NOT_OURS)?;
    // Moves alone might be legal on a board that they were not made for.
    if let Ok(mut boards) = archive.by_name("board.npy") {
        let fields = npy_fields(&mut boards).context(NOT_OURS)?;
        let fits = fields.contains(&format!(", {})", size.cells()));
        ensure!(fits, "its boards are not those of {size}; give --rows and --cols");
    }
    let mut array = BufReader::new(archive.by_name("moves.npy").context(NOT_OURS)?);
    let (count, letters) = strings_header(&mut array).context(NOT_OURS)?;
    let mut bytes = vec![0; 4 * letters];
    for row in 1..=count {
        array.read_exact(&mut bytes).context("the file is cut off")?;
        let letter = |&bytes: &[u8; 4]| {
            char::from_u32(u32::from_le_bytes(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER)
        };
        let moves: String = bytes.as_chunks().0.iter().map(letter).collect();
        let position = format::parse(moves.trim_end_matches('\0'), options);
        if !visit(position.with_context(|| format!("row {row}"))?.game()) {
            return Ok(());
        }
    }
    // The archive checks its checksum at the end.
    ensure!(array.read(&mut [0])? == 0, NOT_OURS);
    Ok(())
}

/// The text at the start of a `.npy` array, which gives its type and shape.
fn npy_fields(array: &mut impl Read) -> Option<String> {
    let mut start = [0; NPY_MAGIC.len() + 2];
    array.read_exact(&mut start).ok()?;
    let length = u16::from_le_bytes(start.strip_prefix(NPY_MAGIC)?.try_into().ok()?);
    let mut fields = String::new();
    array.take(length.into()).read_to_string(&mut fields).ok()?;
    Some(fields)
}

/// The number of strings in a `.npy` array of them, and the letters in each.
fn strings_header(array: &mut impl Read) -> Option<(usize, usize)> {
    let fields = npy_fields(array)?;
    let between = |before: &str, after: &str| {
        fields.split_once(before)?.1.split_once(after)?.0.parse::<usize>().ok()
    };
    between("'shape': (", ",)")
        .zip(between("'descr': '<U", "'").filter(|&letters| letters <= LONGEST_MOVES))
}
