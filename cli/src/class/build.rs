//! Building entries, each in a copy of its own folder.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use connect4_app::session::Seat;
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Cancel, parallel};
use tempfile::TempDir;

use super::entries::Entry;
use super::recipe::{self, Recipe, Runner};
use super::{Exclusion, printable_lines};
use crate::interrupt;
use crate::options::seconds;
use crate::progress::Progress;
use crate::referee::{BuiltEntry, Entrant, Fault, ProgramCommand, Run, Turn, run_to_end};

/// A compiler's first errors say the most.
const MOST_LINES: usize = 40;
/// An entry is started once before its first move, which also reads it into the system's memory. This ends one that waits.
const FIRST_START: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Building {
    /// The time that building one entry may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    build_limit: Duration,
}

/// Entries that have been built. Their copies are removed when this is dropped.
pub(super) struct Built {
    pub entrants: Vec<Entrant>,
    pub excluded: Vec<Exclusion>,
    _copies: TempDir,
}

/// An entry's copy, before it is built.
struct Copy {
    folder: PathBuf,
    checksum: u32,
    recipe: Recipe,
}

impl Building {
    /// The copies are never in the report, which the whole class gets.
    pub(super) fn build_all(&self, entries: &[Entry], size: Size) -> Result<Built> {
        let copies = tempfile::Builder::new().prefix("connect4-entries-").tempdir();
        let copies = copies.context("cannot make a temporary folder for the entries")?;
        // All are written before any is started, since a file cannot be run while a child holds it open for writing.
        let copy = |(place, entry): (usize, &Entry)| {
            let folder = copies.path().join(place.to_string());
            let checksum = entry.copy_to(&folder)?;
            let folder = recipe::unwrapped(folder)?;
            Ok(Copy { recipe: Recipe::of(&folder)?, folder, checksum })
        };
        let unbuilt: Vec<Result<Copy>> = entries.iter().enumerate().map(copy).collect();
        let (mut entrants, mut excluded) = (Vec::new(), Vec::new());
        let progress = Progress::bar("entries built");
        interrupt::catching(|cancel| {
            let game = Game::new(Board::new(size, Side::X));
            let work = |(): &mut (), (entry, copy): (_, Result<Copy>)| {
                let turn = Turn { game: &game, limit: self.build_limit, cancel };
                (entry, copy.and_then(|copy| copy.build(turn)))
            };
            // A build must not run out of time because of the others.
            let workers = vec![(); (parallel::cores() / 2).max(1)];
            parallel::in_order(
                entries.iter().zip(unbuilt),
                workers,
                &Cancel::default(),
                work,
                |(entry, built)| {
                    ensure!(!cancel.is_cancelled(), "stopped while the entries were being built");
                    let Entry { name, path } = entry;
                    match built {
                        Ok(built) => entrants.push(Entrant {
                            name: name.clone(),
                            seat: seat_of(entry),
                            entry: Some(built),
                        }),
                        Err(error) => {
                            let reason = printable_lines(&format!("{error:#}"));
                            excluded.push(Exclusion {
                                name: name.clone(),
                                path: path.clone(),
                                reason,
                            });
                        }
                    }
                    progress.set(entrants.len() + excluded.len(), entries.len());
                    anyhow::Ok(())
                },
            )
        })?;
        Ok(Built { entrants, excluded, _copies: copies })
    }
}

/// What a saved game calls it. A program's path has a separator.
fn seat_of(entry: &Entry) -> Seat {
    let path = entry.path.to_string_lossy();
    Seat::Program(if path.contains(['/', '\\']) { path.into_owned() } else { format!("./{path}") })
}

impl Copy {
    fn build(self, turn: Turn<'_>) -> Result<BuiltEntry> {
        let Self { folder, checksum, recipe: Recipe { build, runner, is_kept } } = self;
        let before = recipe::programs(&folder);
        if let Some(build) = build {
            compile(&ProgramCommand::in_folder(&folder, &build)?, turn)?;
        }
        let run = match runner {
            Runner::Command(words) => words,
            Runner::Made => recipe::made(&folder, &before)?,
        };
        let mut command =
            ProgramCommand::in_folder(&folder, &run).context("it cannot be started")?;
        command.is_kept = is_kept;
        if let Err(fault @ Fault::NotStarted(_)) =
            run_to_end(&command, Turn { limit: FIRST_START, ..turn })?.ending
        {
            bail!("{fault}");
        }
        Ok(BuiltEntry { command, checksum })
    }
}

fn compile(compiler: &ProgramCommand, turn: Turn<'_>) -> Result<()> {
    let Run { ending, output, .. } = run_to_end(compiler, turn)?;
    let cause = match ending {
        Ok(status) if status.success() => return Ok(()),
        Ok(_) => "it did not compile".to_owned(),
        Err(Fault::Timeout(limit)) => format!("its build took over {} s", limit.as_secs_f64()),
        Err(fault) => format!("its build failed, since {fault}"),
    };
    let words = if output.stderr.trim().is_empty() { output.stdout } else { output.stderr };
    let lines = [cause.as_str()].into_iter().chain(words.trim_end().lines().take(MOST_LINES));
    Err(anyhow!(Vec::from_iter(lines).join("\n")))
}
