//! Settings, games and progress in the browser's storage.
//!
//! Every visit writes its game into a slot of its own, so tabs never write over each other, and a link
//! never replaces a stored game. A slot is removed once a later one holds all its moves.

use std::collections::BTreeMap;
use std::io;

use connect4_core::Game;
use connect4_solver::session::progress::Shelf;
use connect4_solver::session::{SavedGame, Session};
use eframe::Storage;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::js_sys::Date;

use super::page;
use crate::platform::OtherGame;

const SETTINGS: &str = "connect4/setting/";
const SLOTS: &str = "connect4/game/";
const PROGRESS: &str = "connect4/progress/";
/// What this tab last showed, in the storage that only it sees.
const TAB: &str = "connect4/tab";
/// Those of the app's keys that belong to its game, and not to its settings.
const GAME_KEYS: [&str; 3] = ["game", "ply", "paused"];

fn refusal(error: JsValue) -> io::Error {
    io::Error::other(error.as_string().unwrap_or_default())
}

fn get(for_tab: bool, key: &str) -> Option<String> {
    page::read(for_tab, key).ok()?
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Slot {
    /// The address that was on show.
    address: String,
    values: BTreeMap<String, String>,
}

impl Slot {
    fn read(for_tab: bool, key: &str) -> Option<Self> {
        serde_json::from_str(&get(for_tab, key)?).ok()
    }

    fn write(&self, for_tab: bool, key: &str) -> io::Result<()> {
        page::write(for_tab, key, Some(&serde_json::to_string(self)?)).map_err(refusal)
    }

    fn lines(&self) -> Option<Vec<Game>> {
        let mut session = Session::default();
        session.restore(&SavedGame::read(self.values.get("game")?.as_bytes()).ok()?);
        Some(session.lines())
    }
}

/// Every slot by name, the latest last: a name starts with the time of its last change.
fn slots() -> Vec<(String, Slot)> {
    let mut names = page::keys(SLOTS).unwrap_or_default();
    names.sort();
    names
        .into_iter()
        .filter_map(|name| Some((name.clone(), Slot::read(false, &format!("{SLOTS}{name}"))?)))
        .collect()
}

pub(crate) fn other_games() -> Vec<OtherGame> {
    let own = Slot::read(true, TAB).and_then(|slot| slot.values.get("game").cloned());
    let game = |(name, mut slot): (String, Slot)| {
        Some(OtherGame { name, text: slot.values.remove("game")? })
    };
    slots()
        .into_iter()
        .rev()
        .filter_map(game)
        .filter(|other| Some(&other.text) != own.as_ref())
        .collect()
}

pub(crate) fn forget_game(name: &str) {
    let _ = page::write(false, &format!("{SLOTS}{name}"), None);
}

/// This tab's view of the storage. The app reads and writes it in memory, and [`Tab::keep`] stores it.
pub(crate) struct Tab {
    slot: Slot,
    /// The slot as it was at the last call of `keep`.
    kept: Option<Slot>,
    /// The name that it was last stored under.
    name: Option<String>,
    settings: BTreeMap<String, String>,
    changed_settings: Vec<String>,
    /// Whether the address is this tab's own, and not a link.
    pub is_reload: bool,
}

impl Tab {
    pub(crate) fn open() -> Self {
        let own = Slot::read(true, TAB).filter(|slot| slot.address == page::address());
        let setting = |key: String| Some((key.clone(), get(false, &format!("{SETTINGS}{key}"))?));
        Self {
            is_reload: own.is_some(),
            slot: own.or_else(|| Some(slots().pop()?.1)).unwrap_or_default(),
            kept: None,
            name: None,
            settings: page::keys(SETTINGS)
                .unwrap_or_default()
                .into_iter()
                .filter_map(setting)
                .collect(),
            changed_settings: Vec::new(),
        }
    }

    /// Stores what has changed. The game that a visit starts with is not a change.
    pub(crate) fn keep(&mut self, address: &str) -> io::Result<()> {
        address.clone_into(&mut self.slot.address);
        let before = self.kept.replace(self.slot.clone());
        for key in std::mem::take(&mut self.changed_settings) {
            page::write(
                false,
                &format!("{SETTINGS}{key}"),
                self.settings.get(&key).map(String::as_str),
            )
            .map_err(refusal)?;
        }
        if before != self.kept {
            self.slot.write(true, TAB)?;
        }
        if before.is_some_and(|before| before.values != self.slot.values) {
            let name = format!("{:015}-{:08x}", Date::now() as u64, page::seed());
            self.slot.write(false, &format!("{SLOTS}{name}"))?;
            self.name.replace(name).inspect(|old| forget_game(old));
            self.tidy();
        }
        Ok(())
    }

    /// Removes the other slots that hold nothing of their own. A finished game is in the progress.
    fn tidy(&self) {
        let own = self.slot.lines().unwrap_or_default();
        let is_held = |line: &Game| {
            line.board().ply() == 0
                || own.iter().any(|other| {
                    other.start() == line.start() && other.moves().starts_with(&line.moves())
                })
        };
        for (name, slot) in slots().into_iter().filter(|(name, _)| Some(name) != self.name.as_ref())
        {
            let is_spent = |lines: Vec<Game>| {
                lines.iter().all(is_held) || matches!(&lines[..], [only] if only.board().is_over())
            };
            if slot.lines().is_some_and(is_spent) {
                forget_game(&name);
            }
        }
    }
}

impl Storage for Tab {
    fn get_string(&self, key: &str) -> Option<String> {
        self.slot.values.get(key).or(self.settings.get(key)).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        if GAME_KEYS.contains(&key) {
            self.slot.values.insert(key.to_owned(), value);
        } else if self.settings.insert(key.to_owned(), value.clone()) != Some(value) {
            self.changed_settings.push(key.to_owned());
        }
    }

    fn remove_string(&mut self, key: &str) {
        self.slot.values.remove(key);
        self.changed_settings.extend(self.settings.remove_entry(key).map(|(key, _)| key));
    }

    fn flush(&mut self) {}
}

/// Progress, with a key for each entry.
#[derive(Debug)]
pub(crate) struct LocalShelf;

impl Shelf for LocalShelf {
    fn names(&self) -> io::Result<Vec<String>> {
        page::keys(PROGRESS).map_err(refusal)
    }

    fn read(&self, name: &str) -> io::Result<String> {
        get(false, &format!("{PROGRESS}{name}")).ok_or(io::ErrorKind::NotFound.into())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        page::write(false, &format!("{PROGRESS}{name}"), Some(text)).map_err(refusal)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        page::write(false, &format!("{PROGRESS}{name}"), None).map_err(refusal)
    }
}
