//! A tournament's report: web pages that open from disk, and a table for a grade book.

mod lessons;
mod pages;
mod rows;
mod spreadsheet;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use askama::Template;
use connect4_core::Size;
use connect4_files::FileKind;

use self::pages::{EntryPage, IndexPage, Repeater};
use super::entries::file_name;
use crate::output;
use crate::referee::{Lineup, Outcome, Rules};

const INDEX: &str = "index.html";
const STANDINGS: &str = "standings.csv";
const LOG: &str = "games.log";
const PAGE: FileKind = FileKind {
    name: "a page of a report",
    includes: |file| FileKind::starts_with(file, b"<!doctype html><!-- connect4 report -->"),
};

pub(super) struct Report {
    folder: PathBuf,
}

impl Report {
    /// Makes the folder if need be, and checks before any game that the report can be written.
    pub(super) fn open(folder: &Path, entries: Option<&Path>) -> Result<Self> {
        let cannot_write = |path: &Path| format!("cannot write {}", output::path(path));
        if let Some(entries) = entries {
            let whole = std::path::absolute(folder)?;
            let existing =
                whole.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or(whole);
            let is_within = existing.starts_with(entries.canonicalize()?);
            ensure!(
                !is_within,
                "the report must be outside the folder of entries, or it would be one of them"
            );
        }
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        for (kind, name) in [(PAGE, INDEX), (spreadsheet::KIND, STANDINGS)] {
            let path = folder.join(name);
            kind.check_writable(&path).with_context(|| cannot_write(&path))?;
        }
        Ok(Self { folder: folder.to_owned() })
    }

    pub(super) fn log(&self) -> PathBuf {
        self.folder.join(LOG)
    }

    /// Gives the path of its first page.
    pub(super) fn write(
        &self,
        lineup: &Lineup<'_>,
        outcome: &mut Outcome,
        rules: &Rules,
        size: Size,
    ) -> Result<PathBuf> {
        let rows = rows::of(lineup, &outcome.standings);
        let caveat = outcome
            .failure
            .as_ref()
            .map(|failure| format!("These results are not final: {failure:#}."));
        // Whoever has stopped a run does not want to wait for the coach.
        let lessons = if caveat.is_none() {
            lessons::find(lineup, &mut outcome.games, size)?
        } else {
            Default::default()
        };
        let repeater = Repeater { size, time_limit: rules.time_limit };
        for row in &rows {
            let page = EntryPage::new(
                row,
                &rows,
                &mut outcome.games,
                &lessons,
                repeater,
                caveat.as_deref(),
            )?;
            self.put(PAGE, &row.page, page.render()?.as_bytes())?;
        }
        self.put(spreadsheet::KIND, STANDINGS, &spreadsheet::of(&rows, caveat.is_none())?)?;
        let index = IndexPage::new(&rows, outcome, repeater, caveat.as_deref());
        self.put(PAGE, INDEX, index.render()?.as_bytes())?;
        // The page of an entry that is gone would show results that no longer hold.
        for path in super::entries::contents(&self.folder)? {
            let name = file_name(&path);
            let is_stale =
                name.starts_with(rows::PAGE_PREFIX) && rows.iter().all(|row| row.page != name);
            if is_stale && fs::File::open(&path).is_ok_and(|file| (PAGE.includes)(&file)) {
                fs::remove_file(path)?;
            }
        }
        Ok(self.folder.join(INDEX))
    }

    fn put(&self, kind: FileKind, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        kind.write(&path, bytes).with_context(|| format!("cannot write {}", output::path(&path)))
    }
}
