//! The parts of a screen besides its board.

pub(crate) mod blocks;
pub(crate) mod cards;
pub(crate) mod controls;
mod figures;
mod graph;
mod moves;
pub(crate) mod new_game;
mod rows;
mod search;
