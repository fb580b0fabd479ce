//! Learning by self-play.
//!
//! Each game is played by a glance at every move. A position's target is then its exact outcome, where
//! the solver finds that quickly. Elsewhere it is a blend of the values that the rest of the game met
//! (temporal differences).

use std::fmt;

use connect4_core::{Board, Column, Side, Size};
use foldhash::HashMap;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Evaluator;
use super::counted_board::{CountedBoard, Ending};
use super::descent::{self, Descent, Example, Method};
use super::inputs::MoversShare;
use super::search::{self, Value};
use crate::{Config, Limits, Solver, fits_bitboards};

/// How much of a later surprise is passed back to the move before.
const LAMBDA: f32 = 0.7;
/// A game starts with up to this many random moves, and later a move is random with this chance.
const OPENING_PLIES: usize = 8;
const STRAY_CHANCE: f64 = 0.03;
/// The most that chance adds to a move's value, so that moves which look alike take turns.
const NOISE: Value = 96;
const METHOD: Method = Method { row_step: 0.4, pool: 1 << 13 };
/// The pace for the last examples, which is too low to shake what is known.
const LAST_PACE: f32 = 0.01;
/// The nodes that the solver gets for one position.
const SOLVING_NODES: u64 = 100;
const SOLVER_MEGABYTES: usize = 4;

/// A position of a game in which there was a choice.
struct Turn {
    board: Board,
    /// Its target starts as the share of the best move.
    example: Example,
    /// The share of the move that was played, unless that was random.
    played: Option<f32>,
}

/// Teaches an [`Evaluator`] by playing against itself. The same seed and games give the same result.
pub struct Learner {
    descent: Descent,
    solvers: HashMap<Size, Solver>,
    random: ChaCha8Rng,
}

impl Learner {
    /// A learner that starts from `start`, or with none from nothing.
    pub fn new(start: Option<&Evaluator>, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let network =
            start.map_or_else(|| descent::untaught(&mut random), |start| (*start.0).clone());
        Self { descent: Descent::new(network, METHOD), solvers: HashMap::default(), random }
    }

    /// What it has learnt so far.
    pub fn evaluator(&self) -> Evaluator {
        Evaluator(self.descent.network.clone())
    }

    /// What it has learnt, once it has gone through the examples that are still waiting.
    pub fn finish(mut self) -> Evaluator {
        self.descent.empty_pool(LAST_PACE, &mut self.random);
        Evaluator(self.descent.network)
    }

    /// Plays one game, and learns from it. `pace` is 1 to learn quickly, and near 0 to settle.
    pub fn play(&mut self, size: Size, pace: f32) {
        let (mut turns, share_of_x) = self.self_play(size);
        self.set_targets(&mut turns, share_of_x);
        for Turn { example, .. } in turns {
            self.descent.offer(example, pace, &mut self.random);
        }
    }

    /// A game's turns, and the share of the point that X took.
    fn self_play(&mut self, size: Size) -> (Vec<Turn>, f32) {
        let mut board = Board::new(size, Side::X);
        let mut counted = CountedBoard::new(&board);
        let opening_plies = self.random.random_range(0..=OPENING_PLIES);
        let mut turns = Vec::new();
        let ending = loop {
            let moves = match counted.safe_moves() {
                Ok(moves) => moves,
                Err(ending) => break ending,
            };
            let column = moves.only().unwrap_or_else(|| {
                let value = |column| {
                    counted.play(column);
                    let value = -search::glance(&self.descent.network, &mut counted);
                    counted.undo(column);
                    (column, value)
                };
                let values = Vec::from_iter(moves.map(value));
                let is_random =
                    board.ply() < opening_plies || self.random.random_bool(STRAY_CHANCE);
                let (column, value) = self.choose(&values, is_random);
                let best = values.iter().fold(value, |best, &(_, value)| best.max(value));
                let example = Example::new(&counted, MoversShare, search::share(best));
                turns.push(Turn {
                    board,
                    example,
                    played: (!is_random).then(|| search::share(value)),
                });
                column
            });
            counted.play(column);
            board.play(Column::from_index(column).expect("it is a column")).expect("it has room");
        };
        let share = match ending {
            Ending::Win => 1.0,
            Ending::Draw => 0.5,
            Ending::Loss => 0.0,
        };
        (turns, for_side(board.to_move(), share))
    }

    fn choose(&mut self, values: &[(usize, Value)], is_random: bool) -> (usize, Value) {
        let chosen = match is_random {
            true => values.choose(&mut self.random),
            false => {
                values.iter().max_by_key(|(_, value)| value + self.random.random_range(0..=NOISE))
            }
        };
        *chosen.expect("there is a safe move")
    }

    /// Works back from the end of a game.
    fn set_targets(&mut self, turns: &mut [Turn], mut share_of_x: f32) {
        let mut is_solved = true;
        for Turn { board, example, played } in turns.iter_mut().rev() {
            let exact = if is_solved { self.exact_share(board) } else { None };
            is_solved = exact.is_some();
            let surprise =
                played.map_or(0.0, |played| for_side(board.to_move(), share_of_x) - played);
            example.target = exact.unwrap_or((example.target + LAMBDA * surprise).clamp(0.0, 1.0));
            share_of_x = for_side(board.to_move(), example.target);
        }
    }

    fn exact_share(&mut self, board: &Board) -> Option<f32> {
        let size = Some(board.size()).filter(|&size| fits_bitboards(size))?;
        let new_solver = || Solver::new(Config::default().book(None).memory(SOLVER_MEGABYTES));
        let solver = self.solvers.entry(size).or_insert_with(new_solver);
        let verdict = solver.solve_weak(board, &Limits::none().nodes(SOLVING_NODES)).ok()?;
        Some(f32::from(verdict as i8 + 1) / 2.0)
    }
}

/// Turns X's share into that of `side`, and back.
fn for_side(side: Side, share: f32) -> f32 {
    if side == Side::X { share } else { 1.0 - share }
}

impl fmt::Debug for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").finish_non_exhaustive()
    }
}
