//! Keeping a long search's costliest results in a file. `docs/formats.md` gives the format.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use connect4_core::Size;
use connect4_files::FileKind;

use super::solver::Solver;
use crate::engine::Fact;
use crate::{Bounds, SolveError, file_format};

const MAGIC: &[u8; 8] = b"C4CHKP\r\n";
const FILE: FileKind =
    FileKind { name: "a checkpoint", includes: |file| FileKind::starts_with(file, MAGIC) };
const VERSION: u16 = 2;
/// Raise this with any change to what the search can prove. Version 1 files are of revision 1.
const SEARCH_REVISION: u16 = 3;
/// If a revision is ever found to have proved something false, raise this past it.
const OLDEST_SOUND_REVISION: u16 = 1;
/// This keeps a file under 160 MB. What is left out is quick to prove again.
const MOST_FACTS: usize = 8_000_000;

/// Why a checkpoint cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum CheckpointError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not a checkpoint")]
    WrongKind,
    #[error("this checkpoint has format version {0}, which needs a newer release")]
    Version(u16),
    #[error("the checkpoint is damaged or cut off; remove it to start again")]
    Damaged,
    #[error("this checkpoint is for {found}, not {expected}")]
    OtherBoard { found: Size, expected: Size },
    #[error("{0}")]
    Solver(#[from] SolveError),
    #[error(
        "this checkpoint is from revision {0} of the search, which is not trusted; remove it to start again"
    )]
    Disowned(u16),
}

/// A fact as it stands in the file.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Record {
    key: [u8; 16],
    lower: i8,
    upper: i8,
    effort: u8,
}

impl From<Fact> for Record {
    fn from(Fact { key, bounds, effort }: Fact) -> Self {
        let Bounds { lower, upper } = bounds;
        Self { key: key.to_le_bytes(), lower: lower.0 as i8, upper: upper.0 as i8, effort }
    }
}

struct Contents {
    /// That of the oldest search which has added to it.
    revision: u16,
    records: Vec<Record>,
}

impl Solver {
    /// Adds to the file the results for boards of `size` that took longest to prove. It keeps those
    /// that it had, unless it is full of costlier ones. A [fork](Self::fork) can do this while its
    /// parent searches. A failure leaves any earlier file as it was.
    ///
    /// A file that is no sound checkpoint for this size is an error, and is left as it is.
    pub fn save_checkpoint(&mut self, size: Size, path: &Path) -> Result<(), CheckpointError> {
        let mut contents = if path.metadata().is_ok_and(|file| file.len() > 0) {
            Contents::read(path, size)?
        } else {
            Contents { revision: SEARCH_REVISION, records: Vec::new() }
        };
        contents.revision = contents.revision.min(SEARCH_REVISION);
        let facts = self.engine(size)?.export(MOST_FACTS);
        contents.records.extend(facts.into_iter().map(Record::from));
        merge(&mut contents.records, MOST_FACTS);
        Ok(FILE.write(path, &contents.bytes(size))?)
    }

    /// Takes in a checkpoint's results, whatever memory they were found with, and counts them.
    pub fn load_checkpoint(&mut self, size: Size, path: &Path) -> Result<usize, CheckpointError> {
        let mut records = Contents::read(path, size)?.records;
        // In a table too small for them all, those that come last stay.
        records.sort_unstable_by_key(|record| record.effort);
        let engine = self.engine(size)?;
        for &Record { key, lower, upper, effort } in &records {
            let bounds = Bounds::new(lower.into(), upper.into());
            engine.import(Fact { key: u128::from_le_bytes(key), bounds, effort });
        }
        Ok(records.len())
    }
}

/// Leaves one record for each position, with all that was known of it, and only the `most` costly.
fn merge(records: &mut Vec<Record>, most: usize) {
    records.sort_unstable_by_key(|record| u128::from_le_bytes(record.key));
    records.dedup_by(|next, kept| {
        let is_same = next.key == kept.key;
        if is_same {
            kept.lower = kept.lower.max(next.lower);
            kept.upper = kept.upper.min(next.upper);
            kept.effort = kept.effort.max(next.effort);
        }
        is_same
    });
    if records.len() > most {
        records.select_nth_unstable_by_key(most, |record| Reverse(record.effort));
        records.truncate(most);
    }
}

impl Contents {
    fn bytes(&self, size: Size) -> Vec<u8> {
        let header = file_format::header(MAGIC, VERSION, size);
        let records = bytemuck::cast_slice(&self.records);
        file_format::with_checksum([&header[..], &self.revision.to_le_bytes(), records].concat())
    }

    fn read(path: &Path, expected: Size) -> Result<Self, CheckpointError> {
        let limit = 2 * (MOST_FACTS * size_of::<Record>()) as u64;
        let bytes = file_format::read(path, MAGIC, limit)?.ok_or(CheckpointError::WrongKind)?;
        // The checksum is looked at after the version, so that a newer format is named as one.
        let (body, _) = bytes.split_last_chunk::<4>().ok_or(CheckpointError::Damaged)?;
        let Some(&[low, high, rows, cols, connect, ref rest @ ..]) = body.get(MAGIC.len()..) else {
            return Err(CheckpointError::Damaged);
        };
        let (revision, rest) = match (u16::from_le_bytes([low, high]), rest) {
            (1, _) => (1, rest),
            (VERSION, &[low, high, ref rest @ ..]) => (u16::from_le_bytes([low, high]), rest),
            (VERSION, _) => return Err(CheckpointError::Damaged),
            (version, _) => return Err(CheckpointError::Version(version)),
        };
        let records: &[Record] =
            bytemuck::try_cast_slice(rest).map_err(|_| CheckpointError::Damaged)?;
        let is_in_order = records.iter().all(|record| record.lower <= record.upper);
        if file_format::checked(&bytes).is_none() || !is_in_order {
            return Err(CheckpointError::Damaged);
        }
        match Size::new(rows.into(), cols.into(), connect.into()) {
            Err(_) => Err(CheckpointError::Damaged),
            Ok(found) if found != expected => Err(CheckpointError::OtherBoard { found, expected }),
            Ok(_) if revision < OLDEST_SOUND_REVISION => Err(CheckpointError::Disowned(revision)),
            Ok(_) => Ok(Self { revision, records: records.to_vec() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_joins_bounds_and_at_the_cap_drops_only_the_cheapest() {
        let record = |key: u128, lower, upper, effort| Record {
            key: key.to_le_bytes(),
            lower,
            upper,
            effort,
        };
        let mut records =
            vec![record(1, -5, 3, 2), record(2, 0, 0, 4), record(3, 1, 9, 7), record(1, 1, 9, 6)];
        merge(&mut records, 2);
        records.sort_by_key(|record| record.key);
        assert_eq!(
            bytemuck::cast_slice::<_, u8>(&records),
            bytemuck::cast_slice::<_, u8>(&[record(1, 1, 3, 6), record(3, 1, 9, 7)])
        );
    }
}
