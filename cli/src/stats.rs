//! `connect4 stats`: showing the player's progress, and moving it as one file.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use connect4_app::view::Block;
use connect4_app::{App, Effect, Stores};
use connect4_core::Voice;

use crate::output::{self, note, say};
use crate::typing::line_for;

/// The most that is read of a file of progress, in bytes.
const LIMIT: u64 = 1 << 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write all your games and progress to this file, for the site or another machine
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Merge such a file into your progress
    #[arg(long, value_name = "FILE", conflicts_with = "export")]
    import: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut app = App::new(Stores::usual(), rand::random());
        let outcome = match (&self.export, &self.import) {
            (Some(path), _) => export(&mut app, path),
            (_, Some(path)) => import(&mut app, path),
            _ => show(&mut app),
        };
        for effect in app.take_effects() {
            if let Effect::Tell(message) = effect {
                note(format_args!("note: {}", message.words(Voice::default())));
            }
        }
        outcome
    }
}

pub(crate) fn show(app: &mut App) -> Result<()> {
    say!("{}", app.summary())?;
    let Some(Block::Item(item)) = app.weakness() else { return Ok(()) };
    let Some(line) = line_for(&item.control.command) else { return Ok(()) };
    say!("To practise it, type `{line}` in a game of `connect4`.")
}

pub(crate) fn export(app: &mut App, path: &Path) -> Result<()> {
    let name = output::path(path);
    let export = app.export().context("your progress cannot be read")?;
    export.save(path).with_context(|| format!("cannot save {name}"))?;
    say!("Saved {name}.")
}

pub(crate) fn import(app: &mut App, path: &Path) -> Result<()> {
    let mut read = || -> Result<_> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(LIMIT).read_to_end(&mut bytes)?;
        app.import(&bytes).map_err(|refusal| anyhow!("{}", refusal.words(Voice::default())))
    };
    let message = read().with_context(|| format!("cannot import {}", output::path(path)))?;
    say!("{}", message.words(Voice::default()))
}
