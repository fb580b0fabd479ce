//! What a store of texts must do, and the one that is a folder.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use super::damaged;

const ENDING: &str = ".json";
/// The longest text, in bytes.
const LIMIT: u64 = 64 << 20;

/// A store of named texts, such as a folder or a browser's storage.
pub trait TextStore: fmt::Debug {
    fn names(&self) -> io::Result<Vec<String>>;
    fn read(&self, name: &str) -> io::Result<String>;
    /// Stores a text under a new name, whole or not at all.
    fn add(&mut self, name: &str, text: &str) -> io::Result<()>;
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

/// A store with a file for each text.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder is made when there is first something to keep.
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{ENDING}"))
    }
}

impl TextStore for Folder {
    fn names(&self) -> io::Result<Vec<String>> {
        let entries = match self.0.read_dir() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let files = entries.flatten().map(|entry| entry.file_name());
        Ok(files.filter_map(|file| Some(file.to_str()?.strip_suffix(ENDING)?.to_owned())).collect())
    }

    fn read(&self, name: &str) -> io::Result<String> {
        let file = self.file(name);
        let metadata = file.metadata()?;
        if !metadata.is_file() || metadata.len() > LIMIT {
            return Err(io::Error::other("it is no ordinary file of at most 64 MiB"));
        }
        let not_text = |_| io::Error::new(io::ErrorKind::InvalidData, damaged("not UTF-8 text"));
        String::from_utf8(fs::read(file)?).map_err(not_text)
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        if text.len() as u64 > LIMIT {
            return Err(io::Error::other("it would be over the limit of 64 MiB"));
        }
        fs::create_dir_all(&self.0)?;
        connect4_files::create(&self.file(name), text.as_bytes())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.file(name))
    }
}
