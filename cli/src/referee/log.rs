//! The games that a tournament has finished, so that a run which was stopped carries on. `docs/formats.md` has the format.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use connect4_arena::{Played, ScheduledGame};
use connect4_core::text::printable;
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;

const FORMAT: &str = "connect4 tournament";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    /// The flags that a result depends on.
    terms: String,
    seed: u64,
}

/// What a game is known by. It has no place in a list, so that an entry can come or go.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Key {
    /// X's and O's names, each with what it stands for.
    players: [String; 2],
    round: usize,
    start: String,
}

impl Key {
    fn new(entrants: [&Entrant; 2], game: &ScheduledGame) -> Self {
        let identity = |entrant: &Entrant| match &entrant.entry {
            Some(entry) => format!("{} {:08x}", entrant.name, entry.checksum),
            None => format!("{} {:#}", entrant.name, entrant.seat),
        };
        let start = format!("{} {}", game.start.board().first(), game.start.notation());
        Self { players: entrants.map(identity), round: game.round, start }
    }

    fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self)
    }
}

pub(crate) struct GameLog {
    file: Mutex<File>,
    /// Where the line of each game of an earlier run starts, by its key's fingerprint.
    earlier: HashMap<u64, u64>,
    games_found: AtomicUsize,
    pub seed: u64,
}

impl GameLog {
    /// Opens the log of a tournament on these `terms`, or starts it. With no `seed`, it keeps the one that it had.
    pub(crate) fn open(path: &Path, terms: &str, seed: Option<u64>) -> Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        ensure!(connect4_files::lock(&file), "another run is writing this report");
        if file.metadata()?.len() == 0 {
            let seed = seed.unwrap_or_else(rand::random);
            let header = Header {
                format: FORMAT.to_owned(),
                version: VERSION,
                terms: terms.to_owned(),
                seed,
            };
            file.write_all((serde_json::to_string(&header)? + "\n").as_bytes())?;
        }
        file.rewind()?;
        let mut lines = BufReader::new(&file);
        let mut line = Vec::new();
        let mut end = lines.read_until(b'\n', &mut line)? as u64;
        let header = read_header(&line, terms, seed)?;
        let mut earlier = HashMap::new();
        for number in 2.. {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            // A kill can only leave a last line without its end.
            let Some(whole) = line.strip_suffix(b"\n") else { break };
            let (key, _) = read_game(whole).with_context(|| {
                format!("line {number} is damaged; delete that line, and its game is played again")
            })?;
            earlier.insert(key.fingerprint(), end);
            end += line.len() as u64;
        }
        // Windows lets no file be cut through a handle that appends.
        File::options().write(true).open(path)?.set_len(end)?;
        Ok(Self {
            file: Mutex::new(file),
            earlier,
            games_found: AtomicUsize::new(0),
            seed: header.seed,
        })
    }

    /// How `game` went, if an earlier run has played it.
    pub(super) fn find(
        &self,
        entrants: [&Entrant; 2],
        game: &ScheduledGame,
    ) -> Result<Option<Played>> {
        let Some(&start) = self.earlier.get(&Key::new(entrants, game).fingerprint()) else {
            return Ok(None);
        };
        self.games_found.fetch_add(1, Relaxed);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        let mut line = Vec::new();
        BufReader::new(&*file).read_until(b'\n', &mut line)?;
        Ok(Some(read_game(line.trim_ascii_end()).context("the log of games has changed")?.1))
    }

    /// How many games have not had to be played again.
    pub(super) fn games_found(&self) -> usize {
        self.games_found.load(Relaxed)
    }

    pub(super) fn add(
        &self,
        entrants: [&Entrant; 2],
        game: &ScheduledGame,
        played: &Played,
    ) -> Result<()> {
        let text = serde_json::to_string(&(Key::new(entrants, game), played))?;
        let line = format!("{} {text}\n", crc32fast::hash(text.as_bytes()));
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes()).context("cannot add to the log of games")
    }
}

fn read_header(line: &[u8], terms: &str, seed: Option<u64>) -> Result<Header> {
    let header =
        serde_json::from_slice(line).ok().filter(|header: &Header| header.format == FORMAT);
    let header = header.context("this is in the way, and is not a tournament's log of games")?;
    ensure!(
        header.version == VERSION,
        "it has format version {}, and this release reads {VERSION}",
        header.version
    );
    if header.terms != terms || seed.is_some_and(|seed| seed != header.seed) {
        let others = format!("{}; seed {}", printable(&header.terms), header.seed);
        bail!(
            "it has the games of a run with other settings ({others}); repeat those, or choose another --report"
        );
    }
    Ok(header)
}

fn read_game(line: &[u8]) -> Option<(Key, Played)> {
    let (sum, text) = std::str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    serde_json::from_str(text).ok().filter(|_| sum.parse() == Ok(crc32fast::hash(text.as_bytes())))
}
