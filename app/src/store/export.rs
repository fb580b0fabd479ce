//! All games and progress as one file. `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use connect4_core::text::{count, quote};
use connect4_files::FileKind;
use serde::{Deserialize, Serialize};

use super::location::{Location, name_of, records_in};
use super::{Games, Record, Storage};
use crate::progress::Entry;
use crate::texts::{TextStore, damaged, parse, too_new, version_of};

const FORMAT: &str = "connect4 progress";
/// Version 1 has games as `earlier` reads them.
const VERSION: u32 = 2;
/// The format's name stands within this many bytes of the start.
const HEAD: usize = 100;
const LONGEST_NAME: usize = 100;
const FILE: FileKind = FileKind { name: "exported progress", includes: starts_as_export };

type Texts = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u32,
    progress: Texts,
    games: Texts,
}

pub(crate) fn is_export(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).contains(&format!("\"{FORMAT}\""))
}

fn starts_as_export(file: &File) -> bool {
    let mut head = Vec::new();
    file.take(HEAD as u64).read_to_end(&mut head).is_ok() && is_export(&head)
}

/// All that a player has done.
#[derive(Debug, Default)]
pub struct Export {
    /// The progress entries, by name.
    entries: Texts,
    /// Each game, with the names that it had in the file that it came from.
    games: Vec<(Record, Vec<Location>)>,
    /// A sentence for each text that could not be read.
    pub(crate) left_out: Vec<String>,
}

impl Export {
    pub(crate) fn of(Storage { games, stores, .. }: &Storage) -> io::Result<Self> {
        let (names, error) = stores.progress.list();
        if let Some(error) = stores.games.list().1.or(error) {
            return Err(error);
        }
        let mut export = Self {
            games: games.present().map(|record| (record.clone(), Vec::new())).collect(),
            left_out: games.faults().map(|(_, fault)| fault).collect(),
            ..Self::default()
        };
        // A result that an earlier release kept among the entries is in its game's record.
        let of_games = games.locations();
        let is_game = |name: &String| of_games.contains(&Location::Progress(name.clone()));
        for name in names.into_iter().filter(|name| !is_game(name)) {
            match stores.progress.read(&name) {
                // Another program has just removed it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                text => export.add_entry(name, text.map_err(|error| error.to_string())),
            }
        }
        Ok(export)
    }

    fn add_entry(&mut self, name: String, text: Result<String, String>) {
        let checked = |text: String| check_name(&name).and(Entry::read(&text)).map(|_| text);
        match text.and_then(checked) {
            Ok(text) => _ = self.entries.insert(name, text),
            Err(cause) => self.leave_out(&name, &cause),
        }
    }

    fn leave_out(&mut self, name: &str, cause: &str) {
        self.left_out.push(format!("{} is left out: {cause}", quote(name)));
    }

    /// An error is a clause about the file.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, String> {
        if !is_export(bytes) {
            return Err("this is not a file of exported progress".to_owned());
        }
        let text = std::str::from_utf8(bytes).map_err(damaged)?;
        if let Some(version) = version_of(text)?.filter(|&version| version > VERSION) {
            return Err(too_new(version));
        }
        let Contents { progress, games, .. } = parse(text)?;
        let progress = progress.into_iter().map(|(name, text)| (Location::Progress(name), text));
        let games = games.into_iter().map(|(name, text)| (Location::Games(name), text));
        let mut export = Self::default();
        let mut found = Vec::new();
        for (location, text) in games.chain(progress) {
            match location.read(&text) {
                Some(Ok(game)) => found.push((game, location)),
                Some(Err(cause)) => export.leave_out(location.name(), &cause),
                None => export.add_entry(location.name().to_owned(), Ok(text)),
            }
        }
        export.games = records_in(found);
        export.games.retain(|(record, _)| !record.is_empty());
        Ok(export)
    }

    /// The contents of its file.
    pub fn text(&self) -> String {
        let contents = Contents {
            format: FORMAT.to_owned(),
            version: VERSION,
            progress: self.entries.clone(),
            games: self.games.iter().map(|(game, _)| (name_of(game), game.text())).collect(),
        };
        serde_json::to_string_pretty(&contents).expect("an export is plain data") + "\n"
    }

    /// Writes its file. That replaces only an earlier export which has nothing that this one lacks.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        FILE.check_replaceable(path)?;
        if path.metadata().is_ok_and(|old| old.len() > 0) {
            let refusal = |loss| format!("{loss}. It is left as it is; choose another name");
            self.check_holds(&std::fs::read(path)?)
                .map_err(|loss| io::Error::new(io::ErrorKind::AlreadyExists, refusal(loss)))?;
        }
        FILE.write(path, self.text().as_bytes())
    }

    /// Says what would be lost with the export in `old`, if anything would.
    fn check_holds(&self, old: &[u8]) -> Result<(), String> {
        let old = Self::read(old)?;
        let own = BTreeMap::from_iter(self.games.iter().map(|(game, _)| (&game.id, game)));
        let is_held = |game: &Record| own.get(&game.id).is_some_and(|own| own.holds(game));
        let games = old.games.iter().filter(|(game, _)| !is_held(game));
        let entries = old.entries.keys().filter(|name| !self.entries.contains_key(*name));
        match games.count() + entries.count() + old.left_out.len() {
            0 => Ok(()),
            lacking => Err(format!(
                "it has {} that your progress has not, and that importing it would add",
                count(lacking, "record")
            )),
        }
    }

    /// How many of its games are among the deleted ones.
    pub(crate) fn deleted_in(&self, games: &Games) -> usize {
        let stored = self.games.iter().filter_map(|(game, _)| games.get(&game.id));
        stored.filter(|stored| stored.is_deleted).count()
    }

    /// Merges it into what is stored, and counts the games and entries that brought something. If
    /// writing fails, all of it is still there for this run.
    pub(crate) fn add_to(&self, storage: &mut Storage) -> io::Result<usize> {
        let Storage { games, progress, stores, .. } = storage;
        let mut outcomes = Vec::new();
        for (record, names) in &self.games {
            let has_mended = games.mend(record, names);
            outcomes.push(games.add(record.clone()).map(|is_new| is_new || has_mended));
        }
        let mut store = stores.progress.clone();
        for (name, text) in &self.entries {
            let cleared = match store.read(name) {
                Ok(own) if Entry::read(&own).is_ok() => continue,
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                // An entry never changes, so this is what the damaged one said.
                _ => store.remove(name),
            };
            outcomes.push(cleared.and(store.add(name, text)).map(|()| true));
            progress.reread(name);
        }
        outcomes.into_iter().map(|outcome| outcome.map(usize::from)).sum()
    }
}

/// A name becomes that of a file, so it must not lead out of its folder.
fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let is_ours = is_plain && (1..=LONGEST_NAME).contains(&name.len());
    if is_ours { Ok(()) } else { Err("that is not a name of ours".to_owned()) }
}
