//! Getting games from what the user named: a position, a file, or stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_app::session::read_game;
use connect4_arena::dataset;
use connect4_core::format::{self, Options, ReadError};
use connect4_core::text::quote;
use connect4_core::{Game, Size};

use crate::output;

/// How the names of files of positions end.
const ENDINGS: [&str; 7] = ["c4", "txt", "json", "jsonl", "csv", "tsv", "npz"];

/// One type for every source of bytes, so that each reader is compiled only once.
pub(crate) type Stream<'a> = Box<dyn Read + 'a>;

/// `-` is stdin.
pub(crate) fn open(path: &Path) -> Result<Stream<'static>> {
    ensure!(!path.is_dir(), "this is a folder");
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Hands each game of a file or a data set to `take`, for as long as that returns true.
pub(crate) fn each_game(
    path: &Path,
    size: Size,
    options: Options,
    take: &mut dyn FnMut(Game) -> bool,
) -> Result<()> {
    dataset::each_game(path, size, options, take).with_context(|| output::path(path))
}

/// `text` is a position, or else the name of a file that holds one or a saved game. `-` is stdin.
pub(crate) fn game(text: &str, options: Options) -> Result<Game> {
    if text == "-" {
        return read(Box::new(io::stdin()), options);
    }
    let path = Path::new(text);
    match format::parse(text, options) {
        Ok(position) => Ok(position.game()),
        Err(_) if names_file(text) && format::read_link(text).is_none() => File::open(path)
            .map_err(Into::into)
            .and_then(|file| read(Box::new(file), options))
            .with_context(|| output::path(path)),
        Err(_) if text.contains('\n') => read(Box::new(text.as_bytes()), options),
        Err(error) => Err(error.into()),
    }
}

/// Whether text that is no position is better taken for a file's name, even of a missing file.
pub(crate) fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    let has_ending = path.extension().is_some_and(|end| ENDINGS.iter().any(|known| end == *known));
    path.exists() || has_ending && !text.contains('\n')
}

/// The reader's error with where it stands. `place` is what comes before the number, such as `line`.
pub(crate) fn refusal(place: &str, error: &ReadError) -> anyhow::Error {
    anyhow!("{place} {}: {error}", error.line())
}

/// Says that a row was passed over as a title.
pub(crate) fn title_note(place: &str, line: usize, text: &str) -> String {
    format!("{place} {line}: took {} for a title", quote(text))
}

pub(crate) fn read(input: Stream<'_>, options: Options) -> Result<Game> {
    let note =
        |line, text: &str| output::note(format_args!("note: {}", title_note("line", line, text)));
    read_game(input, options, note)?.context("there is no position here")
}
