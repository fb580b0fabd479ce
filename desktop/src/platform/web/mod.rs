//! The browser's side of the platform. `desktop/web/app/page.js` has the few calls into the page.

mod files;
pub(crate) mod page;
mod storage;
mod workers;

pub(crate) use files::Files;
pub(crate) use storage::{LocalShelf, Tab, forget_game, other_games};
pub(crate) use workers::{Thinker, Thinkers, Ticket};

pub(crate) const CAN_QUIT: bool = false;
