//! Finding the games that `review` is given: in arguments, files and folders.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use connect4_app::session::{LoadError, SavedGame};
use connect4_core::format::{self, Options, Reader};
use connect4_core::text::quote;

use crate::{input, output};

/// The most that is read from one file or from stdin, in bytes.
const LIMIT: u64 = 256 << 20;
/// The files of a folder that are taken for games.
const ENDINGS: [&str; 4] = ["c4", "txt", "json", "jsonl"];

pub(super) enum Found {
    One(Box<SavedGame>),
    /// The games, and how many things could not be read. Those have been reported.
    Many(Vec<SavedGame>, usize),
}

pub(super) fn gather(arguments: &[String], options: Options) -> Result<Found> {
    for text in arguments.iter().filter(|text| Path::new(text).exists()) {
        ensure!(
            format::parse(text, options).is_err(),
            "{} is both a game and a name here; for the file or folder, write {}, and for the game, give it on stdin to `review -`",
            quote(text),
            quote(&format!("./{text}"))
        );
    }
    let is_file = |text: &str| {
        text == "-" || format::parse(text, options).is_err() && input::names_file(text)
    };
    let mut games = Vec::new();
    if let [only] = arguments
        && !(is_file(only) && Path::new(only).is_dir())
    {
        if !is_file(only) {
            return Ok(Found::One(Box::new(SavedGame::without_players(input::game(
                only, options,
            )?))));
        }
        let named = |error: anyhow::Error| {
            if only == "-" { error } else { error.context(output::path(Path::new(only))) }
        };
        let bytes = contents(Path::new(only)).map_err(named)?;
        games = games_in(&bytes, options).map_err(named)?;
        if let Some(Ok(saved)) =
            games.pop_if(|game| game.as_ref().is_ok_and(|game| game.has_players))
        {
            return Ok(Found::One(Box::new(saved)));
        } else if games.iter().flatten().count() < 2 {
            let game = input::read(&bytes[..], options).map_err(named)?;
            return Ok(Found::One(Box::new(SavedGame::without_players(game))));
        }
    } else {
        for text in arguments {
            if !is_file(text) {
                games.push(input::game(text, options).map(SavedGame::without_players));
                continue;
            }
            for path in files(Path::new(text))? {
                let found = contents(&path).and_then(|bytes| games_in(&bytes, options));
                let found = found.unwrap_or_else(|error| vec![Err(error)]);
                games.extend(
                    found.into_iter().map(|game| game.with_context(|| output::path(&path))),
                );
            }
        }
    }
    let failures = games.iter().filter_map(|game| game.as_ref().err()).map(output::error).count();
    Ok(Found::Many(games.into_iter().flatten().collect(), failures))
}

/// A folder's files of games, in order, or else the path itself.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_game = |path: &PathBuf| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|end| ENDINGS.iter().any(|known| end.eq_ignore_ascii_case(known)))
    };
    let entries = path.read_dir().with_context(|| output::path(path))?.flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_game).collect();
    files.sort();
    Ok(files)
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LIMIT, "this is over the limit of 256 MiB");
    Ok(bytes)
}

/// The outer error is about the whole file, and the inner ones about a game each.
fn games_in(bytes: &[u8], options: Options) -> Result<Vec<Result<SavedGame>>> {
    match SavedGame::read(bytes) {
        Err(LoadError::NotASavedGame) => {}
        saved => return Ok(vec![Ok(saved?)]),
    }
    let mut reader = Reader::file(bytes, options);
    let games = std::iter::from_fn(|| reader.next_position()).map(|position| {
        Ok(SavedGame::without_players(
            position.map_err(|error| input::refusal("line", &error))?.game(),
        ))
    });
    let games: Vec<Result<_>> = games.collect();
    let lengths = Vec::from_iter(games.iter().flatten().map(|own| own.game.board().ply()));
    ensure!(
        lengths.len() < 2 || lengths.iter().any(|&length| length > 1),
        "this has one move to a line, so it may be one game or many; put each game's moves on one line"
    );
    Ok(games)
}
