//! The desktop's side of the platform.

mod files;
mod icon;
mod threads;

pub(crate) use files::{Files, read};
pub(crate) use icon::icon;
pub(crate) use threads::{Thinkers, Ticket};

pub(crate) const CAN_QUIT: bool = true;
pub(crate) const SHARES_KEYS: bool = false;
/// A release's archive has them as a file.
pub(crate) const NOTICES: Option<&str> = None;
pub(crate) const STORAGE_WARNING: Option<&str> = None;
/// Sound would add an audio library to what the program needs in order to start.
pub(crate) const HAS_SOUND: bool = false;

pub(crate) fn play(_: super::Sound) {}
