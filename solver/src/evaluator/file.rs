//! An evaluator's file. `docs/formats.md` gives the format.

use std::io;
use std::path::{Path, PathBuf};

use bytemuck::Zeroable;
use connect4_core::Size;
use connect4_core::text::printable;
use connect4_files::FileKind;

use super::Evaluator;
use super::inputs::INPUTS;
use super::network::{Head, Network, Row, WIDTH};
use crate::file_format;

const MAGIC: &[u8; 8] = b"C4EVAL\r\n";
const FILE: FileKind =
    FileKind { name: "an evaluator", includes: |file| FileKind::starts_with(file, MAGIC) };
/// Any change to the inputs or the layers needs a new version, and a way to read this one.
const VERSION: u16 = 1;
const ROW_BYTES: usize = INPUTS * WIDTH * size_of::<i16>();
const WEIGHT_BYTES: usize = ROW_BYTES + size_of::<[Head; 2]>();

/// Why a file of what has been learnt cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", printable(&path.to_string_lossy()))]
pub struct EvaluatorError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(String),
    #[error("this is not an evaluator; move it out of that folder")]
    WrongKind,
    #[error("this evaluator has format version {0}, which needs a newer release")]
    Version(u16),
    #[error("the evaluator is damaged or cut off; remove it, and the built-in one takes its place")]
    Damaged,
    #[error("this evaluator is not for {0}; give it back its own name")]
    OtherBoard(Size),
}

impl Evaluator {
    /// Where `connect4 learn` keeps what it learns, if the system has such a place.
    pub fn user_folder() -> Option<PathBuf> {
        Some(connect4_files::data_folder()?.join("learnt"))
    }

    /// The file in `folder` that is for boards of `size`.
    pub fn path(folder: &Path, size: Size) -> PathBuf {
        folder.join(format!("{}x{}x{}.evaluator", size.rows(), size.cols(), size.connect()))
    }

    /// What has been learnt of `size` in `folder`, if anything.
    pub fn open(folder: &Path, size: Size) -> Result<Option<Self>, EvaluatorError> {
        let path = Self::path(folder, size);
        let is_missing = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        };
        let read = match file_format::read(&path, MAGIC, 2 * WEIGHT_BYTES as u64) {
            Ok(Some(bytes)) => Self::from_bytes(&bytes, size),
            Ok(None) => Err(Fault::WrongKind),
            Err(error) if is_missing(&error) => return Ok(None),
            Err(error) => Err(Fault::Io(error.to_string())),
        };
        read.map(Some).map_err(|fault| EvaluatorError { path, fault })
    }

    /// Keeps it in `folder`, for boards of `size`. It replaces only another evaluator.
    pub fn save(&self, folder: &Path, size: Size) -> Result<(), EvaluatorError> {
        let path = Self::path(folder, size);
        let written =
            std::fs::create_dir_all(folder).and_then(|()| FILE.write(&path, &self.to_bytes(size)));
        written.map_err(|error| EvaluatorError { path, fault: Fault::Io(error.to_string()) })
    }

    /// The contents of its file for boards of `size`.
    pub fn to_bytes(&self, size: Size) -> Vec<u8> {
        let mut bytes = file_format::header(MAGIC, VERSION, size);
        bytes.extend(self.0.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        let head_weights: &[f32] = bytemuck::cast_slice(&self.0.heads[..]);
        bytes.extend(head_weights.iter().flat_map(|weight| weight.to_le_bytes()));
        file_format::with_checksum(bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8], size: Size) -> Result<Self, Fault> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(Fault::WrongKind)?;
        let version = after_magic.first_chunk().map(|&bytes| u16::from_le_bytes(bytes));
        if let Some(version) = version.filter(|&version| version > VERSION) {
            return Err(Fault::Version(version));
        }
        let body = file_format::checked(bytes).ok_or(Fault::Damaged)?;
        let header = file_format::header(MAGIC, VERSION, size);
        if body.len() != header.len() + WEIGHT_BYTES {
            return Err(Fault::Damaged);
        }
        let weights = body.strip_prefix(&header[..]).ok_or(Fault::OtherBoard(size))?;
        let (row_bytes, head_bytes) = weights.split_at(ROW_BYTES);

        let mut heads = [Head::zeroed(); 2];
        let head_weights: &mut [f32] = bytemuck::cast_slice_mut(&mut heads);
        for (weight, &bytes) in head_weights.iter_mut().zip(head_bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        let (rows, _) = row_bytes.as_chunks().0.as_chunks::<WIDTH>();
        let rows = rows.iter().map(|row| Row(row.map(i16::from_le_bytes)));
        Ok(Self(Network::new(INPUTS, rows, heads.into()).into()))
    }
}
