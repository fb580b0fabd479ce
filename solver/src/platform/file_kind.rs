//! The rule for every write: it replaces only a file of its own kind.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::atomic::folder_of;

/// A kind of file that we write.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// What to call one in a sentence, such as "a proof".
    pub name: &'static str,
    /// Whether a file is one, whole or damaged.
    pub includes: fn(&File) -> bool,
}

impl FileKind {
    /// For a write whose user has said that it may replace whatever is there.
    pub const ANY: Self = Self { name: "a file", includes: |_| true };

    /// Whether `file` starts with `bytes`, which is how most kinds are told.
    pub fn starts_with(file: &File, bytes: &[u8]) -> bool {
        let mut start = Vec::new();
        file.take(bytes.len() as u64).read_to_end(&mut start).is_ok() && start == bytes
    }

    /// Why a file of this kind could not be written at `path`. Long work asks this before it starts.
    pub fn check_writable(self, path: &Path) -> io::Result<()> {
        self.check_replaceable(path)?;
        if !folder_of(path).is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such folder"));
        }
        tempfile::tempfile_in(folder_of(path)).map(drop)
    }

    /// The rule itself. An empty file holds nothing to lose.
    pub(super) fn check_replaceable(self, path: &Path) -> io::Result<()> {
        let Ok(old) = path.metadata() else { return Ok(()) };
        let refuse = |kind, cause: &str| Err(io::Error::new(kind, cause));
        if old.is_dir() {
            refuse(io::ErrorKind::IsADirectory, "this is a folder")
        } else if !old.is_file() {
            refuse(io::ErrorKind::Other, "this is not an ordinary file")
        } else if old.len() > 0 && !(self.includes)(&File::open(path)?) {
            let cause = format!("it exists and is not {}; choose another name", self.name);
            refuse(io::ErrorKind::AlreadyExists, &cause)
        } else if old.permissions().readonly() {
            refuse(io::ErrorKind::PermissionDenied, "the file is read-only")
        } else {
            Ok(())
        }
    }
}
