//! Keeping two runs from working on one file.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::output;

/// Whether this run now has `file` to itself, until it closes it.
pub(crate) fn take(file: &File) -> bool {
    // Some network file systems have no locks, and that is no reason to stop.
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// The lock on a file that each save replaces. It is held on another file beside that one.
pub(crate) struct Beside {
    path: PathBuf,
    _locked: Handle,
}

impl Beside {
    pub(crate) fn path(guarded: &Path) -> PathBuf {
        guarded.canonicalize().unwrap_or_else(|_| guarded.to_owned()).with_added_extension("lock")
    }

    pub(crate) fn take(guarded: &Path) -> Result<Self> {
        let path = Self::path(guarded);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // The lock's file is removed at the end, so it must not be one that holds something.
            ensure!(file.metadata()?.len() == 0, "{} is in the way", output::path(&path));
            ensure!(take(&file), "another run is using this file");
            // The run before may have removed the file between our opening it and our locking it.
            let locked = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for Beside {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
