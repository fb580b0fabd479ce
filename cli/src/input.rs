//! Getting one game from what the user named: a position, a file, or stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::Game;
use connect4_core::format::{self, Entry, Options, ReadError, Reader};
use connect4_core::text::quote;
use connect4_solver::session::{LoadError, SavedGame};

use crate::output;

/// The largest file that is read for a single position.
const FILE_LIMIT: usize = 1 << 20;

/// `text` is a position, or else the name of a file that holds one or a saved game. `-` is stdin.
pub(crate) fn game(text: &str, options: Options) -> Result<Game> {
    if text == "-" {
        return read(io::stdin(), options);
    }
    let path = Path::new(text);
    match format::parse(text, options) {
        Ok(position) => Ok(position.game()),
        Err(_) if names_file(text) => File::open(path)
            .map_err(Into::into)
            .and_then(|file| read(file, options))
            .with_context(|| output::path(path)),
        Err(error) if text.contains('\n') => Err(refusal("line", &error)),
        Err(error) => Err(error.into()),
    }
}

/// Whether text that is no position is better taken for a file's name, even of a missing file.
pub(crate) fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    path.exists()
        || path.extension().is_some_and(|end| {
            ["c4", "txt", "json", "jsonl", "csv"].iter().any(|known| end == *known)
        })
}

/// The reader's error with where it stands. `place` is what comes before the number, such as `line`.
pub(crate) fn refusal(place: &str, error: &ReadError) -> anyhow::Error {
    anyhow!("{place} {}: {error}", error.line())
}

/// Says that a row was passed over as a title.
pub(crate) fn title_note(place: &str, line: usize, text: &str) -> String {
    format!("{place} {line}: took {} for a title", quote(text))
}

fn read(input: impl Read, options: Options) -> Result<Game> {
    let mut bytes = Vec::new();
    input.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= FILE_LIMIT, "this is over the limit of 1 MiB for one position");
    match SavedGame::read(&bytes[..]) {
        Err(LoadError::NotASavedGame) => {}
        saved => return Ok(saved?.game().clone()),
    }
    let mut game = None;
    for entry in Reader::file(&bytes[..], options) {
        match entry.map_err(|error| refusal("line", &error))? {
            Entry::Position(position) => ensure!(
                game.replace(position.game()).is_none(),
                "expected one position, but line {} holds another",
                position.line()
            ),
            Entry::Title { line, text } => {
                output::note(format_args!("note: {}", title_note("line", line, &text)));
            }
            _ => {}
        }
    }
    game.context("there is no position here")
}
