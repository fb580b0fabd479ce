//! Finding the entries in a folder of submissions, naming them, and copying them.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// What systems and editors leave in a folder. Hidden files are passed over too.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
const LONGEST_ENDING: usize = 4;
const MOST_BYTES: u64 = 1 << 30;

pub(super) struct Entry {
    pub name: String,
    pub path: PathBuf,
}

pub(super) fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || LITTER.contains(&&*name)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What is in `folder`, in the order of its names.
pub(super) fn contents(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for found in folder.read_dir()? {
        let found = found?;
        paths.extend((!is_litter(&found.file_name())).then(|| found.path()));
    }
    paths.sort();
    Ok(paths)
}

impl Entry {
    /// It is named after its file without the ending. What follows the stop in `J. Smith` is no ending.
    pub(super) fn at(path: &Path) -> Self {
        let whole = file_name(path);
        let is_ending = |text: &str| {
            text.len() <= LONGEST_ENDING
                && text.chars().all(|own| own.is_ascii_alphanumeric() || own == '+')
        };
        let stem = whole
            .rsplit_once('.')
            .filter(|&(stem, ending)| !stem.is_empty() && is_ending(ending) && !path.is_dir());
        Self {
            name: stem.map_or(whole.as_str(), |(stem, _)| stem).to_owned(),
            path: path.to_owned(),
        }
    }

    /// Each file or subfolder of `folder`. Those that would share a name, or have one that is `taken`, keep their endings.
    pub(super) fn all_in(folder: &Path, taken: &[&str]) -> Result<Vec<Self>> {
        let mut entries = Vec::from_iter(contents(folder)?.iter().map(|path| Self::at(path)));
        let names = Vec::from_iter(entries.iter().map(|entry| entry.name.clone()));
        for entry in &mut entries {
            let is_shared = names.iter().filter(|name| **name == entry.name).count() > 1;
            if is_shared || taken.contains(&entry.name.as_str()) {
                entry.name = file_name(&entry.path);
            }
        }
        Ok(entries)
    }

    /// Copies its files into `folder`, and gives their checksum.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<u32> {
        let mut checksum = crc32fast::Hasher::new();
        let mut bytes = 0;
        fs::create_dir_all(folder)?;
        let is_wanted =
            |found: &walkdir::DirEntry| found.depth() == 0 || found.file_name() != ".git";
        for found in
            WalkDir::new(&self.path).sort_by_file_name().into_iter().filter_entry(is_wanted)
        {
            let found = found?;
            let within = match found.depth() {
                0 if found.path().is_dir() => continue,
                0 => Path::new(found.file_name()),
                _ => found.path().strip_prefix(&self.path)?,
            };
            let copy = folder.join(within);
            if found.file_type().is_dir() {
                fs::create_dir(copy)?;
            } else if found.path().is_file() {
                bytes += found.path().metadata()?.len();
                ensure!(bytes <= MOST_BYTES, "it is over the limit of 1 GiB");
                let contents = fs::read(found.path()).with_context(|| file_name(within))?;
                // A visit by a file manager is no change.
                if !within.iter().any(is_litter) {
                    checksum.update(within.as_os_str().as_encoded_bytes());
                    checksum.update(&contents);
                }
                write_runnable(&copy, &contents)?;
            }
        }
        Ok(checksum.finalize())
    }
}

/// A download loses the mark that a file can be run, so every copy gets it.
fn write_runnable(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    fs::write(path, contents)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
