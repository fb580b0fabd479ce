//! The referee: `connect4 match`, `tournament` and `tune`.

mod archive;
mod contest;
mod elo;
mod game;
mod launch;
mod opening;
mod program;
mod standings;
mod tune;
mod watch;

pub(crate) use contest::{MatchArgs, TournamentArgs};
pub(crate) use program::{Fault, Program};
pub(crate) use tune::TuneArgs;

/// A generator whose output for a seed is the same on every platform.
type Random = rand::rngs::ChaCha8Rng;
