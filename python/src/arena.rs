//! Games between Python's agents, as JSON for `source/connect4/agents.py`.

use connect4_arena::{
    Contest, Played, Reply, Results, SequentialTest, Standings, Starts, Terms, play,
};
use connect4_core::format::{self, Format, Options};
use connect4_core::text::count;
use connect4_core::{Game, Side};
use connect4_solver::Cancel;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::given::BoardObject;
use crate::input::{self, invalid, natural};

/// The games of a match, unless the caller or the openings say otherwise.
const USUAL_GAMES: usize = 100;

/// What `agents.Mover` gives: a column from 0, or the cause for which it has none.
#[derive(FromPyObject)]
enum Answer {
    Column(i128),
    Fault(String),
}

/// An error is no fault of the agent's, but an interrupt.
pub(crate) fn ask(mover: &Bound<'_, PyAny>, game: &Game) -> PyResult<Reply> {
    mover.py().check_signals()?;
    Ok(Reply::untimed(match mover.call1((BoardObject(game.clone()),))?.extract()? {
        Answer::Column(index) => input::legal_column(game.board(), index),
        Answer::Fault(cause) => Err(cause),
    }))
}

#[derive(FromPyObject)]
pub(crate) enum Openings {
    Plies(i128),
    Given(Vec<Py<BoardObject>>),
}

/// The arguments of `connect4.match`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Arguments {
    names: [String; 2],
    size: [i128; 3],
    games: Option<i128>,
    openings: Option<Openings>,
    sprt: Option<[f64; 2]>,
    seed: i128,
}

impl Arguments {
    fn terms(&self) -> PyResult<Terms> {
        let test = self.sprt.map(|[low, high]| SequentialTest::new(low, high));
        let test = test.transpose().map_err(invalid)?;
        let size = input::size(self.size)?;
        let starts = match &self.openings {
            Some(Openings::Plies(plies)) => Some(Starts::Plies(natural("openings", *plies)?)),
            Some(Openings::Given(boards)) => Some(Starts::Given(BoardObject::games(boards))),
            None => None,
        };
        let games = self.games.map(|games| natural("games", games)).transpose()?;
        if games == Some(0) {
            return Err(invalid("games cannot be 0"));
        }
        Ok(Terms { size, games, usual_games: USUAL_GAMES, starts, test, seed: self.seed as u64 })
    }
}

/// The first of `movers` is X in every game, and who starts alternates.
#[pyfunction]
pub(crate) fn match_json(movers: [Bound<'_, PyAny>; 2], arguments: Arguments) -> PyResult<String> {
    let terms = arguments.terms()?;
    let mut standings = Standings::new(movers.len(), terms.test);
    let contest = Contest::new(movers.len(), terms).map_err(invalid)?;
    let ask_mover = |game: &Game| ask(&movers[game.board().to_move().index()], game);
    let mut games = Vec::new();
    for game in contest.schedule() {
        let game = game.map_err(invalid)?;
        let places = game.players;
        let played = contest
            .play_without_repeat(game, &Cancel::default(), |game| play(game.start, ask_mover))?;
        standings.add(places, &played);
        games.push(played);
        if standings.is_decided() {
            break;
        }
    }
    Ok(summary(&arguments.names, &games, &contest, &standings).to_string())
}

fn summary(names: &[String], games: &[Played], contest: &Contest, standings: &Standings) -> Value {
    let Results { wins, draws, losses, .. } = standings.results[0];
    let score = standings.won[0][1] / (wins + draws + losses) as f64;
    let lead = standings.lead();
    let mut lines = vec![
        format!("{} won {wins}, drew {draws} and lost {losses}: {:.1}%.", names[0], 100.0 * score),
        lead.in_words(&names[0], &names[1]),
    ];
    lines.extend(standings.test.map(|test| test.to_string()));
    lines.extend(contest.openings_in_words(standings));
    lines.extend(standings.repeats_in_words());
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        let mut lost = games.iter().filter(|played| played.winner() == Some(side.opponent()));
        if let Some(first) = lost.find_map(|played| played.forfeit.as_ref()) {
            let forfeits = count(standings.results[side.index()].forfeits.values().sum(), "game");
            lines.push(format!("{name} forfeited {forfeits}, the first because: {}", first.cause));
        }
    }
    let game = |played: &Played| {
        json!({
            "position": played.game.move_string().unwrap_or_else(|| Format::Columns.write(&played.game)),
            "winner": played.winner().map(Side::index),
            "forfeit": played.forfeit.as_ref().map(|fault| &fault.cause),
            "opening": played.opening,
        })
    };
    let lead = lead.to_json();
    json!({
        "score": score,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "elo": lead["elo"],
        "elo_margin": lead["elo_margin"],
        "verdict": lead["verdict"],
        "passed": standings.test.and_then(|test| test.decision()),
        "repeats": standings.repeats,
        "games": Vec::from_iter(games.iter().map(game)),
        "text": lines.join("\n"),
    })
}

/// The line that answers a position of the bot protocol: a column from 1, or the cause of a forfeit.
#[pyfunction]
pub(crate) fn answer_turn(
    mover: &Bound<'_, PyAny>,
    text: &str,
    size: [i128; 3],
) -> PyResult<String> {
    let options = Options::new(input::size(size)?).format(Some(Format::Columns));
    let position = format::parse(text, options).map_err(|error| invalid(input::refusal(&error)))?;
    Ok(match ask(mover, &position.game())?.column {
        Ok(column) => column.to_string(),
        Err(fault) => fault.cause.replace(['\r', '\n'], " "),
    })
}
