//! `connect4 tournament`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::text::printable;

use super::build::Building;
use super::entries::Entry;
use super::report::Report;
use crate::options::Common;
use crate::output::{self, note, usage};
use crate::referee::{self, Entrant, GameLog, Lineup, Rules};

/// A round robin of this many has a quarter of a million games.
const MOST_ENTRIES: usize = 500;

#[derive(clap::Args)]
pub(crate) struct TournamentArgs {
    /// Up to 100 of: human, easy, medium, hard, perfect, level:N, search:depth=6, a program's path. NAME= before one gives it a name
    #[arg(num_args = 1..=100, required_unless_present = "entries", value_name = "PLAYER", value_parser = Entrant::parse)]
    players: Vec<Entrant>,
    /// Each file or subfolder of this folder is built and plays. They run with your rights
    #[arg(long, value_name = "FOLDER")]
    entries: Option<PathBuf>,
    /// Write web pages and standings.csv into this folder. A run that was stopped carries on from it
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    rules: Rules,
}

impl TournamentArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let entries = self.entries()?;
        let report = self
            .report
            .as_deref()
            .map(|folder| Report::open(folder, self.entries.as_deref()))
            .transpose()?;
        let open_log = |report: &Report| {
            let path = report.log();
            GameLog::open(&path, &self.rules.terms(size), common.given_seed())
                .with_context(|| output::path(&path))
        };
        let log = report.as_ref().map(open_log).transpose()?;

        let built = self.building.build_all(&entries, size)?;
        for exclusion in built.excluded.iter().filter(|_| !self.rules.json) {
            note(format_args!(
                "{} does not play: {}",
                printable(&exclusion.name),
                exclusion.reason
            ));
        }
        let entrants = [&built.entrants[..], &self.players].concat();
        let lineup = Lineup {
            entrants: &entrants,
            excluded: &built.excluded,
            log: log.as_ref(),
            test: None,
        };
        let mut outcome = referee::play(&lineup, &self.rules, common)?;
        if entrants.len() < 2 {
            outcome.failure = Some(anyhow!(
                "there were no games, since fewer than two can play; add a level, such as `easy`"
            ));
        }
        let written =
            report.map(|report| report.write(&lineup, &mut outcome, &self.rules, size)).transpose();
        let announced = outcome.announce(&lineup, &self.rules);
        if let Some(index) = written?.filter(|_| !self.rules.json && !self.rules.quiet) {
            note(format_args!("The report is {}", output::path(&index)));
        }
        announced
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        let Some(folder) = &self.entries else {
            ensure!(
                self.players.len() >= 3,
                usage("a tournament needs 3 players or --entries; two play a `match`")
            );
            return Ok(Vec::new());
        };
        let taken = Vec::from_iter(self.players.iter().map(|player| player.name.as_str()));
        let name = output::path(folder);
        let entries = Entry::all_in(folder, &taken)
            .with_context(|| format!("cannot read the entries in {name}"))?;
        ensure!(!entries.is_empty(), "{name} has no entries");
        ensure!(
            entries.len() <= MOST_ENTRIES,
            "{name} has over the limit of {MOST_ENTRIES} entries"
        );
        Ok(entries)
    }
}
