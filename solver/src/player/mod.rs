//! Computer players.

pub mod elo;
mod level;
mod perfect;
mod settings;
mod strategy;

use std::time::Duration;

use connect4_core::{Board, Column, Size};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::engine::plain::AlphaBeta;
use crate::{Bounds, Config, Evaluator, Limits, Score, SolveError, Solver};

pub use level::{Adaptive, Level};
pub use settings::{ParsePlayerError, SearchSettings, Weight};
pub use strategy::Strategy;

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

/// A computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Where to play.
    pub column: Column,
    /// The position's exact score, if this move was proved best. Only `Perfect` proves its moves.
    pub proved: Option<Score>,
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
    random: ChaCha8Rng,
    solver: Solver,
    adaptive: Adaptive,
}

impl Computer {
    /// The same seed gives the same moves, as long as no time limit cuts a search short.
    pub fn new(seed: u64) -> Self {
        Self::with_config(seed, Config::default())
    }

    /// A computer whose perfect play uses a solver set up by `config`.
    pub fn with_config(seed: u64, config: Config) -> Self {
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            solver: Solver::new(config.any_board()),
            adaptive: Adaptive::default(),
        }
    }

    /// Reads what has been [learnt](Config::learnt_in) of boards of `size`, if `strategy` uses it. That is the way to hear of a
    /// damaged file: [`choose`](Self::choose) always has a move, and does without one that it cannot read.
    pub fn prepare(&mut self, strategy: Strategy, size: Size) -> Result<(), SolveError> {
        if strategy.may_estimate() { self.solver.learnt(size).map(drop) } else { Ok(()) }
    }

    /// Starts the dice again, keeping what the solver has learnt.
    pub fn reseed(&mut self, seed: u64) {
        self.random = ChaCha8Rng::seed_from_u64(seed);
    }

    /// What [`Strategy::Adaptive`] goes by. Tell it each result.
    pub fn adaptive(&mut self) -> &mut Adaptive {
        &mut self.adaptive
    }

    /// A move, unless the game is over. When a limit is reached, it is the best found so far.
    pub fn choose(&mut self, strategy: Strategy, board: &Board, limits: &Limits) -> Option<Choice> {
        let mut moves = match strategy {
            Strategy::Adaptive => {
                return self.choose(Strategy::Level(self.adaptive.level()), board, limits);
            }
            Strategy::Level(level) if !self.random.random_bool(level.habits().attention) => {
                board.legal_moves().collect()
            }
            Strategy::Random => board.legal_moves().collect(),
            _ => sensible_moves(board),
        };
        moves.shuffle(&mut self.random);
        let first = *moves.first()?;
        let level = |depth| SearchSettings::default().with_depth(depth).with_time(LEVEL_TIME);
        let column = match strategy {
            Strategy::Random | Strategy::Adaptive => first,
            Strategy::Level(level) => self.at_level(level, board, moves, limits),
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

    /// The move of [`Strategy::Perfect`] and what it is worth, if it can prove the move best, or that it does not lose.
    pub fn proved_move(&mut self, board: &Board, limits: &Limits) -> Option<(Column, Bounds)> {
        let mut moves = sensible_moves(board);
        moves.shuffle(&mut self.random);
        let limits = limits.clone().within(LEVEL_TIME).share(perfect::share_for_proof(board));
        perfect::find(&mut self.solver, board, &moves, &limits)
    }

    fn at_level(
        &mut self,
        level: Level,
        board: &Board,
        mut moves: Vec<Column>,
        limits: &Limits,
    ) -> Column {
        let habits = level.habits();
        let limits = limits.clone().within(LEVEL_TIME);
        if moves.len() > sensible_moves(board).len() {
            // It has overlooked something, so it does not search, which would show it.
            return moves[0];
        } else if self.random.random_bool(habits.insight) {
            return self.perfect(board, &moves, &limits).column;
        } else if habits.sight > 0 {
            let limits = limits.share(0.5);
            perfect::keep_soundest(&mut self.solver, board, &mut moves, habits.sight, &limits);
        }
        let settings = SearchSettings::default().with_depth(habits.depth);
        let handicap = Handicap { noise: habits.noise, ..Handicap::MEDIUM };
        self.search(board, &moves, settings, handicap, &limits)
    }

    fn perfect(&mut self, board: &Board, moves: &[Column], limits: &Limits) -> Choice {
        let share = perfect::share_for_proof(board);
        if let Some((column, worth)) =
            perfect::find(&mut self.solver, board, moves, &limits.share(share))
        {
            return Choice { column, proved: worth.exact() };
        }
        let evaluator =
            self.solver.evaluator(board.size()).unwrap_or_else(|_| Evaluator::at_hand());
        let column = match evaluator {
            Some(evaluator) => evaluator.choose(board, moves, limits),
            None => {
                let settings = SearchSettings::default().with_depth(usize::MAX);
                self.search(board, moves, settings, Handicap::NONE, limits)
            }
        };
        Choice { column, proved: None }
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
        let limits = limits.clone().within(settings.time());
        AlphaBeta::new(board, settings.weights, nodes, &limits).choose(&mut moves, settings.depth())
    }
}

/// The immediate wins; failing those, the blocks of the opponent's; failing those, every move.
fn sensible_moves(board: &Board) -> Vec<Column> {
    let sides = [board.to_move(), board.to_move().opponent()];
    let mut urgent = sides.into_iter().map(|side| board.winning_moves(side).collect::<Vec<_>>());
    urgent.find(|moves| !moves.is_empty()).unwrap_or_else(|| board.legal_moves().collect())
}
