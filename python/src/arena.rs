//! Games between Python's agents, as JSON for `source/connect4/agents.py`.

use connect4_core::format::{self, Format, Options};
use connect4_core::text::count;
use connect4_core::{Game, Side, Size};
use connect4_solver::Cancel;
use connect4_solver::internal::arena::{
    Answer, Hypotheses, Ledger, Openings, Played, Sequential, Variety, share,
};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::given::BoardObject;
use crate::input::{self, invalid, natural};

/// The games of a match, unless the caller or the openings say otherwise.
const USUAL_GAMES: usize = 100;
/// X's and O's places in the list of players.
const PLAYERS: [usize; 2] = [0, 1];

/// What `agents.Mover` gives: a column from 0, or the cause for which it has none.
#[derive(FromPyObject)]
pub(crate) enum Reply {
    Column(i128),
    Fault(String),
}

impl Reply {
    pub(crate) fn on(self, game: &Game) -> Answer {
        match self {
            Self::Column(index) => input::legal_column(game.board(), index),
            Self::Fault(cause) => Err(cause),
        }
    }
}

/// An error is no fault of the agent's, but an interrupt.
pub(crate) fn ask(mover: &Bound<'_, PyAny>, game: &Game) -> PyResult<Answer> {
    mover.py().check_signals()?;
    Ok(mover.call1((BoardObject(game.clone()),))?.extract::<Reply>()?.on(game))
}

#[derive(FromPyObject)]
pub(crate) enum Starts {
    Plies(i128),
    Given(Vec<Py<BoardObject>>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Terms {
    names: [String; 2],
    size: [i128; 3],
    games: Option<i128>,
    openings: Option<Starts>,
    sprt: Option<[f64; 2]>,
    seed: i128,
}

impl Terms {
    fn openings(&self, size: Size) -> PyResult<Openings> {
        let seed = self.seed as u64;
        Ok(match &self.openings {
            Some(Starts::Given(boards)) => {
                let games = boards.iter().map(|board| board.get().0.clone()).collect();
                Openings::given(games, seed).map_err(invalid)?
            }
            Some(Starts::Plies(plies)) => Openings::new(size, natural("openings", *plies)?, seed),
            None if self.sprt.is_some() => Openings::usual(size, seed),
            None => Openings::new(size, 0, seed),
        })
    }

    /// There is one unless the caller has said where the games start.
    fn variety(&self, size: Size) -> Option<Variety> {
        let is_settled = self.sprt.is_some() || self.openings.is_some();
        (!is_settled).then(|| Variety::new(size, self.seed as u64))
    }
}

/// A game of a match.
struct Record {
    played: Played,
    /// How many of its moves came from an opening, and not from the agents.
    opening: usize,
    is_repeat: bool,
}

fn play(movers: &[Bound<'_, PyAny>; 2], start: Game) -> PyResult<(Played, usize)> {
    let opening = start.moves().len();
    let played = Played::out(start, |game| ask(&movers[game.board().to_move().index()], game))?;
    Ok((played, opening))
}

/// Plays from `start`, or in place of a repeat, from an opening.
fn play_varied(
    movers: &[Bound<'_, PyAny>; 2],
    start: Game,
    round: usize,
    variety: &Variety,
) -> PyResult<(Played, usize)> {
    let first = start.board().first();
    if !variety.is_repetitive(PLAYERS) {
        let (played, opening) = play(movers, start)?;
        if variety.admits(PLAYERS, round, &played.game, &Cancel::default()) {
            return Ok((played, opening));
        }
    }
    play(movers, variety.opening(round).map_err(invalid)?.game(first))
}

/// The first of `movers` is X in every game, and who starts alternates.
#[pyfunction]
pub(crate) fn match_json(movers: [Bound<'_, PyAny>; 2], terms: Terms) -> PyResult<String> {
    let hypotheses = terms.sprt.map(|[low, high]| Hypotheses::new(low, high)).transpose();
    let mut test = hypotheses.map_err(invalid)?.map(Sequential::new);
    let [rows, cols, connect] = terms.size;
    let size = input::size(rows, cols, connect)?;
    let mut openings = terms.openings(size)?;
    let variety = terms.variety(size);
    let usual = if test.is_some() { Sequential::USUAL_GAMES } else { USUAL_GAMES };
    let most = match terms.games {
        Some(games @ ..=0) => return Err(invalid(format!("games cannot be {games}"))),
        Some(games) => natural("games", games)?,
        None => openings.games_for_all().unwrap_or(usual),
    };
    let mut ledger = Ledger::new(movers.len());
    let mut all = Vec::new();
    while all.len() < most && test.is_none_or(|test| test.decision().is_none()) {
        let opening = openings.another().map_err(invalid)?;
        for first in Side::BOTH.into_iter().take(most - all.len()) {
            let (played, opening) = match &variety {
                Some(variety) => play_varied(&movers, opening.game(first), all.len(), variety),
                None => play(&movers, opening.game(first)),
            }?;
            let is_repeat = ledger.is_repeat(PLAYERS, &played.game);
            let pair = ledger.add(PLAYERS, &played.game, played.winner());
            if let Some((points, test)) = pair.zip(test.as_mut()) {
                test.add(points);
            }
            all.push(Record { played, opening, is_repeat });
        }
    }
    let varied = all.iter().filter(|record| variety.is_some() && record.opening > 0).count();
    Ok(summary(&terms.names, &all, varied, &ledger, test).to_string())
}

fn summary(
    names: &[String; 2],
    all: &[Record],
    varied: usize,
    ledger: &Ledger,
    test: Option<Sequential>,
) -> Value {
    let counted = all.iter().filter(|record| !record.is_repeat);
    let counted = Vec::from_iter(counted.map(|record| &record.played));
    let ending_with = |winner| counted.iter().filter(|played| played.winner() == winner).count();
    let [wins, draws, losses] = [Some(Side::X), None, Some(Side::O)].map(ending_with);
    let points: f64 = counted.iter().map(|played| share(played.winner(), Side::X)).sum();
    let score = points / counted.len() as f64;
    let lead = ledger.lead();
    let mut lines = vec![
        format!("{} won {wins}, drew {draws} and lost {losses}: {:.1}%.", names[0], 100.0 * score),
        lead.in_words(&names[0], &names[1]),
    ];
    lines.extend(test.map(|test| test.to_string()));
    lines.extend(Variety::in_words(varied));
    lines.extend(ledger.repeats_in_words());
    for side in Side::BOTH {
        let lost = counted.iter().filter(|played| played.winner() == Some(side.opponent()));
        let causes = Vec::from_iter(lost.filter_map(|played| played.forfeit.as_ref()));
        lines.extend(causes.first().map(|cause| {
            format!(
                "{} forfeited {}, the first because: {cause}",
                names[side.index()],
                count(causes.len(), "game")
            )
        }));
    }
    let game = |Record { played, opening, .. }: &Record| {
        json!({
            "position": played.game.move_string().unwrap_or_else(|| Format::Columns.write(&played.game)),
            "winner": played.winner().map(Side::index),
            "forfeit": played.forfeit,
            "opening": opening,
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
        "passed": test.and_then(|test| test.decision()),
        "repeats": ledger.repeats(),
        "games": Vec::from_iter(all.iter().map(game)),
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
    let [rows, cols, connect] = size;
    let options = Options::new(input::size(rows, cols, connect)?).format(Some(Format::Columns));
    let position = format::parse(text, options).map_err(|error| invalid(input::refusal(&error)))?;
    Ok(match ask(mover, &position.game())? {
        Ok(column) => column.to_string(),
        Err(cause) => cause.replace(['\r', '\n'], " "),
    })
}
