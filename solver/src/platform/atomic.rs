//! Writing a file all at once, so that a failure or a kill leaves the old one and no litter.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::FileKind;

const PREFIX: &str = ".connect4-";
const SUFFIX: &str = ".tmp";
/// A draft this old was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

/// Makes the file at `path`, or replaces one of the same `kind`.
pub fn write(path: &Path, kind: FileKind, bytes: &[u8]) -> io::Result<()> {
    replace(path, kind, |mut file| file.write_all(bytes))
}

/// Like [`write()`], for a backup, which must never give way to one that holds less. `check` is given the
/// old one, and says as a clause what would be lost with it.
pub fn write_backup(
    path: &Path,
    kind: FileKind,
    bytes: &[u8],
    check: impl FnOnce(&[u8]) -> Result<(), String>,
) -> io::Result<()> {
    kind.check_replaceable(path)?;
    if path.metadata().is_ok_and(|old| old.len() > 0) {
        let refusal = |loss| format!("{loss}. It is left as it is; choose another name");
        check(&std::fs::read(path)?)
            .map_err(|loss| io::Error::new(io::ErrorKind::AlreadyExists, refusal(loss)))?;
    }
    write(path, kind, bytes)
}

/// Like [`write()`], with whatever `contents` writes. It may be called twice, each time on an empty file.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    kind: FileKind,
    mut contents: impl FnMut(&File) -> Result<(), E>,
) -> Result<(), E> {
    // Through a link, it is the file pointed to that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    kind.check_replaceable(&path)?;
    let old = path.metadata().ok();
    remove_abandoned_drafts(folder_of(&path));
    let draft = draft(folder_of(&path), &mut contents, old.map(|old| old.permissions()))?;
    draft.persist(path).map(drop).map_err(|error| error.error.into())
}

/// Makes the file at `path`, or fails with [`io::ErrorKind::AlreadyExists`].
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let contents = &mut |mut file: &File| file.write_all(bytes);
    if let Some(file) = nameless::open(folder_of(path)) {
        fill(&file, contents, None)?;
        match nameless::link(&file, path) {
            // Some file systems have no links.
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {}
            linked => return linked,
        }
    }
    let draft = draft(folder_of(path), contents, None)?;
    draft.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The contents under a temporary name. Where the system allows, it gets that name only once whole.
fn draft<E: From<io::Error>>(
    folder: &Path,
    contents: &mut impl FnMut(&File) -> Result<(), E>,
    permissions: Option<Permissions>,
) -> Result<NamedTempFile<()>, E> {
    let mut names = tempfile::Builder::new();
    names.prefix(PREFIX).suffix(SUFFIX);
    if let Some(file) = nameless::open(folder) {
        fill(&file, contents, permissions.clone())?;
        if let Ok(named) = names.make_in(folder, |name| nameless::link(&file, name)) {
            return Ok(named);
        }
    }
    // Opened by hand so that the file gets the usual permissions, not a temporary file's.
    let (file, name) = names.make_in(folder, |name| File::create_new(name))?.into_parts();
    fill(&file, contents, permissions)?;
    Ok(NamedTempFile::from_parts((), name))
}

fn fill<E: From<io::Error>>(
    file: &File,
    contents: &mut impl FnMut(&File) -> Result<(), E>,
    permissions: Option<Permissions>,
) -> Result<(), E> {
    permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
    contents(file)?;
    Ok(file.sync_all()?)
}

/// Tidying up is no reason to fail, so errors are passed over.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft =
            name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age().is_some_and(|age| age > ABANDONED) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Files that are in no folder's list until they are linked, and so vanish with a killed process.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub(super) fn open(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok().map(File::from)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn open(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
