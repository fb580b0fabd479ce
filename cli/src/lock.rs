//! Keeping two runs from working on one file.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::output;

/// The lock on a file that each save replaces. It is held on another file beside that one.
pub(crate) struct LockFile {
    path: PathBuf,
    _locked: Handle,
}

impl LockFile {
    pub(crate) fn path(guarded: &Path) -> PathBuf {
        guarded.canonicalize().unwrap_or_else(|_| guarded.to_owned()).with_added_extension("lock")
    }

    pub(crate) fn take(guarded: &Path) -> Result<Self> {
        let path = Self::path(guarded);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // The lock's file is removed at the end, so it must not be one that holds something.
            ensure!(file.metadata()?.len() == 0, "{} is in the way", output::path(&path));
            ensure!(connect4_files::lock(&file), "another run is using this file");
            // The run before may have removed the file between our opening it and our locking it.
            let locked = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
