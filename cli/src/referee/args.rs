//! The flags of `connect4 match` and `connect4 tournament`.

use std::ffi::OsString;

use anyhow::Result;
use connect4_arena::Hypotheses;
use connect4_solver::ParsePlayerError;

use super::contest;
use super::rules::{Entrant, Rules};
use crate::options::Common;

fn entrant(text: &str) -> Result<Entrant, ParsePlayerError> {
    Ok(Entrant { name: text.to_owned(), seat: text.parse()? })
}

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
    /// X: human, random, easy, medium, hard, perfect, level:N, search:depth=6, a program's path such as ./bot, run:COMMAND or keep:COMMAND
    #[arg(value_parser = entrant)]
    p1: Entrant,
    /// O: any of the same
    #[arg(value_parser = entrant)]
    p2: Entrant,
    /// Play pairs until it is clear whether P1 leads by ELO0 or by ELO1, with 5% errors [default: 0,20]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, default_missing_value = "0,20", require_equals = true)]
    sprt: Option<Hypotheses>,
    #[command(flatten)]
    rules: Rules,
}

#[derive(clap::Args)]
pub(crate) struct TournamentArgs {
    /// 3 to 100 of: human, random, easy, medium, hard, perfect, search:depth=6, a program's path
    #[arg(required = true, num_args = 3..=100, value_name = "PLAYER", value_parser = entrant)]
    players: Vec<Entrant>,
    #[command(flatten)]
    rules: Rules,
}

impl MatchArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        contest::run(&[self.p1, self.p2], &self.rules, self.sprt, common)
    }
}

impl TournamentArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        contest::run(&self.players, &self.rules, None, common)
    }
}
