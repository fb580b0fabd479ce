//! Puzzles: positions where exactly one column wins, in a set number of moves.
//!
//! ```
//! use connect4_core::Size;
//! use connect4_coach::puzzle::Puzzles;
//! use connect4_solver::{Limits, Solver};
//!
//! let mut solver = Solver::default();
//! let limits = Limits::none();
//! let puzzle = Puzzles::new(7).next(Size::STANDARD, 2, &mut solver, &limits)?;
//! assert_eq!(solver.best_moves(puzzle.game().board(), &limits)?, [puzzle.solution()]);
//! # Ok::<(), connect4_coach::puzzle::PuzzleError>(())
//! ```

use std::collections::HashSet;
use std::ops::RangeInclusive;

use connect4_core::{Board, Column, Game, MoveError, Side, Size};
use connect4_solver::{Computer, Limits, Score, SolveError, Solver, Strategy, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::oracle::Oracle;

/// The lengths of puzzle that can be asked for, in the winner's moves.
pub const WIN_IN: RangeInclusive<usize> = 2..=12;
/// After this many games without a new puzzle, the board is taken to have no more.
const PATIENCE: usize = 50_000;
/// A board with no more empty cells than this is quick to solve.
const QUICK_CELLS: usize = 32;

/// Why there is no puzzle, or no answer to a move in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// The length is outside [`WIN_IN`].
    #[error("a puzzle is a win in {} to {} moves, not {asked}", WIN_IN.start(), WIN_IN.end())]
    Length {
        /// The length asked for.
        asked: usize,
    },
    /// The search for one gave up or was stopped.
    #[error("no new puzzle of that length was found on {0}")]
    NoneFound(Size),
    /// The move cannot be played.
    #[error("{0}")]
    Move(#[from] MoveError),
    /// The solver gave no answer.
    #[error("{0}")]
    Solver(#[from] SolveError),
}

pub(crate) type Result<T, E = PuzzleError> = std::result::Result<T, E>;

/// A position with one winning column.
#[derive(Clone, Debug)]
pub struct Puzzle {
    game: Game,
    solution: Column,
}

impl Puzzle {
    /// The game that led to the position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The only column that wins.
    pub fn solution(&self) -> Column {
        self.solution
    }
}

/// A source of puzzles that never repeats one, or its mirror image.
#[derive(Debug)]
pub struct Puzzles {
    random: ChaCha8Rng,
    computer: Computer,
    seen: HashSet<Board>,
}

impl Puzzles {
    /// The same seed gives the same puzzles.
    pub fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        Self { computer: Computer::new(random.random()), random, seen: HashSet::new() }
    }

    /// Plays games between weak players until one reaches a new puzzle.
    pub fn next(
        &mut self,
        size: Size,
        win_in: usize,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Puzzle> {
        if !WIN_IN.contains(&win_in) {
            return Err(PuzzleError::Length { asked: win_in });
        }
        let test = |board: &Board, oracle: &mut Oracle| solution(board, win_in, oracle);
        let (game, solution) = self.find(size, &mut Oracle { solver, limits }, test)?;
        Ok(Puzzle { game, solution })
    }

    /// A new position from plausible play, and the column that `test` gives for it.
    pub(super) fn find(
        &mut self,
        size: Size,
        oracle: &mut Oracle,
        test: impl Fn(&Board, &mut Oracle) -> Result<Option<Column>, SolveError>,
    ) -> Result<(Game, Column)> {
        let limits = oracle.limits;
        for _ in (0..PATIENCE).take_while(|_| !limits.reached()) {
            let played = self.plausible_game(size)?;
            let mut boards = played.boards();
            // Any order will do among the boards that are quick to solve. The rest come last.
            boards.shuffle(&mut self.random);
            boards.sort_by_key(|board| (size.cells() - board.ply()).max(QUICK_CELLS));
            for board in boards {
                if self.seen.contains(&board) || self.seen.contains(&board.mirrored()) {
                    continue;
                }
                let found = test(&board, oracle);
                if let Err(SolveError::OutOfTime(_) | SolveError::OutOfNodes(_)) = found {
                    return Err(PuzzleError::NoneFound(size));
                }
                let Some(solution) = found? else { continue };
                self.seen.insert(board);
                // Played afresh, so that nothing can be redone.
                let game = Game::replay(*played.start(), &played.moves()[..board.ply()])?;
                return Ok((game, solution));
            }
        }
        Err(PuzzleError::NoneFound(size))
    }

    fn plausible_game(&mut self, size: Size) -> Result<Game, MoveError> {
        let mut game = Game::new(Board::new(size, Side::X));
        loop {
            let is_easy = self.random.random_ratio(1, 3);
            let level = if is_easy { Strategy::Easy } else { Strategy::Medium };
            let choice = self.computer.choose(level, game.board(), &Limits::none());
            let Some(choice) = choice else { return Ok(game) };
            game.play(choice.column)?;
        }
    }
}

/// With a forced block, or few moves that do not lose at once, there is little to work out.
pub(super) fn offers_a_choice(board: &Board) -> bool {
    let other = board.to_move().opponent();
    let choices = board.children().filter(|(_, child)| child.winning_moves(other).next().is_none());
    choices.count() >= (board.size().cols() / 2).clamp(2, 3)
        && board.winning_moves(other).next().is_none()
}

/// The only winning column, if the board is a puzzle of this length.
fn solution(
    board: &Board,
    win_in: usize,
    oracle: &mut Oracle,
) -> Result<Option<Column>, SolveError> {
    let empty = board.size().cells() - board.ply();
    let Some(left) = empty.checked_sub(2 * win_in - 1) else { return Ok(None) };
    let score = Score::win(left);
    if !offers_a_choice(board)
        || oracle.solver.at_least(board, score.plus(1), oracle.limits)?
        || !oracle.solver.at_least(board, score, oracle.limits)?
    {
        return Ok(None);
    }
    let Some(column) = oracle.move_achieving(board, score)? else { return Ok(None) };
    let others = board.children().filter(|&(another, _)| another != column);
    let other_wins = oracle.achieving(others, Verdict::Win.into(), 1)?;
    Ok(other_wins.is_empty().then_some(column))
}
