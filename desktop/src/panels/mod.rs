//! Widgets that several modes use, and dialogs.

pub(crate) mod coach;
pub(crate) mod graph;
pub(crate) mod moves;
pub(crate) mod new_game;
pub(crate) mod seats;
