//! Who plays, and how their games have gone.

use std::fmt;
use std::str::FromStr;

use connect4_core::text::{count, printable};
use connect4_core::{Side, Voice};
use connect4_solver::{ParsePlayerError, Strategy};

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Computer(Strategy),
    /// The path or command of a program that speaks the bot protocol. Running it is up to the front end.
    Program(String),
}

impl Seat {
    /// The command in `run:COMMAND` or `keep:COMMAND`, and whether its program is kept running.
    pub fn command_in(text: &str) -> Option<(&str, bool)> {
        let kept = text.strip_prefix("keep:").map(|command| (command, true));
        kept.or(text.strip_prefix("run:").map(|command| (command, false)))
    }
}

/// Reads `human`, a [`Strategy`], or a program: `run:COMMAND`, `keep:COMMAND`, or any text with a path
/// separator in it.
impl FromStr for Seat {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains(['/', '\\']) || Self::command_in(text).is_some() {
            Ok(Self::Program(text.to_owned()))
        } else if text.trim().eq_ignore_ascii_case("human") {
            Ok(Self::Human)
        } else {
            Strategy::parse(text, "human, a path such as ./bot, ").map(Self::Computer)
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(strategy) => strategy.fmt(f),
            Self::Program(path) => f.write_str(&printable(path)),
        }
    }
}

/// The results of the games played to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// X's and O's.
    pub wins: [usize; 2],
    pub draws: usize,
}

impl Tally {
    pub fn in_words(self, voice: Voice) -> String {
        let wins = |side: Side| format!("{} {}", voice.side(side), self.wins[side.index()]);
        format!("{}, {}, {}", wins(Side::X), wins(Side::O), count(self.draws, "draw"))
    }
}
