//! What the files of books, checkpoints and proofs have in common. Each has its own layout besides.

use std::io::{self, Read};
use std::path::Path;

use connect4_core::Size;

/// What each file starts with: its kind, its format's version, and its board.
pub(crate) fn header(magic: &[u8; 8], version: u16, size: Size) -> Vec<u8> {
    let measures = [size.rows(), size.cols(), size.connect()].map(|measure| measure as u8);
    [&magic[..], &version.to_le_bytes(), &measures].concat()
}

pub(crate) fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What comes before the checksum that `bytes` end with, if that is right.
pub(crate) fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (body, &sum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(sum)).then_some(body)
}

/// A file's `magic` and at most `limit` more bytes. One of another kind is read no further.
pub(crate) fn read(path: &Path, magic: &[u8; 8], limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(magic.len() as u64).read_to_end(&mut bytes)?;
    if bytes != magic {
        return Ok(None);
    }
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
