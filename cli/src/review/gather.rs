//! Finding the games that `review` is given: in arguments, files and folders.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use connect4_core::format::{self, Options, Reader};
use connect4_core::text::quote;
use connect4_core::{Game, Side, Voice};
use connect4_solver::session::{Forfeit, LoadError, SavedGame, result};
use serde_json::{Value, json};

use crate::{input, output};

/// The most that is read from one file or from stdin, in bytes.
const LIMIT: u64 = 256 << 20;
/// The files of a folder that are taken for games.
const ENDINGS: [&str; 4] = ["c4", "txt", "json", "jsonl"];

/// A game, with all that is known of it.
pub(super) enum Played {
    Saved(SavedGame),
    /// Nothing but its moves or its board.
    Bare(Game),
}

impl Played {
    pub(super) fn game(&self) -> &Game {
        match self {
            Self::Saved(saved) => saved.game(),
            Self::Bare(game) => game,
        }
    }

    fn saved(&self) -> Option<&SavedGame> {
        if let Self::Saved(saved) = self { Some(saved) } else { None }
    }

    /// Its seat in a saved game, and otherwise its letter.
    pub(super) fn name(&self, side: Side) -> String {
        self.saved().map_or(side.to_string(), |saved| saved.seat(side).to_string())
    }

    pub(super) fn forfeit(&self) -> Option<&Forfeit> {
        self.saved()?.forfeit()
    }

    pub(super) fn winner(&self) -> Option<Side> {
        self.saved().map_or(self.game().board().winner(), SavedGame::winner)
    }

    /// How many of its moves were given to the players.
    pub(super) fn opening(&self) -> usize {
        self.saved().map_or(0, SavedGame::opening)
    }

    /// Who played, and how it ended.
    pub(super) fn describe(&self, voice: Voice) -> String {
        match self {
            Self::Saved(saved) => saved.describe(voice),
            Self::Bare(game) => format!("Result: {}.", result(game.board(), None, voice)),
        }
    }

    /// Adds the same to a review's JSON.
    pub(super) fn add_to(&self, object: &mut Value) {
        let letter = |side: Side| side.to_string().to_lowercase();
        let forfeit =
            |forfeit: &Forfeit| json!({ "side": letter(forfeit.side), "cause": forfeit.cause });
        object["players"] = json!({ "x": self.name(Side::X), "o": self.name(Side::O) });
        object["winner"] = json!(self.winner().map(letter));
        object["forfeit"] = json!(self.forfeit().map(forfeit));
        if self.forfeit().is_some() {
            object["deciding_ply"] = Value::Null;
        }
    }
}

pub(super) enum Found {
    One(Box<Played>),
    /// The games, and how many things could not be read. Those have been reported.
    Many(Vec<Played>, usize),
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
            return Ok(Found::One(Box::new(Played::Bare(input::game(only, options)?))));
        }
        let named = |error: anyhow::Error| {
            if only == "-" { error } else { error.context(output::path(Path::new(only))) }
        };
        let bytes = contents(Path::new(only)).map_err(named)?;
        games = games_in(&bytes, options).map_err(named)?;
        if let Some(Ok(saved)) = games.pop_if(|game| matches!(game, Ok(Played::Saved(_)))) {
            return Ok(Found::One(Box::new(saved)));
        } else if games.iter().flatten().count() < 2 {
            let game = input::read(&bytes[..], options).map_err(named)?;
            return Ok(Found::One(Box::new(Played::Bare(game))));
        }
    } else {
        for text in arguments {
            if !is_file(text) {
                games.push(input::game(text, options).map(Played::Bare));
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
fn games_in(bytes: &[u8], options: Options) -> Result<Vec<Result<Played>>> {
    match SavedGame::read(bytes) {
        Err(LoadError::NotASavedGame) => {}
        saved => return Ok(vec![Ok(Played::Saved(saved?))]),
    }
    let mut reader = Reader::file(bytes, options);
    let games = std::iter::from_fn(|| reader.next_position()).map(|position| {
        Ok(Played::Bare(position.map_err(|error| input::refusal("line", &error))?.game()))
    });
    let games: Vec<Result<_>> = games.collect();
    let lengths = Vec::from_iter(games.iter().flatten().map(|own| own.game().board().ply()));
    ensure!(
        lengths.len() < 2 || lengths.iter().any(|&length| length > 1),
        "this has one move to a line, so it may be one game or many; put each game's moves on one line"
    );
    Ok(games)
}
