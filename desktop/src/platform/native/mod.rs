//! The desktop's side of the platform.

mod files;
mod icon;
mod threads;

pub(crate) use files::{Files, read};
pub(crate) use icon::icon;
pub(crate) use threads::{Thinker, Thinkers, Ticket};

use super::OtherGame;

pub(crate) const CAN_QUIT: bool = true;

/// There is one window, so there are none.
pub(crate) fn other_games() -> Vec<OtherGame> {
    Vec::new()
}

pub(crate) fn forget_game(_name: &str) {}
