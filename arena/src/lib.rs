//! Measuring Connect Four players: games, matches, ratings, grades and data sets.
//!
//! A player is a function from a game to a [`Reply`], so a program, a Python agent and a built-in
//! level all play by the same rules.
//!
//! | To | Use |
//! |---|---|
//! | play one game | [`play`], or [`play_computers`] |
//! | run a match or a tournament | [`Contest`] and [`Standings`] |
//! | grade a player against perfect play | [`grading`] |
//! | sample positions, and write them with their scores | [`dataset`] |

mod contest;
pub mod dataset;
mod game;
pub mod grading;
mod opening;
pub mod rating;
mod repeats;
mod standings;
mod verdict;

pub use contest::{Contest, ScheduledGame, Starts, Terms};
pub use game::{Fault, Output, Played, Reply, play, play_computers};
pub use opening::{Opening, OpeningError, Openings};
pub use standings::{Results, Standings};
pub use verdict::{Lead, SequentialTest};

/// The manual's examples are run from here, since this crate has all the others that they use.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
