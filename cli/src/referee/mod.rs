//! The referee: `connect4 match`, `tournament` and `tune`.

mod answer;
mod archive;
mod args;
mod contest;
mod game;
mod human;
mod kept;
mod launch;
mod players;
mod program;
mod tables;
mod tail;
mod tune;

pub(crate) use answer::{Fault, Turn};
pub(crate) use args::{MatchArgs, TournamentArgs, with_sprt_joined};
pub(crate) use launch::ProgramCommand;
pub use launch::command_on;
pub(crate) use players::Players;
pub(crate) use tune::TuneArgs;
