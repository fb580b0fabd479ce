//! Teaching: reviews of games, and puzzles.

mod attempt;
mod graded;
mod judging;
mod marks;
pub mod puzzle;
pub mod review;
pub mod training;
pub mod why;
