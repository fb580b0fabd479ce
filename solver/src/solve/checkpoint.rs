//! Keeping a long search's costliest results in a file. `docs/solving.md` gives the format.

use std::io::{self, Read};
use std::path::Path;

use connect4_core::Size;

use super::Solver;
use crate::basis::{Bounds, Fact, SolveError};
use crate::platform::atomic;

const MAGIC: &[u8; 8] = b"C4CHKP\r\n";
const VERSION: u16 = 1;
const RECORD: usize = 19;
/// This keeps a file under 160 MB. What is left out is quick to prove again.
const MOST_FACTS: usize = 8_000_000;

/// Why a checkpoint cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
}

impl Solver {
    /// Writes the results for boards of `size` that took longest to prove. A [fork](Self::fork) can
    /// do this while its parent searches. A failure leaves any earlier file as it was.
    pub fn save_checkpoint(&mut self, size: Size, path: &Path) -> Result<(), CheckpointError> {
        let measures = [size.rows(), size.cols(), size.connect()].map(|n| n as u8);
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &measures].concat();
        for Fact { key, bounds, effort } in self.engine(size)?.export(MOST_FACTS) {
            bytes.extend(key.to_le_bytes());
            bytes.extend([bounds.lower.0 as u8, bounds.upper.0 as u8, effort]);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(atomic::write(path, &bytes)?)
    }

    /// Takes in a checkpoint's results, whatever memory they were found with, and counts them.
    pub fn load_checkpoint(&mut self, size: Size, path: &Path) -> Result<usize, CheckpointError> {
        let mut file = std::fs::File::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes != MAGIC {
            return Err(CheckpointError::WrongKind);
        }
        file.take(2 * (MOST_FACTS * RECORD) as u64).read_to_end(&mut bytes)?;
        let records = records(&bytes, size)?;
        let engine = self.engine(size)?;
        for &[ref key @ .., lower, upper, effort] in records {
            let bounds = Bounds::new((lower as i8).into(), (upper as i8).into());
            engine.import(Fact { key: u128::from_le_bytes(*key), bounds, effort });
        }
        Ok(records.len())
    }
}

fn records(bytes: &[u8], expected: Size) -> Result<&[[u8; RECORD]], CheckpointError> {
    let (body, &sum) = bytes.split_last_chunk().ok_or(CheckpointError::Damaged)?;
    let Some(&[low, high, rows, cols, connect, ref rest @ ..]) = body.get(MAGIC.len()..) else {
        return Err(CheckpointError::Damaged);
    };
    let version = u16::from_le_bytes([low, high]);
    if version != VERSION {
        return Err(CheckpointError::Version(version));
    }
    let (records, left_over) = rest.as_chunks::<RECORD>();
    let is_in_order = |&[.., lower, upper, _]: &[u8; RECORD]| lower as i8 <= upper as i8;
    let is_whole = crc32fast::hash(body) == u32::from_le_bytes(sum) && left_over.is_empty();
    if !is_whole || !records.iter().all(is_in_order) {
        return Err(CheckpointError::Damaged);
    }
    match Size::new(rows.into(), cols.into(), connect.into()) {
        Ok(found) if found == expected => Ok(records),
        Ok(found) => Err(CheckpointError::OtherBoard { found, expected }),
        Err(_) => Err(CheckpointError::Damaged),
    }
}
