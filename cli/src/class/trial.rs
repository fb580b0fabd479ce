//! `connect4 try`: a student's own check of one entry.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use connect4_arena::Reply;
use connect4_arena::dataset::PositionSet;
use connect4_arena::grading::{Exam, Grader};
use connect4_core::format::{Format, Options};
use connect4_core::text::{count, printable};
use connect4_core::{Game, Size};
use connect4_solver::{Cancel, Computer, Limits, Solver};

use super::build::Building;
use super::entries::Entry;
use super::{awkward, printable_lines};
use crate::options::{Common, between, seconds};
use crate::output::{self, say};
use crate::progress::Progress;
use crate::referee::{Answer, Entrant, Players, Turn};
use crate::{input, interrupt};

/// An entry that uses more than this share of its time is warned.
const RISKY_SHARE: f64 = 0.8;
/// Of each stream, only the end is shown.
const MOST_LINES: usize = 60;

#[derive(clap::Args)]
pub(crate) struct TryArgs {
    /// A program, a source file or a folder, as you would hand it in
    entry: PathBuf,
    /// Ask only this position, and show what the entry prints
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
    /// Games against the levels, to find the one that it plays like
    #[arg(long, value_name = "N", default_value = "20", value_parser = between(0, 100_000))]
    games: usize,
    /// Its time for each move, from its start to its exit
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,
    /// The extra time that a kept entry gets for its first answer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    start_up: Duration,
    #[command(flatten)]
    building: Building,
}

struct Trial<'a> {
    entrant: &'a Entrant,
    players: Players,
    limit: Duration,
    cancel: &'a Cancel,
    slowest: Duration,
    faults: usize,
}

impl TryArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        ensure!(self.entry.exists(), "there is no file or folder {}", output::path(&self.entry));
        let position =
            self.position.as_ref().map(|text| input::game(text, Options::new(size))).transpose()?;
        ensure!(
            position.as_ref().is_none_or(|game| !game.board().is_over()),
            "that game is already over"
        );
        let built = self.building.build_all(&[Entry::at(&self.entry)], size)?;
        let [entrant] = &built.entrants[..] else {
            bail!("it would not play: {}", built.excluded[0].reason);
        };
        let command = entrant.entry.as_ref().map(|entry| entry.command.in_words());
        say!(
            "{} is built, and starts with: {}",
            printable(&entrant.name),
            command.unwrap_or_default()
        )?;
        let faults = interrupt::catching(|cancel| {
            let players = Players::new(Computer::new(0), self.start_up);
            let mut trial = Trial {
                entrant,
                players,
                limit: self.time_limit,
                cancel,
                slowest: Duration::ZERO,
                faults: 0,
            };
            match &position {
                Some(game) => trial.show(game)?,
                None => trial.examine(size, self.games, common.seed())?,
            }
            if let Some((_, fault)) = trial.players.dismiss_checked().pop() {
                bail!("the referee would find a fault: {fault}");
            }
            Ok(trial.faults)
        })?;
        ensure!(faults == 0, "the referee would find {}", count(faults, "fault"));
        say!("The referee would find no fault.")
    }
}

impl Trial<'_> {
    fn ask(&mut self, game: &Game) -> Result<Answer> {
        let turn = Turn { game, limit: self.limit, cancel: self.cancel };
        let answer = self.entrant.ask(&mut self.players, 0, turn)?;
        ensure!(!self.cancel.is_cancelled(), "stopped");
        self.slowest = self.slowest.max(answer.time);
        self.faults += usize::from(answer.column.is_err());
        Ok(answer)
    }

    fn show(&mut self, game: &Game) -> Result<()> {
        let answer = self.ask(game)?;
        say!("{}\n{}", exchange(game, &answer), verdict(&answer))
    }

    fn examine(&mut self, size: Size, games: usize, seed: u64) -> Result<()> {
        let mut first_fault = None;
        for (kind, game) in awkward::positions(size) {
            let answer = self.ask(&game)?;
            say!("  {kind}: {}", verdict(&answer))?;
            if answer.column.is_err() {
                first_fault.get_or_insert_with(|| exchange(&game, &answer));
            }
        }
        // The levels are rated only on the usual board.
        if first_fault.is_none() && games > 0 && size == Size::STANDARD {
            first_fault = self.play_levels(games, seed)?;
        }
        let (slowest, limit) = (self.slowest.as_secs_f64(), self.limit.as_secs_f64());
        let is_risky = self.faults == 0 && slowest > RISKY_SHARE * limit;
        let warning = if is_risky { " A slower machine might not finish in time." } else { "" };
        say!("Its slowest move took {slowest:.3} s of the {limit} s allowed.{warning}")?;
        first_fault.map_or(Ok(()), |fault| say!("\nIts first fault:\n{fault}"))
    }

    /// Says which level it plays like, and gives its first fault in those games.
    fn play_levels(&mut self, games: usize, seed: u64) -> Result<Option<String>> {
        let (given, excluded) = (Some(Vec::new()), PositionSet::default());
        let exam =
            Exam { size: Size::STANDARD, seed, given, count: 0, games: Some(games), excluded };
        let mut grader = Grader::new(exam, &Limits::none())?;
        let progress = Progress::bar("games against the levels");
        progress.set(0, games);
        let mut first_fault = None;
        let ask = |game: &Game| {
            let answer = self.ask(game)?;
            if answer.column.is_err() {
                first_fault.get_or_insert_with(|| {
                    format!("{}\n{}", exchange(game, &answer), verdict(&answer))
                });
            }
            anyhow::Ok(Reply::from(answer))
        };
        grader.play_games(ask, || progress.advance())?;
        drop(progress);
        let report = grader.finish(&mut [Solver::default()], &Limits::none(), None, || {})?;
        report.strength.map(|strength| say!("{strength}")).transpose()?;
        Ok(first_fault)
    }
}

fn verdict(answer: &Answer) -> String {
    match &answer.column {
        Ok(column) => format!("column {column}, in {:.3} s", answer.time.as_secs_f64()),
        Err(fault) => format!("FAULT: {fault}"),
    }
}

/// What it was given and what it printed. A bar starts each line, so that empty ones show.
fn exchange(game: &Game, answer: &Answer) -> String {
    let input = Format::Columns.write(game);
    let streams =
        [("input", &input), ("stdout", &answer.output.stdout), ("stderr", &answer.output.stderr)];
    let mut lines = Vec::new();
    for (name, text) in streams {
        lines.push(format!("{name}:{}", if text.is_empty() { " nothing" } else { "" }));
        let earlier = text.lines().count().saturating_sub(MOST_LINES);
        lines.extend((earlier > 0).then(|| format!("  ({} before these)", count(earlier, "line"))));
        lines.extend(
            text.lines().skip(earlier).map(|line| format!("  | {}", printable_lines(line))),
        );
    }
    lines.join("\n")
}
