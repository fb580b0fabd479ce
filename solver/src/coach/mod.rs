//! Teaching: reviews of games, and puzzles.

mod judging;
mod marks;
pub mod puzzle;
pub mod review;
pub mod why;
