//! Part files: the scores that a build has found so far, appended as it goes.
//!
//! After the preamble come records, each with its own checksum, so a kill in the middle of a write
//! loses only that record. `docs/book.md` gives the layout.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::file::{PREAMBLE, preamble, read_preamble, u32_at};
use super::layers::Symbol;
use super::slots::Slots;
use super::{BookError, FILE_LIMIT, read_file};

const MAGIC: &[u8; 8] = b"C4PART\r\n";
const KIND: &str = "a part of a book build";
/// A slot and its symbol.
const ENTRY: usize = 5;

pub(super) struct Journal(File);

impl Journal {
    /// Opens or starts the part at `path`, and copies what it holds into `layer`.
    pub(super) fn resume(
        path: &Path,
        slots: &Slots,
        layer: &mut [Symbol],
    ) -> Result<Self, BookError> {
        if !path.exists() {
            crate::atomic::write(path, &preamble(MAGIC, slots))?;
        }
        let mut file = OpenOptions::new().read(true).write(true).open(path)?;
        // Some network file systems have no locks; a build there goes on without one.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another build is writing to this file").into());
        }
        let mut bytes = Vec::new();
        Read::by_ref(&mut file).take(FILE_LIMIT).read_to_end(&mut bytes)?;
        let whole = replay(&bytes, slots, layer)?;
        file.set_len(whole as u64)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(Self(file))
    }

    pub(super) fn append(&mut self, scores: &[(usize, Symbol)]) -> io::Result<()> {
        let mut record = (scores.len() as u32).to_le_bytes().to_vec();
        for &(slot, Symbol(symbol)) in scores {
            record.extend((slot as u32).to_le_bytes());
            record.push(symbol);
        }
        record.extend(crc32fast::hash(&record).to_le_bytes());
        self.0.write_all(&record)?;
        self.0.sync_data()
    }
}

/// The bytes of a part, and the book that it belongs to.
pub(super) fn read(path: &Path) -> Result<(Vec<u8>, Slots), BookError> {
    let bytes = read_file(path, MAGIC, KIND)?;
    let slots = read_preamble(&bytes, MAGIC, KIND)?;
    Ok((bytes, slots))
}

/// Copies a part's scores into `layer`, and says how many of its bytes were whole.
pub(super) fn replay(
    bytes: &[u8],
    slots: &Slots,
    layer: &mut [Symbol],
) -> Result<usize, BookError> {
    let theirs = read_preamble(bytes, MAGIC, KIND)?;
    let (found, expected) = ((theirs.size(), theirs.depth()), (slots.size(), slots.depth()));
    if found != expected {
        return Err(BookError::OtherBook { found, expected });
    }
    let mut at = PREAMBLE;
    while let Some(entries) = record(&bytes[at..]) {
        for entry in entries.chunks_exact(ENTRY) {
            let slot = u32_at(entry, 0).and_then(|slot| layer.get_mut(slot));
            let (slot, symbol) =
                (slot.ok_or(BookError::Damaged("it names no position"))?, Symbol(entry[4]));
            if slot.score().is_some() && *slot != symbol {
                return Err(BookError::Damaged("it disagrees with an earlier score"));
            }
            *slot = symbol;
        }
        at += 4 + entries.len() + 4;
    }
    Ok(at)
}

/// The entries of the record that `bytes` start with, if it is whole.
fn record(bytes: &[u8]) -> Option<&[u8]> {
    let end = u32_at(bytes, 0)?.checked_mul(ENTRY)?.checked_add(4)?;
    (u32_at(bytes, end)? == crc32fast::hash(&bytes[..end]) as usize).then(|| &bytes[4..end])
}
