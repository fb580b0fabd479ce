//! The flags of `connect4 match`, most of which a tournament has too.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_arena::{Contest, SequentialTest, Starts, Terms};
use connect4_core::Size;

use super::contest::{self, Lineup};
use super::entrant::Entrant;
use crate::options::{Common, MOST_THREADS, Reading, between, seconds};
use crate::{input, output};

const USUAL_GAMES: usize = 2;

/// The command line with `--sprt -5,5` as `--sprt=-5,5`. The flag's value is optional and may be
/// negative, so clap could not tell it from the next flag or player.
pub(crate) fn with_sprt_joined(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_figure = |next: &OsString| {
        let text = next.to_string_lossy();
        text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
    };
    let mut joined: Vec<OsString> = Vec::new();
    for argument in arguments {
        match joined.last_mut() {
            Some(flag) if flag == "--sprt" && is_figure(&argument) => {
                flag.push("=");
                flag.push(argument);
            }
            _ => joined.push(argument),
        }
    }
    joined
}

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    /// X: human, random, easy, medium, hard, perfect, level:N, search:depth=6, a program's path such as ./bot, run:COMMAND or keep:COMMAND. NAME= before it gives it a name
    #[arg(value_parser = Entrant::parse)]
    p1: Entrant,
    /// O: any of the same
    #[arg(value_parser = Entrant::parse)]
    p2: Entrant,
    /// Play pairs until it is clear whether P1 leads by ELO0 or by ELO1, with 5% errors [default: 0,20]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, default_missing_value = "0,20", require_equals = true)]
    sprt: Option<SequentialTest>,
    #[command(flatten)]
    rules: Rules,
}

impl MatchArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let entrants = [self.p1, self.p2];
        let lineup = Lineup { entrants: &entrants, excluded: &[], log: None, test: self.sprt };
        contest::play(&lineup, &self.rules, common)?.announce(&lineup, &self.rules)
    }
}

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// Games for each pair of players; who starts alternates [default: 2, or at most 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = between(1, 100_000))]
    pub games: Option<usize>,
    /// A program's time for each move, from its start to its exit
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    pub time_limit: Duration,
    /// The extra time that a keep: program gets for its first answer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub start_up: Duration,
    /// Start from random openings of N plies, each played from both sides [default: 6 with --sprt, and otherwise only where a game would be a repeat]
    #[arg(long, value_name = "N", value_parser = between(0, Size::MAX * Size::MAX))]
    openings: Option<usize>,
    /// Start from this file's positions, in any format, each played from both sides [default games: twice their number]
    #[arg(long, value_name = "FILE", conflicts_with = "openings")]
    openings_file: Option<PathBuf>,
    /// Games to play at once [default: one per core, or half that if a program plays]
    #[arg(short, long, value_name = "N", value_parser = between(1, MOST_THREADS))]
    pub jobs: Option<usize>,
    /// Write each game into this folder as it finishes
    #[arg(long, value_name = "FOLDER")]
    pub save: Option<PathBuf>,
    /// Show on stderr what programs print besides their moves
    #[arg(long)]
    pub show_output: bool,
    /// Show only the final result, and the causes of forfeits
    #[arg(short, long)]
    pub quiet: bool,
    /// Print one JSON object with the players and the games
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Reading --openings-file")]
    reading: Reading,
}

impl Rules {
    /// Whatever a game's result depends on, besides its players and its start.
    pub(crate) fn terms(&self, size: Size) -> String {
        let openings = match (&self.openings_file, self.openings) {
            (Some(_), _) => "; openings from a file".to_owned(),
            (None, Some(plies)) => format!("; --openings {plies}"),
            (None, None) => String::new(),
        };
        format!("{size}; --time-limit {}{openings}", self.time_limit.as_secs_f64())
    }

    pub(super) fn contest(
        &self,
        players: usize,
        size: Size,
        seed: u64,
        test: Option<SequentialTest>,
    ) -> Result<Contest> {
        let mut starts = self.openings.map(Starts::Plies);
        if let Some(path) = &self.openings_file {
            let mut games = Vec::new();
            input::each_game(path, size, self.reading.options(size), &mut |game| {
                games.push(game);
                true
            })?;
            starts = Some(Starts::Given(games));
        }
        let terms = Terms { size, games: self.games, usual_games: USUAL_GAMES, starts, test, seed };
        let file = self.openings_file.as_deref().map(output::path);
        Contest::new(players, terms).context(file.unwrap_or_default())
    }
}
