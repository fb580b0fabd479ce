//! `connect4 count`.

use std::time::Duration;

use anyhow::Result;
use connect4_solver::{Count, Limits};

use crate::input;
use crate::options::{Common, Reading, seconds};
use crate::output::say;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position, or a file that holds one [default: the empty board]
    position: Option<String>,
    /// Stop counting past this many games
    #[arg(long, value_name = "N", default_value_t = Count::DEFAULT_CAP, value_parser = cap)]
    max: u128,
    /// Stop counting after this long
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,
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
        let count = Count::games(game.board(), self.max, &Limits::none().within(self.time_limit));
        match count {
            _ if !self.json => say!("{count}"),
            Count::Exactly(games) => say!(r#"{{"count":{games},"exact":true}}"#),
            Count::MoreThan(games) => say!(r#"{{"count":{games},"exact":false}}"#),
        }
    }
}
