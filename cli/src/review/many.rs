//! Reviewing many games at once, for each player's figures.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use connect4_core::format::{self, Options, Reader};
use connect4_core::text::{count, printable};
use connect4_core::{Game, Side};
use connect4_solver::internal::parallel;
use connect4_solver::lab::{Exam, Report};
use connect4_solver::session::{LoadError, SavedGame};
use connect4_solver::{Cancel, Limits, Solver};
use serde_json::{Value, json};

use super::Args;
use crate::input;
use crate::output::{self, BOLD, Reported, say, styled};
use crate::progress::Progress;

/// The most that is read from one file or from stdin, in bytes.
const LIMIT: u64 = 256 << 20;
/// The files of a folder that are taken for games.
const ENDINGS: [&str; 4] = ["c4", "txt", "json", "jsonl"];

pub(super) struct Played {
    game: Game,
    /// X's and O's: their seats in a saved game, and otherwise their letters.
    names: [String; 2],
    winner: Option<Side>,
}

impl From<Game> for Played {
    fn from(game: Game) -> Self {
        Self { names: Side::BOTH.map(|side| side.to_string()), winner: game.board().winner(), game }
    }
}

pub(super) enum Found {
    One(Box<Game>),
    /// The games, and how many things could not be read. Those have been reported.
    Many(Vec<Played>, usize),
}

pub(super) fn gather(arguments: &[String], options: Options) -> Result<Found> {
    let is_file = |text: &str| {
        text == "-" || format::parse(text, options).is_err() && input::names_file(text)
    };
    let mut games = Vec::new();
    if let [only] = arguments
        && !(is_file(only) && Path::new(only).is_dir())
    {
        if !is_file(only) {
            return Ok(Found::One(Box::new(input::game(only, options)?)));
        }
        let named = |error: anyhow::Error| {
            if only == "-" { error } else { error.context(output::path(Path::new(only))) }
        };
        let bytes = contents(Path::new(only)).map_err(named)?;
        games.extend(games_in(&bytes, options));
        if games.iter().flatten().count() < 2 {
            return Ok(Found::One(Box::new(input::read(&bytes[..], options).map_err(named)?)));
        }
    } else {
        for text in arguments {
            if !is_file(text) {
                games.push(input::game(text, options).map(Played::from));
                continue;
            }
            for path in files(Path::new(text))? {
                let found = contents(&path)
                    .map_or_else(|error| vec![Err(error)], |bytes| games_in(&bytes, options));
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

fn games_in(bytes: &[u8], options: Options) -> Vec<Result<Played>> {
    match SavedGame::read(bytes) {
        Ok(saved) => {
            let names = Side::BOTH.map(|side| saved.seat(side).to_string());
            vec![Ok(Played { game: saved.game().clone(), names, winner: saved.winner() })]
        }
        Err(LoadError::NotASavedGame) => {
            let mut reader = Reader::file(bytes, options);
            let positions = std::iter::from_fn(|| reader.next_position());
            positions
                .map(|position| {
                    Ok(position.map_err(|error| input::refusal("line", &error))?.game().into())
                })
                .collect()
        }
        Err(error) => vec![Err(error.into())],
    }
}

#[derive(Default)]
struct Player {
    name: String,
    games: usize,
    wins: usize,
    report: Report,
}

impl Args {
    pub(super) fn review_many(&self, games: &[Played], failures: usize) -> Result<()> {
        let size = games.first().context("there are no games here")?.game.board().size();
        let config = self.solving.config(size)?.any_board().threads(1).share_table();
        let solvers =
            (0..self.solving.resources.threads()).map(|_| Solver::new(config.clone())).collect();
        let work = |solver: &mut Solver, played| Ok((played, self.grade(played, solver)?));
        let mut players: Vec<Player> = Vec::new();
        let progress = Progress::bar("games");
        let mut done = 0;
        parallel::in_order(
            games.iter(),
            solvers,
            &Cancel::default(),
            work,
            |graded: Result<(&Played, Vec<Exam>)>| {
                let (played, exams) = graded?;
                for (side, name) in Side::BOTH.into_iter().zip(&played.names) {
                    let at = players.iter().position(|player| player.name == *name).unwrap_or_else(
                        || {
                            players.push(Player { name: name.clone(), ..Player::default() });
                            players.len() - 1
                        },
                    );
                    let player = &mut players[at];
                    player.games += 1;
                    player.wins += usize::from(played.winner == Some(side));
                    let own = exams.iter().filter(|exam| exam.played().board.to_move() == side);
                    own.for_each(|exam| player.report.add(exam.clone()));
                }
                done += 1;
                progress.set(done, games.len());
                anyhow::Ok(())
            },
        )?;
        drop(progress);
        if self.json {
            let players: Vec<_> = players.iter().map(|player| self.player_json(player)).collect();
            say!("{}", json!({ "games": games.len(), "players": players }))?;
        } else {
            for Player { name, games, wins, report } in &players {
                say!(
                    "{}: won {wins} of {}\n{report}\n",
                    styled(BOLD, printable(name)),
                    count(*games, "game")
                )?;
            }
        }
        let unknown = players.iter().map(|player| player.report.unknown).sum();
        ensure!(
            unknown == 0,
            "out of time with {} not graded; try a longer --time-limit",
            count(unknown, "move")
        );
        ensure!(failures == 0, Reported);
        Ok(())
    }

    /// From the last move backward, so that the time goes to those that can be solved.
    fn grade(&self, played: &Played, solver: &mut Solver) -> Result<Vec<Exam>> {
        let limits = Limits::none().within(self.time_limit);
        let mut game = played.game.clone();
        let mut exams = Vec::new();
        while let Some(cell) = game.last_move() {
            game.undo();
            exams.push(Exam::of(&game, cell.column, solver, &limits)?);
        }
        Ok(exams)
    }

    fn player_json(&self, Player { name, games, wins, report }: &Player) -> Value {
        let mut object = report.to_json(self.reading.first_column());
        for (key, value) in [
            ("name", json!(name)),
            ("games", json!(games)),
            ("wins", json!(wins)),
            ("moves", json!(report.marks.moves)),
        ] {
            object[key] = value;
        }
        object
    }
}
