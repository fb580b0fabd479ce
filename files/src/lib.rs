//! Writing users' files. A write replaces only a file of its own kind, and all at once, so that a
//! failure or a kill leaves the old one whole.

use std::fs::{File, Permissions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".connect4-";
const DRAFT_SUFFIX: &str = ".tmp";
/// A draft this old was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

/// Where the user's history, games, progress and learnt boards are kept, if the system has such a place.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "connect4")?.data_dir().to_owned())
}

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

    /// Why a file of this kind may not take the place of what is at `path`. An empty file holds nothing to lose.
    pub fn check_replaceable(self, path: &Path) -> io::Result<()> {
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

    /// Makes the file at `path`, or replaces one of this kind.
    pub fn write(self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write_with(path, |mut file| file.write_all(bytes))
    }

    /// The same, with whatever `contents` writes.
    pub fn write_with<E: From<io::Error>>(
        self,
        path: &Path,
        contents: impl FnOnce(&File) -> Result<(), E>,
    ) -> Result<(), E> {
        // Through a link, it is the file pointed to that is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.check_replaceable(&path)?;
        remove_abandoned_drafts(folder_of(&path));
        let permissions = path.metadata().ok().map(|old| old.permissions());
        let draft = draft_for(&path, permissions, contents)?;
        draft.persist(path).map_err(io::Error::from)?;
        Ok(())
    }
}

/// Makes the file at `path`, or fails with [`io::ErrorKind::AlreadyExists`].
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft_for(path, None, |mut file| file.write_all(bytes))?.persist_noclobber(path)?;
    Ok(())
}

/// Whether this run now has `file` to itself, until it closes it.
pub fn lock(file: &File) -> bool {
    // Some network file systems have no locks, and that is no reason to stop.
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file beside `path` with the `contents`. It gets its name only once it is whole, so that a kill
/// while they are written leaves nothing behind.
fn draft_for<E: From<io::Error>>(
    path: &Path,
    permissions: Option<Permissions>,
    contents: impl FnOnce(&File) -> Result<(), E>,
) -> Result<NamedTempFile<()>, E> {
    let nameless = tempfile::tempfile_in(folder_of(path))?;
    contents(&nameless)?;
    let mut names = tempfile::Builder::new();
    names.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
    Ok(names.make_in(folder_of(path), |name| give_name(&nameless, name, permissions.clone()))?)
}

/// Linux can link a nameless file, on most file systems. Elsewhere it is copied.
fn give_name(mut nameless: &File, name: &Path, permissions: Option<Permissions>) -> io::Result<()> {
    let protect = |file: &File| permissions.clone().map_or(Ok(()), |old| file.set_permissions(old));
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};

        protect(nameless)?;
        nameless.sync_all()?;
        let handle = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(nameless));
        if linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    let mut named = File::create_new(name)?;
    let mut copy = || {
        protect(&named)?;
        nameless.rewind()?;
        io::copy(&mut nameless, &mut named)?;
        named.sync_all()
    };
    copy().inspect_err(|_| _ = std::fs::remove_file(name))
}

/// Tidying up is no reason to fail, so errors are passed over.
fn remove_abandoned_drafts(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age() > Some(ABANDONED) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
