//! Every report so far, in a file, so that a new coordinator can carry on. `docs/proofs.md` gives the
//! format.

use std::fs::{File, TryLockError};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use connect4_core::Size;

use super::ClusterError;
use super::job::{Report, encode};
use crate::engine::exact::Position;

const MAGIC: &[u8; 8] = b"C4JOBS\r\n";
/// Raise this with any change to what a [`Report`] holds, and go on reading the earlier ones.
const VERSION: u16 = 1;
/// Before each record stand its length and its checksum.
const FRAME_BYTES: u64 = 8;

pub(super) struct Journal(File);

impl Journal {
    /// Opens or makes the journal of one position, and gives each of its reports to `replay`.
    pub(super) fn open(
        path: &Path,
        size: Size,
        root: Position,
        mut replay: impl FnMut(Report) -> Result<(), ClusterError>,
    ) -> Result<Self, ClusterError> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network file systems have no locks, and that is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ClusterError::InUse);
        }
        let subject = encode(&([size.rows(), size.cols(), size.connect()], root));
        if file.metadata()?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &framed(&subject)].concat())?;
            return Ok(Self(file));
        }

        let mut reader = BufReader::new(&file);
        let mut start = Vec::new();
        reader.by_ref().take(MAGIC.len() as u64 + 2).read_to_end(&mut start)?;
        let Some(&[low, high]) = start.strip_prefix(MAGIC) else {
            return Err(ClusterError::WrongKind);
        };
        let version = u16::from_le_bytes([low, high]);
        if version != VERSION {
            return Err(ClusterError::Version(version));
        }
        match next_record(&mut reader)? {
            Record::Whole(found) if found == subject => {}
            Record::Whole(_) => return Err(ClusterError::OtherPosition),
            Record::Bad => return Err(ClusterError::Damaged { good_bytes: 0 }),
        }
        let mut end = reader.stream_position()?;
        while let Record::Whole(record) = next_record(&mut reader)? {
            let damaged = |_| ClusterError::Damaged { good_bytes: end };
            replay(Report::from_bytes(&record).map_err(damaged)?)?;
            end += FRAME_BYTES + record.len() as u64;
        }
        // A kill or a power cut may spoil the end. Damage with good records after it is something else.
        if let Record::Whole(_) = next_record(&mut reader)? {
            return Err(ClusterError::Damaged { good_bytes: end });
        }
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        Ok(Self(file))
    }

    pub(super) fn add(&mut self, report: &Report) -> Result<(), ClusterError> {
        Ok(self.0.write_all(&framed(&report.to_bytes()))?)
    }
}

fn framed(record: &[u8]) -> Vec<u8> {
    [&(record.len() as u32).to_le_bytes(), &crc32fast::hash(record).to_le_bytes(), record].concat()
}

enum Record {
    Whole(Vec<u8>),
    /// It is missing, cut off, empty or spoilt.
    Bad,
}

fn next_record(reader: &mut impl Read) -> std::io::Result<Record> {
    let mut frame = Vec::new();
    reader.take(FRAME_BYTES).read_to_end(&mut frame)?;
    let (&[len, checksum], _) = frame.as_chunks() else { return Ok(Record::Bad) };
    let len = u32::from_le_bytes(len);
    let mut record = Vec::new();
    let is_complete = reader.take(len.into()).read_to_end(&mut record)? == len as usize;
    let is_whole = is_complete && len > 0 && crc32fast::hash(&record).to_le_bytes() == checksum;
    Ok(if is_whole { Record::Whole(record) } else { Record::Bad })
}
