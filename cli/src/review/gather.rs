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
    let one = |game| Found::One(Box::new(SavedGame::without_players(game)));
    let mut games = Vec::new();
    match arguments {
        [only] if !is_file(only) => return input::game(only, options).map(one),
        [only] if !Path::new(only).is_dir() => {
            let named = |error: anyhow::Error| {
                if only == "-" { error } else { error.context(output::path(Path::new(only))) }
            };
            let bytes = contents(Path::new(only)).map_err(named)?;
            games = games_in(&bytes, options).map_err(named)?;
            let saved = games.pop_if(|game| game.as_ref().is_ok_and(|game| game.has_players));
            if let Some(Ok(saved)) = saved {
                return Ok(Found::One(Box::new(saved)));
            } else if games.iter().flatten().count() < 2 {
                return input::read(Box::new(&bytes[..]), options).map(one).map_err(named);
            }
        }
        _ => {
            for text in arguments {
                if !is_file(text) {
                    games.push(input::game(text, options).map(SavedGame::without_players));
                    continue;
                }
                for path in files(Path::new(text))? {
                    let found = contents(&path).and_then(|bytes| games_in(&bytes, options));
                    for game in found.unwrap_or_else(|error| vec![Err(error)]) {
                        games.push(game.with_context(|| output::path(&path)));
                    }
                }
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
        let ending = path.extension().unwrap_or_default();
        path.is_file() && ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    let entries = path.read_dir().with_context(|| output::path(path))?.flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_game).collect();
    files.sort();
    Ok(files)
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input::open(path)?.take(LIMIT + 1).read_to_end(&mut bytes)?;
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
    let mut games = Vec::new();
    while let Some(position) = reader.next_position() {
        let position = position.map_err(|error| input::refusal("line", &error));
        games.push(position.map(|position| SavedGame::without_players(position.game())));
    }
    let lengths = Vec::from_iter(games.iter().flatten().map(|own| own.game.board().ply()));
    ensure!(
        lengths.len() < 2 || lengths.iter().any(|&length| length > 1),
        "this has one move to a line, so it may be one game or many; put each game's moves on one line"
    );
    Ok(games)
}
