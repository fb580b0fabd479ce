//! `connect4 count`.

use std::time::Duration;

use anyhow::{Result, bail};
use connect4_solver::{CensusError, Count, Limits, count_positions};

use crate::input;
use crate::memory::free_megabytes;
use crate::options::{Common, Reading, seconds};
use crate::output::{on_terminal, say};

/// Games are counted for this long, unless told otherwise.
const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position, or a file that holds one [default: the empty board]
    position: Option<String>,
    /// Stop counting past this many games
    #[arg(long, value_name = "N", default_value_t = Count::DEFAULT_CAP, value_parser = cap)]
    max: u128,
    /// Count the distinct positions after --plies more plies, in place of games
    #[arg(long, requires = "plies", conflicts_with = "max")]
    positions: bool,
    /// How far ahead to count positions
    #[arg(long, value_name = "N", requires = "positions")]
    plies: Option<usize>,
    /// Stop counting after this long [default: 3 for games, and never for positions]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

fn cap(text: &str) -> Result<u128, &'static str> {
    text.parse().ok().filter(|&cap| cap > 0).ok_or("the cap is a whole number from 1 to 2^128 - 1")
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let game =
            input::game(&self.position.unwrap_or_default(), self.reading.options(common.size()?))?;
        let count = if let Some(plies) = self.plies {
            let limits = self.time_limit.into_iter().fold(Limits::none(), Limits::within);
            match count_positions(game.board(), plies, free_megabytes(), &limits) {
                Err(CensusError::Stopped { plies }) => {
                    bail!("--time-limit ran out while counting the positions after {plies} plies")
                }
                counted => Count::Exactly(counted?.into()),
            }
        } else {
            let limits = Limits::none().within(self.time_limit.unwrap_or(USUAL_TIME));
            Count::games(game.board(), self.max, &limits)
        };
        match count {
            _ if !self.json && on_terminal() => say!("{count:#}"),
            _ if !self.json => say!("{count}"),
            Count::Exactly(games) => say!(r#"{{"count":{games},"exact":true}}"#),
            Count::MoreThan(games) => say!(r#"{{"count":{games},"exact":false}}"#),
        }
    }
}
