//! Part files: the scores that a build has found so far, appended as it goes.
//!
//! After the preamble and its copy come records, each with its own checksum, so a kill in the middle
//! of a write, or a flipped bit, loses only that record. A part only ever grows: damage stays where it
//! is, and every reader passes over it. `docs/formats.md` gives the layout.

use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use connect4_core::text::count;

use super::error::{BookError, Result};
use super::file::{self, FILE_LIMIT, PREAMBLE, preamble, read_preamble, u32_at};
use super::slots::Slots;
use super::symbol::Symbol;
use crate::file_format::{checked, with_checksum};

const MAGIC: &[u8; 8] = b"C4PART\r\n";
const KIND: &str = "a part of a book build";
/// A slot and its symbol.
const ENTRY: usize = 5;

/// A record's count and its checksum.
const OVERHEAD: usize = 8;

/// What cannot be read in a part file. Everything else in it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// Where the first damaged stretch starts, in bytes.
    pub offset: usize,
    /// About how many scores the damaged stretches held.
    pub lost: usize,
    /// How many scores are whole.
    pub kept: usize,
}

impl Damage {
    /// The damage in the part file at `path`, if it has any.
    pub fn in_part(path: &Path) -> Result<Option<Self>> {
        BookError::about(path, || {
            let (bytes, slots) = read(path)?;
            let mut layer = vec![Symbol::default(); slots.len(slots.depth)];
            replay(&bytes, &slots, &mut layer)
        })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { offset, lost, kept } = *self;
        let lost = count(lost, "score");
        write!(f, "damaged or cut off at byte {offset}: about {lost} lost, {kept} kept")
    }
}

pub(crate) struct Journal(File);

impl Journal {
    /// Opens or starts the part at `path`, and copies what it holds into `layer`.
    pub(crate) fn resume(path: &Path, slots: &Slots, layer: &mut [Symbol]) -> Result<Self> {
        let mut file = open_or_start(path, slots)?;
        if !connect4_files::lock(&file) {
            return Err(io::Error::other("another build is writing to this file").into());
        }
        let mut bytes = Vec::new();
        Read::by_ref(&mut file).take(FILE_LIMIT).read_to_end(&mut bytes)?;
        replay(&bytes, slots, layer)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(Self(file))
    }

    pub(crate) fn append(&mut self, scores: &[(usize, Symbol)]) -> io::Result<()> {
        let mut record = (scores.len() as u32).to_le_bytes().to_vec();
        for &(slot, Symbol(symbol)) in scores {
            record.extend((slot as u32).to_le_bytes());
            record.push(symbol);
        }
        self.0.write_all(&with_checksum(record))?;
        self.0.sync_data()
    }
}

/// Two builds that start together must come to the same file, or its lock would not part them.
fn open_or_start(path: &Path, slots: &Slots) -> io::Result<File> {
    // The other build may finish, and remove the file, between any two steps here.
    loop {
        match OpenOptions::new().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {}
            opened => return opened,
        }
        match connect4_files::create(path, &preamble(MAGIC, slots).repeat(2)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
}

/// The bytes of a part, and the book that it belongs to.
pub(crate) fn read(path: &Path) -> Result<(Vec<u8>, Slots)> {
    let bytes = file::read(path, MAGIC, KIND)?;
    let slots = read_preamble(&bytes, MAGIC, KIND)?;
    records_start(&bytes)?;
    Ok((bytes, slots))
}

/// Copies a part's scores into `layer`, passing over the records that are not whole.
pub(crate) fn replay(bytes: &[u8], slots: &Slots, layer: &mut [Symbol]) -> Result<Option<Damage>> {
    let theirs = read_preamble(bytes, MAGIC, KIND)?;
    let mut end = records_start(bytes)?;
    let found = (theirs.size, theirs.depth);
    let expected = (slots.size, slots.depth);
    if found != expected {
        return Err(BookError::OtherBook { found, expected });
    }
    let mut kept = 0;
    let mut gaps = Vec::new();
    while let Some((start, entries)) = next_record(bytes, end, slots) {
        gaps.extend((start > end).then_some(end..start));
        for entry in entries.chunks_exact(ENTRY) {
            let (slot, symbol) = read_entry(entry, slots)
                .ok_or(BookError::Damaged("it holds an impossible position or score"))?;
            if layer[slot].score().is_some() && layer[slot] != symbol {
                return Err(BookError::Damaged("it disagrees with an earlier score"));
            }
            layer[slot] = symbol;
            kept += 1;
        }
        end = start + entries.len() + OVERHEAD;
    }
    gaps.extend((bytes.len() > end).then_some(end..bytes.len()));
    let lost = gaps.iter().map(|gap| gap.len().saturating_sub(OVERHEAD).div_ceil(ENTRY)).sum();
    Ok(gaps.first().map(|gap| Damage { offset: gap.start, lost, kept }))
}

/// No checksum covers the preamble, and damage to it could pass the scores off as another board's. So
/// a copy follows it, in all but the earliest parts.
fn records_start(bytes: &[u8]) -> Result<usize> {
    let (preamble, rest) = bytes.split_at(PREAMBLE);
    if rest.starts_with(preamble) {
        Ok(2 * PREAMBLE)
    } else if rest.starts_with(MAGIC) {
        Err(BookError::Damaged("the two copies of its header differ"))
    } else {
        Ok(PREAMBLE)
    }
}

fn read_entry(entry: &[u8], slots: &Slots) -> Option<(usize, Symbol)> {
    let slot = u32_at(entry, 0).filter(|&slot| slot < slots.len(slots.depth))?;
    let symbol = Symbol(entry[4]);
    symbol.is_possible(slots.size).then_some((slot, symbol))
}

/// The first whole record at or after `from`: where it starts, and its entries.
fn next_record<'a>(bytes: &'a [u8], from: usize, slots: &Slots) -> Option<(usize, &'a [u8])> {
    // Looking at the entries first rules a false start out at once, where a checksum reads it all.
    let is_plausible = |&start: &usize| {
        let count = u32_at(bytes, start).unwrap_or(0);
        let entries = bytes.get(start + 4..).unwrap_or_default().chunks_exact(ENTRY);
        let fits = count <= entries.len();
        start == from || fits && entries.take(count).all(|entry| read_entry(entry, slots).is_some())
    };
    let mut starts = (from..bytes.len()).filter(is_plausible);
    starts.find_map(|start| Some((start, record(&bytes[start..])?)))
}

/// The entries of the record that `bytes` start with, if it is whole.
fn record(bytes: &[u8]) -> Option<&[u8]> {
    let length = u32_at(bytes, 0)?.checked_mul(ENTRY)?.checked_add(OVERHEAD)?;
    checked(bytes.get(..length)?)?.get(4..)
}
