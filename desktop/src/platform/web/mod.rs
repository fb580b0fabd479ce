//! The browser's side of the platform. `desktop/web/app/page.js` has the few calls into the page.

mod files;
mod mirror;
pub(crate) mod page;
mod storage;
mod workers;

pub(crate) use files::Files;
pub(crate) use mirror::Mirror;
pub(crate) use page::prefers_less_motion;
pub(crate) use storage::{Tab, stores};
pub(crate) use workers::{Thinkers, Ticket};

pub(crate) const CAN_QUIT: bool = false;
/// The browser keeps Ctrl+N and F1 for itself, and on macOS Cmd+Y.
pub(crate) const SHARES_KEYS: bool = true;
/// The licences of what the site is made with.
pub(crate) const NOTICES: Option<&str> = Some("notices.txt");
pub(crate) const STORAGE_WARNING: Option<&str> = Some(
    "Your progress is kept only in this browser, which may clear it. Export makes a copy. On an iPhone, the app on the home screen starts empty: export here, and import there.",
);
pub(crate) const HAS_SOUND: bool = true;

pub(crate) fn play(sound: super::Sound) {
    page::play(sound == super::Sound::Win);
}
