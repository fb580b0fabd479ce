//! Replacing a file all at once.

use std::io::{self, Write};
use std::path::Path;

/// Writes `bytes` beside `path` and renames them into place, so a failure leaves the old file whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file pointed to that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("that is not an ordinary file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand so that the file gets the usual permissions, not a temporary file's.
    let mut file =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
