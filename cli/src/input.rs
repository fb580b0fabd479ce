//! Getting one game from what the user named: a position, a file, or stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use connect4_app::session::read_game;
use connect4_core::Game;
use connect4_core::format::{self, Options, ReadError};
use connect4_core::text::quote;

use crate::output;

/// `text` is a position, or else the name of a file that holds one or a saved game. `-` is stdin.
pub(crate) fn game(text: &str, options: Options) -> Result<Game> {
    if text == "-" {
        return read(io::stdin(), options);
    }
    let path = Path::new(text);
    match format::parse(text, options) {
        Ok(position) => Ok(position.game()),
        Err(_) if names_file(text) && format::read_link(text).is_none() => File::open(path)
            .map_err(Into::into)
            .and_then(|file| read(file, options))
            .with_context(|| output::path(path)),
        Err(_) if text.contains('\n') => read(text.as_bytes(), options),
        Err(error) => Err(error.into()),
    }
}

/// Whether text that is no position is better taken for a file's name, even of a missing file.
pub(crate) fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    path.exists()
        || !text.contains('\n')
            && path.extension().is_some_and(|end| {
                ["c4", "txt", "json", "jsonl", "csv", "tsv", "npz"]
                    .iter()
                    .any(|known| end == *known)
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

pub(crate) fn read(input: impl Read, options: Options) -> Result<Game> {
    let note =
        |line, text: &str| output::note(format_args!("note: {}", title_note("line", line, text)));
    read_game(input, options, note)?.context("there is no position here")
}
