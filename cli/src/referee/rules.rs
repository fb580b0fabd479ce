//! Who plays in a contest, and the flags that every contest takes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_app::session::Seat;
use connect4_arena::{Contest, Hypotheses, Starts, Terms};
use connect4_core::Size;

use crate::options::{Common, MOST_THREADS, Reading, between, seconds};
use crate::{input, output};

const USUAL_GAMES: usize = 2;

/// A player in a contest.
#[derive(Clone)]
pub(super) struct Entrant {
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
    pub(super) fn contest(
        &self,
        players: usize,
        common: &Common,
        test: Option<Hypotheses>,
    ) -> Result<Contest> {
        let size = common.size()?;
        let mut starts = self.openings.map(Starts::Plies);
        if let Some(path) = &self.openings_file {
            let mut games = Vec::new();
            input::each_game(path, size, self.reading.options(size), &mut |game| {
                games.push(game);
                true
            })?;
            starts = Some(Starts::Given(games));
        }
        let seed = common.seed();
        let terms = Terms { size, games: self.games, usual_games: USUAL_GAMES, starts, test, seed };
        let file = self.openings_file.as_deref().map(output::path);
        Contest::new(players, terms).context(file.unwrap_or_default())
    }
}
