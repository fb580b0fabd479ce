//! Who plays in a contest, and the flags that every contest takes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_core::Size;
use connect4_solver::internal::arena::{Openings, Variety};
use connect4_solver::session::Seat;

use crate::options::{MOST_THREADS, Reading, between, seconds};
use crate::{dataset, output};

#[derive(Clone)]
pub(super) struct Player {
    /// As it was given.
    pub name: String,
    pub seat: Seat,
}

#[derive(clap::Args)]
pub(super) struct Rules {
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
    /// There is one unless the user has said where the games start.
    pub(super) fn variety(&self, size: Size, is_test: bool, seed: u64) -> Option<Variety> {
        let is_settled = is_test || self.openings.is_some() || self.openings_file.is_some();
        (!is_settled).then(|| Variety::new(size, seed))
    }

    pub(super) fn openings(&self, size: Size, is_test: bool, seed: u64) -> Result<Openings> {
        let Some(path) = &self.openings_file else {
            return Ok(match self.openings {
                None if is_test => Openings::usual(size, seed),
                plies => Openings::new(size, plies.unwrap_or(0), seed),
            });
        };
        let read = || -> Result<_> {
            let mut games = Vec::new();
            dataset::each_game(path, size, self.reading.options(size), |game| {
                games.push(game);
                true
            })?;
            Ok(Openings::given(games, seed)?)
        };
        read().with_context(|| output::path(path))
    }
}
