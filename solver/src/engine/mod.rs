//! The searches: a fast one on bitboards, a plain one for any board, and the counter of games.

mod census;
mod count;
pub(crate) mod exact;
pub(crate) mod plain;

pub use census::{CensusError, count_positions};
pub use count::Count;
pub(crate) use plain::PlainEngine;
