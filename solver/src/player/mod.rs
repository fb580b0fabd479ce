//! Computer players.

mod perfect;
mod settings;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use connect4_core::text::quote;
use connect4_core::{Board, Column};
use rand::RngExt;
use rand::seq::SliceRandom;

pub use settings::{SearchSettings, Weight};

use crate::basis::{Limits, Random, Score};
use crate::engine::exact::{self, Horizon};
use crate::engine::plain::AlphaBeta;
use crate::solve::{Config, Solver};
use perfect::Finding;

/// The longest that a built-in level thinks.
const LEVEL_TIME: Duration = Duration::from_millis(900);

/// How a player falls short of the search that it is given.
#[derive(Clone, Copy)]
struct Handicap {
    /// The most by which it misjudges a move.
    noise: i64,
    /// The most positions that it looks at. This keeps a level quick on a large board without
    /// making it depend on the clock.
    nodes: u64,
}

impl Handicap {
    const NONE: Self = Self { noise: 0, nodes: u64::MAX };
    const EASY: Self = Self { noise: 900, nodes: u64::MAX };
    const MEDIUM: Self = Self { noise: 240, nodes: 100_000 };
    const HARD: Self = Self { noise: 48, nodes: 1_000_000 };
}

/// A way for the computer to choose moves. Each works on every board.
///
/// All but `Random` take an immediate win, and otherwise block the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move.
    Random,
    /// Sees one move ahead, carelessly. A beginner can beat it.
    Easy,
    /// Sees simple traps.
    Medium,
    /// Sees far ahead, but not to the end.
    Hard,
    /// Exact wherever the solver answers in time, and a search elsewhere.
    Perfect,
    /// Alpha-beta with settings of your own.
    Search(SearchSettings),
}

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePlayerError(String);

impl Strategy {
    /// The strategies without settings, weakest first.
    pub const LEVELS: &[Self] =
        &[Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// `others` is what else the caller would take, for the advice in an error.
    pub(crate) fn parse(text: &str, others: &str) -> Result<Self, ParsePlayerError> {
        let lower = text.trim().to_lowercase();
        if let ("search", pairs) = lower.split_once(':').unwrap_or((&lower, "")) {
            return SearchSettings::parse(pairs).map(Self::Search);
        }
        Self::LEVELS.iter().copied().find(|level| level.name() == lower).ok_or_else(|| {
            ParsePlayerError(format!(
                "there is no player {}; try {others}random, easy, medium, hard, perfect \
                 or search:depth=6",
                quote(text),
            ))
        })
    }

    /// Its name, without any settings.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
            Self::Search(_) => "search",
        }
    }
}

/// Reads a level's name, or `search:depth=6,time=0.5,centre=20`.
impl FromStr for Strategy {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, "")
    }
}

/// Shows text that reads back as the same strategy. `{:#}` spells out every weight.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Search(settings) => f.write_str(":").and_then(|()| settings.fmt(f)),
            _ => Ok(()),
        }
    }
}

/// A computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    /// Where to play.
    pub column: Column,
    /// The position's exact score, if this move was proved best. Only `Perfect` proves its moves.
    pub proved: Option<Score>,
}

impl Choice {
    /// The move as advice on `board`: `column 4 wins in 21 moves`.
    pub fn describe(&self, board: &Board) -> String {
        let worth = self.proved.map(|score| score.describe_move(board));
        format!(
            "column {} {}",
            self.column,
            worth.as_deref().unwrap_or("looks best, but that is not proved")
        )
    }
}

/// Plays any [`Strategy`]. It holds what lasts between moves: the dice and the solver's memory.
///
/// ```
/// use connect4_core::Game;
/// use connect4_solver::{Computer, Limits, Strategy};
///
/// let game = Game::default();
/// let choice = Computer::new(1).choose(Strategy::Perfect, game.board(), &Limits::none()).unwrap();
/// assert_eq!(choice.column.number(), 4);
/// assert_eq!(choice.proved.unwrap().describe(game.board()), "X wins in 21 moves");
/// ```
#[derive(Debug)]
pub struct Computer {
    random: Random,
    solver: Solver,
}

impl Computer {
    /// The same seed gives the same moves, as long as no time limit cuts a search short.
    pub fn new(seed: u64) -> Self {
        Self::with_config(seed, Config::default())
    }

    /// A computer whose perfect play uses a solver set up by `config`.
    pub fn with_config(seed: u64, config: Config) -> Self {
        Self { random: crate::basis::random(seed), solver: Solver::new(config.any_board()) }
    }

    /// Starts the dice again, keeping what the solver has learnt.
    pub fn reseed(&mut self, seed: u64) {
        self.random = crate::basis::random(seed);
    }

    /// A move, unless the game is over. When a limit is reached, it is the best found so far.
    pub fn choose(&mut self, strategy: Strategy, board: &Board, limits: &Limits) -> Option<Choice> {
        let mut moves = match strategy {
            Strategy::Random => board.legal_moves().collect(),
            _ => sensible_moves(board),
        };
        moves.shuffle(&mut self.random);
        let first = *moves.first()?;
        let level = |depth| SearchSettings::default().with_depth(depth).with_time(LEVEL_TIME);
        let column = match strategy {
            Strategy::Random => first,
            Strategy::Easy => self.search(board, &moves, level(1), Handicap::EASY, limits),
            Strategy::Medium => self.search(board, &moves, level(3), Handicap::MEDIUM, limits),
            Strategy::Hard => self.search(board, &moves, level(10), Handicap::HARD, limits),
            Strategy::Search(settings) => {
                self.search(board, &moves, settings, Handicap::NONE, limits)
            }
            Strategy::Perfect => {
                return Some(self.perfect(board, &moves, &limits.clone().within(LEVEL_TIME)));
            }
        };
        Some(Choice { column, proved: None })
    }

    fn perfect(&mut self, board: &Board, moves: &[Column], limits: &Limits) -> Choice {
        let share = perfect::share_for_proof(board);
        match perfect::find(&mut self.solver, board, moves, &limits.share(share)) {
            Some(Finding::Best(column, score)) => Choice { column, proved: Some(score) },
            Some(Finding::Safe(column)) => Choice { column, proved: None },
            None if exact::fits(board.size()) && moves.len() > 1 => {
                Choice { column: Horizon::new(board, limits).choose(board, moves), proved: None }
            }
            None => {
                let settings = SearchSettings::default().with_depth(usize::MAX);
                Choice {
                    column: self.search(board, moves, settings, Handicap::NONE, limits),
                    proved: None,
                }
            }
        }
    }

    /// Searches `moves` under a handicap.
    fn search(
        &mut self,
        board: &Board,
        moves: &[Column],
        settings: SearchSettings,
        Handicap { noise, nodes }: Handicap,
        limits: &Limits,
    ) -> Column {
        if moves.len() == 1 || board.winning_moves(board.to_move()).next().is_some() {
            return moves[0];
        }
        let mut moves: Vec<_> =
            moves.iter().map(|&column| (column, self.random.random_range(0..=noise))).collect();
        AlphaBeta::new(board, settings.weights(), nodes, &limits.clone().within(settings.time()))
            .choose(&mut moves, settings.depth())
    }
}

/// The immediate wins; failing those, the blocks of the opponent's; failing those, every move.
fn sensible_moves(board: &Board) -> Vec<Column> {
    let sides = [board.to_move(), board.to_move().opponent()];
    let mut urgent = sides.into_iter().map(|side| board.winning_moves(side).collect::<Vec<_>>());
    urgent.find(|moves| !moves.is_empty()).unwrap_or_else(|| board.legal_moves().collect())
}
