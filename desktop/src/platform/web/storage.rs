//! Settings, games and progress in the browser's storage.

use std::collections::HashMap;
use std::io;

use connect4_app::{Shelves, Store};
use connect4_solver::session::progress::Shelf;
use eframe::Storage;
use wasm_bindgen::JsValue;

use super::page;

const SETTINGS: &str = "connect4/setting/";
const GAMES: &str = "connect4/game/";
const PROGRESS: &str = "connect4/progress/";
/// The visit is in the storage that only this tab sees.
const TAB: &str = "connect4/tab";

fn refusal(error: JsValue) -> io::Error {
    io::Error::other(error.as_string().unwrap_or_default())
}

pub(crate) fn shelves() -> Shelves {
    Shelves { progress: Store::on(Prefixed(PROGRESS)), games: Store::on(Prefixed(GAMES)) }
}

/// This tab's settings and visit.
#[derive(Default)]
pub(crate) struct Tab {
    /// What this tab last wrote. Only a change is written, so it leaves another tab's settings alone.
    written: HashMap<String, String>,
}

/// Whether `key` is kept for this tab alone, and its name in the storage.
fn place(key: &str) -> (bool, String) {
    if key == "visit" { (true, TAB.to_owned()) } else { (false, format!("{SETTINGS}{key}")) }
}

impl Storage for Tab {
    fn get_string(&self, key: &str) -> Option<String> {
        let (for_tab, name) = place(key);
        page::read(for_tab, &name).ok()?
    }

    fn set_string(&mut self, key: &str, value: String) {
        if self.written.get(key) != Some(&value) {
            let (for_tab, name) = place(key);
            // If the storage fails, so does storing the game, and the player is told of that.
            let _ = page::write(for_tab, &name, Some(&value));
            self.written.insert(key.to_owned(), value);
        }
    }

    /// Only keys of the window's first version are ever removed, and a page never had those.
    fn remove_string(&mut self, _: &str) {}

    fn flush(&mut self) {}
}

/// A shelf with a key for each text.
#[derive(Debug)]
struct Prefixed(&'static str);

impl Shelf for Prefixed {
    fn names(&self) -> io::Result<Vec<String>> {
        page::keys(self.0).map_err(refusal)
    }

    fn read(&self, name: &str) -> io::Result<String> {
        page::read(false, &format!("{}{name}", self.0))
            .map_err(refusal)?
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        page::write(false, &format!("{}{name}", self.0), Some(text)).map_err(refusal)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        page::write(false, &format!("{}{name}", self.0), None).map_err(refusal)
    }
}
