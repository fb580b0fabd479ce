//! The folder that games are saved into, which other runs may be saving into too.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use connect4_app::session::SavedGame;

use crate::output;

pub(super) struct Archive {
    folder: PathBuf,
    /// What is added to a game's number to pass the files of other runs.
    offset: AtomicUsize,
}

impl Archive {
    /// Makes the folder if need be. Numbering carries on from the games in it.
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let named = || output::path(folder);
        std::fs::create_dir_all(folder).with_context(named)?;
        let number =
            |name: &str| name.strip_prefix("game-")?.strip_suffix(".c4")?.parse::<u32>().ok();
        let entries = folder.read_dir().with_context(named)?.flatten();
        let last = entries.filter_map(|entry| number(entry.file_name().to_str()?)).max();
        Ok(Self { folder: folder.to_owned(), offset: AtomicUsize::new(last.unwrap_or(0) as usize) })
    }

    /// Writes a new file, and never replaces one.
    pub(super) fn add(&self, number: usize, game: &SavedGame) -> Result<()> {
        loop {
            let file_number = number + self.offset.load(Ordering::Relaxed);
            let path = self.folder.join(format!("game-{file_number:04}.c4"));
            match game.save_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    self.offset.fetch_add(1, Ordering::Relaxed);
                }
                saved => {
                    return saved.with_context(|| format!("cannot write {}", output::path(&path)));
                }
            }
        }
    }
}
