//! Teaching: reviews of games, and puzzles.

pub mod puzzle;
pub mod review;
pub mod why;
