//! `connect4 bot` and `connect4-bot`: the bot protocol, from the bot's side.

use std::io;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_core::Size;
use connect4_core::format::{self, Format, Options};
use connect4_core::text::Lines;
use connect4_solver::{Computer, Limits, Strategy};

use crate::options::{Common, seconds, user_config};
use crate::output::{note, say, usage};

pub(crate) const HELP: &str = "\
Stdin has a line for each column from the left, with its discs from the bottom (an empty line for
an empty column), then a line with the side to move. The answer is the column's number.

Example:
  printf '\\n\\n\\nXO\\n\\n\\n\\nX\\n' | connect4-bot";

/// How our referee tells a program the rows, columns and line length.
pub(crate) const SIZE_VARIABLES: [&str; 3] = ["CONNECT4_ROWS", "CONNECT4_COLS", "CONNECT4_CONNECT"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Any built-in player but adaptive
    #[arg(long, default_value = "perfect")]
    player: Strategy,
    /// Stop thinking after this long
    #[arg(long, value_name = "SECONDS", default_value = "0.7", value_parser = seconds)]
    time_limit: Duration,
    /// Say on stderr whether the move was proved best
    #[arg(short, long)]
    verbose: bool,
    /// Answer position after position until stdin ends, as a keep: player
    #[arg(long)]
    keep: bool,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        self.player.without_results().map_err(usage)?;
        let size = common.size_or(size_from_environment()?)?;
        let mut computer = Computer::with_config(common.seed(), user_config());
        computer.prepare(self.player, size)?;
        let mut lines = Lines::new(io::stdin());
        loop {
            // A referee may leave stdin open, so nothing past the last line is waited for.
            let position = lines.by_ref().take(size.cols() + 1).map(|line| Ok(line? + "\n"));
            let text: io::Result<String> = position.collect();
            let text = text.context("cannot read the position")?;
            if self.keep && text.trim().is_empty() {
                return Ok(());
            }
            self.answer(&text, size, &mut computer)?;
            if !self.keep {
                return Ok(());
            }
        }
    }

    fn answer(&self, text: &str, size: Size, computer: &mut Computer) -> Result<()> {
        let position = format::parse(text, Options::new(size).format(Some(Format::Columns)))?;
        let board = position.board();
        let choice = computer.choose(self.player, board, &Limits::none().within(self.time_limit));
        let choice =
            choice.with_context(|| format!("the game is already over: {}", board.status()))?;
        if self.verbose {
            let proved = choice.proved.map(|score| format!("proved: {}", score.describe(board)));
            note(proved.as_deref().unwrap_or("not proved"));
        }
        say!("{}", choice.column)
    }
}

fn size_from_environment() -> Result<Size> {
    let measure = |name: &str, usual| match std::env::var(name) {
        Ok(value) => value.parse().with_context(|| format!("{name} is not a number")),
        Err(_) => Ok(usual),
    };
    let [rows, cols, connect] = SIZE_VARIABLES;
    let rows = measure(rows, Size::STANDARD.rows())?;
    let cols = measure(cols, Size::STANDARD.cols())?;
    Ok(Size::new(rows, cols, measure(connect, Size::STANDARD.connect())?)?)
}
