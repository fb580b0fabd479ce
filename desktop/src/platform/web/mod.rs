//! The browser's side of the platform. `desktop/web/app/page.js` has the few calls into the page.

mod files;
pub(crate) mod page;
mod storage;
mod workers;

pub(crate) use files::Files;
pub(crate) use storage::{Tab, shelves};
pub(crate) use workers::{Thinkers, Ticket};

pub(crate) const CAN_QUIT: bool = false;
