//! The desktop's side of the platform.

mod files;
mod icon;
mod threads;

pub(crate) use files::{Files, read};
pub(crate) use icon::icon;
pub(crate) use threads::{Thinkers, Ticket};

pub(crate) const CAN_QUIT: bool = true;
