//! Teaching Connect Four with an exact solver.
//!
//! | To | Use |
//! |---|---|
//! | grade the moves of a game | [`review`] |
//! | explain a move or a position | [`why`] |
//! | find the move that is hardest to answer | [`Traps`] |
//! | find positions with one winning column | [`puzzle`] |
//! | set and judge exercises | [`training`] |

mod oracle;
pub mod puzzle;
pub mod review;
pub mod training;
mod traps;
pub mod why;

pub use traps::Traps;
