//! Settings, games and progress in the browser's storage.

use std::collections::HashMap;
use std::io;

use connect4_app::{Store, Stores, TextStore};
use eframe::Storage;
use wasm_bindgen::JsValue;

use super::page;
use crate::settings::VISIT;

const SETTINGS: &str = "connect4/setting/";
const GAMES: &str = "connect4/game/";
const PROGRESS: &str = "connect4/progress/";

fn refusal(error: JsValue) -> io::Error {
    io::Error::other(error.as_string().unwrap_or_default())
}

pub(crate) fn stores() -> Stores {
    Stores { progress: Store::on(Prefixed(PROGRESS)), games: Store::on(Prefixed(GAMES)) }
}

/// The settings, and a visit. Each page has its own in the browser's history, and a new page starts from
/// the latest of any.
pub(crate) struct Tab {
    /// What this page had before a reload, or before the player came back to it.
    pub own_visit: Option<String>,
    /// Whether this page shows a link, which is not what a new page should open on.
    pub is_on_link: bool,
    /// What this tab last wrote. Only a change is written, so it leaves another tab's settings alone.
    written: HashMap<String, String>,
}

impl Tab {
    pub(crate) fn open() -> Self {
        Self { own_visit: page::own_visit(), is_on_link: false, written: HashMap::new() }
    }
}

impl Storage for Tab {
    fn get_string(&self, key: &str) -> Option<String> {
        let own = self.own_visit.clone().filter(|_| key == VISIT);
        own.or_else(|| page::read(&format!("{SETTINGS}{key}")).ok()?)
    }

    fn set_string(&mut self, key: &str, value: String) {
        if key == VISIT {
            self.own_visit = Some(value.clone());
        }
        let is_shared = key != VISIT || !self.is_on_link;
        if is_shared && self.written.get(key) != Some(&value) {
            // If the storage fails, so does storing the game, and the player is told of that.
            let _ = page::write(&format!("{SETTINGS}{key}"), Some(&value));
            self.written.insert(key.to_owned(), value);
        }
    }

    /// Only keys of the window's first version are ever removed, and a page never had those.
    fn remove_string(&mut self, _: &str) {}

    fn flush(&mut self) {}
}

/// A store with a key for each text.
#[derive(Debug)]
struct Prefixed(&'static str);

impl TextStore for Prefixed {
    fn names(&self) -> io::Result<Vec<String>> {
        page::keys(self.0).map_err(refusal)
    }

    fn read(&self, name: &str) -> io::Result<String> {
        let text = page::read(&format!("{}{name}", self.0)).map_err(refusal)?;
        text.ok_or(io::ErrorKind::NotFound.into())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        page::write(&format!("{}{name}", self.0), Some(text)).map_err(refusal)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        page::write(&format!("{}{name}", self.0), None).map_err(refusal)
    }
}
