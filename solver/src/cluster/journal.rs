//! Every report so far, in a file, so that a new coordinator can carry on. `docs/formats.md` gives the
//! format.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use connect4_core::Size;
use crc32fast::Hasher;

use super::ClusterError;
use super::job::{Report, encode};
use crate::engine::exact::Position;

const MAGIC: &[u8; 8] = b"C4JOBS\r\n";
/// Raise this with any change to what a [`Report`] holds, and go on reading the earlier ones.
const VERSION: u16 = 2;
/// Before each record stand its length and its checksum.
const FRAME_BYTES: usize = 8;

pub(super) struct Journal {
    file: File,
    version: u16,
}

impl Journal {
    /// Opens or makes the journal of one position, and gives each of its reports to `replay`.
    /// If that fails, the file is left as it was.
    pub(super) fn open(
        path: &Path,
        size: Size,
        root: Position,
        mut replay: impl FnMut(Report) -> Result<(), ClusterError>,
    ) -> Result<Self, ClusterError> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(ClusterError::WrongKind);
        }
        if !connect4_files::lock(&file) {
            return Err(ClusterError::InUse);
        }
        let subject = encode(&([size.rows(), size.cols(), size.connect()], root));
        if file.metadata()?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &framed(&subject)].concat())?;
            return Ok(Self { file, version: VERSION });
        }

        let mut reader = BufReader::new(&file);
        let mut start = Vec::new();
        reader.by_ref().take(MAGIC.len() as u64 + 2).read_to_end(&mut start)?;
        let Some(&[low, high]) = start.strip_prefix(MAGIC) else {
            return Err(ClusterError::WrongKind);
        };
        let version = u16::from_le_bytes([low, high]);
        if !(1..=VERSION).contains(&version) {
            return Err(ClusterError::Version(version));
        }
        match whole(&next_record(&mut reader)?) {
            Some(found) if found == subject => {}
            Some(_) => return Err(ClusterError::OtherPosition),
            None => return Err(ClusterError::Damaged { good_bytes: 0 }),
        }
        let mut end = reader.stream_position()?;
        let mut record = next_record(&mut reader)?;
        while let Some(report) = whole(&record) {
            let damaged = |_| ClusterError::Damaged { good_bytes: end };
            replay(Report::from_bytes(report).map_err(damaged)?)?;
            end += record.len() as u64;
            record = next_record(&mut reader)?;
        }
        if !is_cut_off(&record) {
            return Err(ClusterError::Damaged { good_bytes: end });
        }
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        Ok(Self { file, version })
    }

    pub(super) fn add(&mut self, report: &Report) -> Result<(), ClusterError> {
        if self.version < VERSION {
            // Version 1 only lacks a kind of step, so its reports can stay as they are.
            self.file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
            self.file.write_all(&VERSION.to_le_bytes())?;
            self.file.seek(SeekFrom::End(0))?;
            self.version = VERSION;
        }
        Ok(self.file.write_all(&framed(&report.to_bytes()))?)
    }
}

fn framed(value: &[u8]) -> Vec<u8> {
    [&(value.len() as u32).to_le_bytes(), &crc32fast::hash(value).to_le_bytes(), value].concat()
}

/// What a record says of its value.
struct Frame {
    len: usize,
    checksum: u32,
}

impl Frame {
    /// The frame that `bytes` start with, and all that follows it.
    fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (len, rest) = bytes.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk()?;
        let len = u32::from_le_bytes(*len) as usize;
        Some((Self { len, checksum: u32::from_le_bytes(*checksum) }, rest))
    }
}

/// The next frame and the bytes that it claims, or as much of those as the file has.
fn next_record(reader: &mut impl Read) -> std::io::Result<Vec<u8>> {
    let mut record = Vec::new();
    reader.take(FRAME_BYTES as u64).read_to_end(&mut record)?;
    let len = Frame::split(&record).map_or(0, |(frame, _)| frame.len);
    reader.take(len as u64).read_to_end(&mut record)?;
    Ok(record)
}

/// A record's value, if it is all there and sound.
fn whole(record: &[u8]) -> Option<&[u8]> {
    let (frame, value) = Frame::split(record)?;
    // Zeros would pass for an empty value, and no value is empty.
    let is_complete = frame.len > 0 && value.len() == frame.len;
    (is_complete && crc32fast::hash(value) == frame.checksum).then_some(value)
}

/// Whether the file ends in a record that was never written in full.
///
/// A damaged length may run past the end too, and no checksum covers it. What follows it then gives it
/// away: a report that does end, or bytes that are no report, or other records.
fn is_cut_off(record: &[u8]) -> bool {
    let Some((frame, value)) = Frame::split(record) else { return true };
    let is_unfinished_report = || {
        let report = postcard::from_bytes::<Report>(value);
        matches!(report, Err(postcard::Error::DeserializeUnexpectedEnd))
    };
    value.len() < frame.len && is_unfinished_report() && !holds_a_record(value)
}

/// Whether a whole record starts anywhere in `bytes`.
fn holds_a_record(bytes: &[u8]) -> bool {
    // Many places look like a frame, and summing each one's value would take quadratic time. But a
    // checksum is right just if it leads from the sum before its value to the sum after it.
    let mut hasher = Hasher::new();
    let mut sums_before = vec![0];
    for &byte in bytes {
        hasher.update(&[byte]);
        sums_before.push(hasher.clone().finalize());
    }
    (0..bytes.len()).any(|at| {
        let Some((frame, rest)) = Frame::split(&bytes[at..]) else { return false };
        if !(1..=rest.len()).contains(&frame.len) {
            return false;
        }
        let start = at + FRAME_BYTES;
        let mut sum = Hasher::new_with_initial(sums_before[start]);
        sum.combine(&Hasher::new_with_initial_len(frame.checksum, frame.len as u64));
        sum.finalize() == sums_before[start + frame.len]
    })
}
