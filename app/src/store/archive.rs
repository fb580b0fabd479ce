//! All progress and all kept games as one file. `docs/learning.md` describes it.

use std::collections::BTreeMap;
use std::io;

use connect4_core::text::quote;
use connect4_solver::session::progress::{Progress, Shelf};
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::shelves::{Shelves, Store};

const FORMAT: &str = "connect4 progress";
const VERSION: u32 = 1;
/// The format's name stands within this many bytes of the start.
const HEAD: usize = 100;
const LONGEST_NAME: usize = 100;

type Texts = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Archive {
    format: String,
    version: u32,
    progress: Texts,
    games: Texts,
}

fn texts(store: &Store) -> io::Result<Texts> {
    let named = |name: String| match store.read(&name) {
        Ok(text) => Some(Ok((name, text))),
        // Another program has just replaced it.
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => Some(Err(io::Error::other(format!("{}: {error}", quote(&name))))),
    };
    let names = match store.names() {
        // The shelf has no place to be, so all that there is is in memory.
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => store.sorted_names(),
        names => names?,
    };
    names.into_iter().filter_map(named).collect()
}

pub(crate) fn export(shelves: &Shelves) -> io::Result<String> {
    let archive = Archive {
        format: FORMAT.to_owned(),
        version: VERSION,
        progress: texts(&shelves.progress)?,
        games: texts(&shelves.games)?,
    };
    Ok(serde_json::to_string_pretty(&archive)? + "\n")
}

pub(crate) fn is_archive(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).contains(&format!("\"{FORMAT}\""))
}

/// Adds what is not there yet, and counts it. Also gives a fault for each text that is left out.
pub(crate) fn import(
    bytes: &[u8],
    shelves: &Shelves,
    is_outdated: impl Fn(&Record) -> bool,
) -> io::Result<(usize, Vec<String>)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let damaged = |error| io::Error::other(format!("this progress file is damaged ({error})"));
    let Versioned { version } = serde_json::from_slice(bytes).map_err(damaged)?;
    if version != VERSION {
        return Err(io::Error::other(format!(
            "this progress file has format version {version}, which needs a newer release"
        )));
    }
    let mut archive: Archive = serde_json::from_slice(bytes).map_err(damaged)?;
    archive
        .games
        .retain(|_, text| !Record::read(text, "").is_ok_and(|record| is_outdated(&record)));
    let check_game: fn(&str) -> Result<(), String> = |text| Record::read(text, "").map(drop);
    let mut added = 0;
    let mut faults = Vec::new();
    for (texts, store, check) in [
        (archive.games, &shelves.games, check_game),
        (archive.progress, &shelves.progress, Progress::check_entry),
    ] {
        let present = store.sorted_names();
        for (name, text) in texts.iter().filter(|(name, _)| present.binary_search(name).is_err()) {
            match check_name(name).and_then(|()| check(text)) {
                Ok(()) => {
                    store.clone().add(name, text)?;
                    added += 1;
                }
                Err(cause) => {
                    faults.push(format!("left out of the import: {}: {cause}", quote(name)))
                }
            }
        }
    }
    Ok((added, faults))
}

/// A name becomes that of a file, so it must not lead out of its folder.
fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain && (1..=LONGEST_NAME).contains(&name.len()) {
        Ok(())
    } else {
        Err("that is not a name of ours".to_owned())
    }
}
