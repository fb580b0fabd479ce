//! Puzzles: positions where exactly one column wins, in a set number of moves.
//!
//! ```
//! use connect4_core::Size;
//! use connect4_solver::puzzle::{Attempt, Puzzles, Reply};
//! use connect4_solver::{Limits, Solver};
//!
//! let (mut solver, limits) = (Solver::default(), Limits::none());
//! let puzzle = Puzzles::new(7).next(Size::STANDARD, 2, &mut solver, &limits)?;
//! let mut attempt = Attempt::new(puzzle.clone());
//! let reply = attempt.play(puzzle.solution(), &mut solver, &limits)?;
//! assert!(matches!(reply, Reply::Defended(_)));
//! # Ok::<(), connect4_solver::puzzle::PuzzleError>(())
//! ```

use std::collections::HashSet;
use std::ops::RangeInclusive;

use connect4_core::{Board, Column, Game, MoveError, Side, Size};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::judging::line_after;
use crate::basis::{Limits, Random, Score, SolveError};
use crate::player::{Computer, Strategy};
use crate::solve::Solver;

/// The lengths of puzzle that can be asked for, in the winner's moves.
pub const WIN_IN: RangeInclusive<usize> = 2..=12;
/// After this many games without a new puzzle, the board is taken to have no more.
const PATIENCE: usize = 50_000;
/// A board with no more empty cells than this is quick to solve.
const QUICK_CELLS: usize = 32;

/// Why there is no puzzle, or no answer to a move in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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

/// A position with one winning column.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Puzzle {
    game: Game,
    solution: Column,
    win_in: usize,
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

    /// The winner's moves against the best defence, the last included.
    pub fn win_in(&self) -> usize {
        self.win_in
    }
}

/// A source of puzzles that never repeats one, or its mirror image.
#[derive(Debug)]
pub struct Puzzles {
    random: Random,
    computer: Computer,
    seen: HashSet<Board>,
}

impl Puzzles {
    /// The same seed gives the same puzzles.
    pub fn new(seed: u64) -> Self {
        let mut random = crate::basis::random(seed);
        Self { computer: Computer::new(random.random()), random, seen: HashSet::new() }
    }

    /// Plays games between weak players until one reaches a new puzzle.
    pub fn next(
        &mut self,
        size: Size,
        win_in: usize,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Puzzle, PuzzleError> {
        if !WIN_IN.contains(&win_in) {
            return Err(PuzzleError::Length { asked: win_in });
        }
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
                let solution = match solution(solver, &board, win_in, limits) {
                    Ok(Some(solution)) => solution,
                    Ok(None) => continue,
                    Err(SolveError::OutOfTime(_) | SolveError::OutOfNodes(_)) => {
                        return Err(PuzzleError::NoneFound(size));
                    }
                    Err(error) => return Err(error.into()),
                };
                self.seen.insert(board);
                // Played afresh, so that nothing can be redone.
                let mut game = Game::new(*played.start());
                for &column in &played.moves()[..board.ply()] {
                    game.play(column)?;
                }
                return Ok(Puzzle { game, solution, win_in });
            }
        }
        Err(PuzzleError::NoneFound(size))
    }

    fn plausible_game(&mut self, size: Size) -> Result<Game, MoveError> {
        let mut game = Game::new(Board::new(size, Side::X));
        loop {
            let level =
                if self.random.random_ratio(1, 3) { Strategy::Easy } else { Strategy::Medium };
            match self.computer.choose(level, game.board(), &Limits::none()) {
                Some(choice) => game.play(choice.column)?,
                None => return Ok(game),
            };
        }
    }
}

/// The only winning column, if the board is a puzzle of this length.
fn solution(
    solver: &mut Solver,
    board: &Board,
    win_in: usize,
    limits: &Limits,
) -> Result<Option<Column>, SolveError> {
    let Some(left) = (board.size().cells() - board.ply()).checked_sub(2 * win_in - 1) else {
        return Ok(None);
    };
    let (score, other) = (Score::win(left), board.to_move().opponent());
    // With few moves that do not lose at once, there is little to work out.
    let choices = board.children().filter(|(_, child)| child.winning_moves(other).next().is_none());
    if choices.count() < (board.size().cols() / 2).clamp(2, 3)
        || board.winning_moves(other).next().is_some()
        || solver.at_least(board, Score(score.0 + 1), limits)?
        || !solver.at_least(board, score, limits)?
    {
        return Ok(None);
    }
    let Some((column, _)) = solver.move_achieving(board, score, limits)? else { return Ok(None) };
    for (_, child) in board.children().filter(|&(another, _)| another != column) {
        if solver.achieves(&child, Score(1), limits)? {
            return Ok(None);
        }
    }
    Ok(Some(column))
}

/// The answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reply {
    /// It made the line.
    Solved,
    /// It was right, and the best defence has been played in this column.
    Defended(Column),
    /// It was wrong, and has not been played.
    Refuted {
        /// What the move is worth. It may still win, but too slowly.
        score: Score,
        /// The move, then best play to the end. Empty if time ran out.
        line: Vec<Column>,
    },
}

/// A puzzle being played out against the best defence.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    flawless: bool,
}

impl Attempt {
    /// Starts at the puzzle's position.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: puzzle.game.clone(), puzzle, flawless: true }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves that the player still has to win in.
    pub fn moves_left(&self) -> usize {
        self.puzzle.win_in - (self.game.board().ply() - self.puzzle.game.board().ply()).div_ceil(2)
    }

    /// Gives a right move away, which counts as a slip.
    pub fn reveal(&mut self, solver: &mut Solver, limits: &Limits) -> Result<Column, PuzzleError> {
        let best = solver.best_moves(self.game.board(), limits)?;
        self.flawless = false;
        Ok(*best.first().ok_or(MoveError::GameOver)?)
    }

    /// Judges a move, and answers it if it is right. An error changes nothing.
    pub fn play(
        &mut self,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Reply, PuzzleError> {
        let board = *self.game.board();
        let after = board.after(column)?;
        let score = -solver.solve(&after, limits)?;
        if score < solver.solve(&board, limits)? {
            self.flawless = false;
            return Ok(Reply::Refuted { score, line: line_after(solver, &board, column, limits) });
        }
        let defence = solver.move_achieving(&after, -score, limits)?;
        self.game.play(column)?;
        let Some((defence, _)) = defence else { return Ok(Reply::Solved) };
        self.game.play(defence)?;
        Ok(Reply::Defended(defence))
    }
}

/// Puzzles solved in a row with no slip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Streak {
    current: usize,
    best: usize,
}

impl Streak {
    /// The run that is going on.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The longest run so far.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Takes note of an attempt. Call it after each move and each reveal.
    pub fn record(&mut self, attempt: &Attempt) {
        if !attempt.flawless {
            self.current = 0;
        } else if attempt.game.board().is_over() {
            self.current += 1;
            self.best = self.best.max(self.current);
        }
    }
}

impl std::fmt::Display for Streak {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Streak: {} (best {})", self.current, self.best)
    }
}
