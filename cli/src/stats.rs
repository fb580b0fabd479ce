//! `connect4 stats`, and opening the player's progress.

use anyhow::Result;
use connect4_solver::session::progress::{Folder, Progress};

use crate::output::{note, say};

/// The progress in the data folder. Where there is no such folder, it lasts for this run.
pub(crate) fn open() -> Progress {
    Folder::usual().map(Progress::on).unwrap_or_default()
}

/// Takes in what the window or another terminal has added.
pub(crate) fn refresh(progress: &mut Progress) {
    progress.refresh().iter().for_each(|fault| note(format_args!("note: {fault}")));
}

pub(crate) fn show(progress: &mut Progress) -> Result<()> {
    refresh(progress);
    say!("{}", progress.summary())
}
