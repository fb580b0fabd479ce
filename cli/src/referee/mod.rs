//! The referee: `connect4 match`, `tournament` and `tune`.

mod archive;
mod args;
mod contest;
mod game;
mod kept;
mod launch;
mod movers;
mod program;
mod rules;
mod standings;
mod tail;
mod tune;
mod watch;

pub(crate) use args::{MatchArgs, TournamentArgs, with_sprt_joined};
pub(crate) use movers::Movers;
pub(crate) use program::{Fault, Program};
pub(crate) use tune::TuneArgs;

/// A generator whose output for a seed is the same on every platform.
type Random = rand::rngs::ChaCha8Rng;
