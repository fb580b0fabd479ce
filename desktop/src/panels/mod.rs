//! The parts of the side panel, and the dialog for a new game.

pub(crate) mod blocks;
pub(crate) mod chart;
mod graph;
pub(crate) mod moves;
pub(crate) mod new_game;
pub(crate) mod seats;
pub(crate) mod sheet;
