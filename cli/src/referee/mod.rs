//! The referee: `connect4 match` and `tune`, and the games of a tournament.

mod answer;
mod archive;
mod args;
mod contest;
mod entrant;
mod game;
mod human;
mod kept;
mod launch;
mod log;
mod players;
mod program;
mod spool;
mod tables;
mod tail;
mod tune;

pub(crate) use answer::{Answer, Fault, Turn};
pub(crate) use args::{MatchArgs, Rules, with_sprt_joined};
pub(crate) use contest::{Lineup, Outcome, play};
pub(crate) use entrant::{BuiltEntry, Entrant};
pub use launch::command_on;
pub(crate) use launch::{ProgramCommand, is_installed};
pub(crate) use log::GameLog;
pub(crate) use players::Players;
pub(crate) use program::{Run, run_to_end};
pub(crate) use spool::{Spool, SpooledGame};
pub(crate) use tune::TuneArgs;
