//! The searches: a fast one on bitboards, a plain one for any board, and the counter of games.

mod census;
mod count;
pub(crate) mod exact;
mod interface;
pub(crate) mod plain;
mod step;

pub use census::{CensusError, count_positions};
pub use count::Count;
pub use interface::CodePath;
pub(crate) use interface::{Engine, Fact, Prover};
pub(crate) use plain::PlainEngine;
pub(crate) use step::{Goal, Step, Turn};
