//! Who plays in a contest, and the flags that every contest takes.

use std::path::PathBuf;
use std::time::Duration;

use connect4_core::Size;
use connect4_solver::session::Seat;

use crate::options::{MOST_THREADS, between, seconds};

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
    /// Start from random openings of N plies, each played from both sides [default: 0, or 6 with --sprt]
    #[arg(long, value_name = "N", value_parser = between(0, Size::MAX * Size::MAX))]
    pub openings: Option<usize>,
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
}
