//! What each path is asked, and what it answers. `/solve` has the form that clients of connect4.gamesolver.org read.

use std::borrow::Cow;
use std::time::Instant;

use connect4_app::session::SavedGame;
use connect4_coach::review::Review;
use connect4_core::text::{listed, quote};
use connect4_core::{Base, Game, Size};
use connect4_solver::{Level, Strategy};
use hyper::StatusCode;
use serde_json::{Value, json};

use super::searches::{Refusal, Searches};
use crate::review;

/// Stands for the score of a column that cannot be played.
const FULL: i32 = 100;
/// The site's links give their size, so every path takes these.
const MEASURES: [&str; 3] = ["rows", "cols", "connect"];

#[derive(Clone, Copy)]
pub(super) enum Path {
    Solve,
    Move,
    Review,
    Description,
}

impl Path {
    pub(super) fn named(path: &str) -> Option<Self> {
        Some(match path {
            "/solve" => Self::Solve,
            "/move" => Self::Move,
            "/review" => Self::Review,
            "/openapi.json" => Self::Description,
            _ => return None,
        })
    }

    fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Solve | Self::Review => &["pos"],
            Self::Move => &["pos", "level", "seed"],
            Self::Description => &[],
        }
    }
}

fn bad(cause: String) -> Refusal {
    (StatusCode::BAD_REQUEST, cause)
}

fn failed(cause: &str) -> Refusal {
    (StatusCode::INTERNAL_SERVER_ERROR, cause.to_owned())
}

struct Query<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Query<'a> {
    /// A parameter that was passed over would give the answer to another question.
    fn read(text: &'a str, path: Path, size: Size) -> Result<Self, Refusal> {
        let query = Self(form_urlencoded::parse(text.as_bytes()).collect());
        let known = [path.parameters(), &MEASURES].concat();
        if let Some((name, _)) = query.0.iter().find(|(name, _)| !known.contains(&&**name)) {
            return Err(bad(format!(
                "there is no parameter {}; this path takes {}",
                quote(name),
                listed(&known, "and")
            )));
        }
        for (measure, own) in MEASURES.into_iter().zip([size.rows(), size.cols(), size.connect()]) {
            if query.get(measure)?.is_some_and(|value| value != own.to_string()) {
                return Err(bad(format!("this server solves only {size}")));
            }
        }
        Ok(query)
    }

    fn get(&self, name: &str) -> Result<Option<&str>, Refusal> {
        match Vec::from_iter(self.0.iter().filter(|(own, _)| own == name))[..] {
            [] => Ok(None),
            [(_, value)] => Ok(Some(value)),
            _ => Err(bad(format!("give `{name}` once"))),
        }
    }

    /// The moves as they were given, and their game.
    fn game(&self, size: Size) -> Result<(&str, Game), Refusal> {
        let moves = self
            .get("pos")?
            .ok_or_else(|| bad("give the moves once, as in ?pos=4453".to_owned()))?;
        Ok((moves, Game::from_moves(size, moves).map_err(|error| bad(error.cause().to_owned()))?))
    }

    fn unfinished_game(&self, size: Size) -> Result<(&str, Game), Refusal> {
        let (moves, game) = self.game(size)?;
        if game.board().is_over() {
            return Err(bad(format!("the game is already over: {}", game.board().status())));
        }
        Ok((moves, game))
    }

    fn level(&self) -> Result<Level, Refusal> {
        let text = self.get("level")?.unwrap_or("12");
        let level = text.parse().ok().and_then(Level::new);
        level.ok_or_else(|| {
            bad(format!("there is no level {}: the levels are 1 to 12", quote(text)))
        })
    }

    fn seed(&self) -> Result<u64, Refusal> {
        let Some(text) = self.get("seed")? else { return Ok(rand::random()) };
        text.parse().map_err(|_| {
            bad(format!("the seed {} is not a whole number from 0 to 2^64 - 1", quote(text)))
        })
    }
}

pub(super) async fn answer(
    path: Path,
    query: &str,
    size: Size,
    searches: &Searches,
) -> Result<Value, Refusal> {
    let query = Query::read(query, path, size)?;
    match path {
        Path::Solve => {
            let (moves, game) = query.unfinished_game(size)?;
            let analysis = searches.analyze(*game.board()).await?;
            // A bound must never pass for a score.
            let score =
                |column| analysis.get(column).map_or(Some(FULL), |own| Some(own.exact()?.value()));
            let scores: Option<Vec<_>> = size.columns().map(score).collect();
            Ok(
                json!({ "pos": moves, "score": scores.ok_or_else(|| failed("the search ended early"))? }),
            )
        }
        Path::Move => {
            let (moves, game) = query.unfinished_game(size)?;
            let (strategy, seed, board) =
                (Strategy::Level(query.level()?), query.seed()?, *game.board());
            let choice = searches.run(move |worker, limits| {
                worker.computer.prepare(strategy, size)?;
                worker.computer.reseed(seed);
                Ok(worker.computer.choose(strategy, &board, limits))
            });
            let choice = choice.await?.ok_or_else(|| failed("there is no move"))?;
            Ok(json!({ "pos": moves, "column": choice.column.number() }))
        }
        Path::Review => {
            let (_, game) = query.game(size)?;
            let (reviewed, deadline) = (game.clone(), searches.soft_deadline());
            let review = searches.run(move |worker, limits| {
                let limits =
                    limits.clone().within(deadline.saturating_duration_since(Instant::now()));
                Review::of(&reviewed, &mut worker.solver, &limits)
            });
            Ok(review::to_json(&review.await?, &SavedGame::without_players(game), Base::One))
        }
        Path::Description => {
            let mut description: Value = serde_json::from_str(include_str!("openapi.json"))
                .map_err(|error| failed(&error.to_string()))?;
            description["info"]["version"] = json!(env!("CARGO_PKG_VERSION"));
            Ok(description)
        }
    }
}
