//! What a player is asked, and in which order.

use std::time::Duration;

use anyhow::{Result, bail};
use connect4_core::{Column, Game, Size};
use connect4_solver::{Cancel, Limits, SolveError, Solver, Strategy, parallel};

use super::level::LevelFinder;
use super::{GradedMove, Report};
use crate::Reply;
use crate::dataset::{PositionSet, Sampler, first_exam_ply};

/// On a board with no book, an exam's positions have at most this many empty cells.
const MOST_EMPTY: usize = 32;
/// With fewer empty cells than this, there is seldom a choice.
const FEWEST_EMPTY: usize = 6;
/// Mixed into an exam's seed, so that its games are not those of a data set with the same seed.
const EXAM_STREAM: u64 = u64::from_le_bytes(*b"the exam");
/// A grade plays a game for so many of its positions, within these bounds. The fewest still place a
/// player within one level.
const POSITIONS_PER_GAME: usize = 5;
const FEWEST_GAMES: usize = 60;
const MOST_GAMES: usize = 200;

/// The usual positions to grade on: seeded, distinct, and quick to solve. None can be in a data
/// set from [`Sampler::for_training`].
pub fn exam_positions(size: Size, seed: u64) -> impl Iterator<Item = Game> {
    let first = if size == Size::STANDARD { 0 } else { size.cells().saturating_sub(MOST_EMPTY) };
    let first = first.max(first_exam_ply(size));
    let last = size.cells().saturating_sub(FEWEST_EMPTY).max(size.cells() / 2);
    Sampler::new(size, first..=last, Strategy::Medium, seed ^ EXAM_STREAM)
        .for_exam()
        .filter(|game| game.board().legal_moves().count() > 1)
}

/// The positions and the games that a player is to be graded on.
#[derive(Debug)]
pub struct Exam {
    /// The board.
    pub size: Size,
    /// For the positions, and for the levels' chances.
    pub seed: u64,
    /// The positions to ask about. With none, there are `count` of the usual ones.
    pub given: Option<Vec<Game>>,
    /// How many of the usual positions.
    pub count: usize,
    /// The games against the levels. The usual number goes by the positions, and is 0 with given ones.
    pub games: Option<usize>,
    /// Positions that the player must not be asked about, such as those that it was trained on.
    pub excluded: PositionSet,
}

/// Grades one player in three stages: positions, games, and then the solving, so that the player never
/// competes with the solver for a core. After an error in one stage, the rest use what it has got.
#[derive(Debug)]
pub struct Grader {
    positions: Vec<Game>,
    games: usize,
    /// Each legal move that was given, and the place of its position.
    moves: Vec<(usize, Column)>,
    level: LevelFinder,
    report: Report,
}

impl Grader {
    /// Finds the positions, or as many as `limits` allow.
    pub fn new(exam: Exam, limits: &Limits) -> Result<Self> {
        let Exam { size, seed, given, count, games, excluded } = exam;
        let has_levels = size == Size::STANDARD;
        if games > Some(0) && !has_levels {
            bail!("the levels are rated only on 6 by 7");
        }
        let plays_levels = has_levels && given.is_none();
        let is_allowed = |game: &Game| !excluded.contains(game.board());
        let positions: Vec<_> = match given {
            Some(games) => games.into_iter().filter(is_allowed).collect(),
            None => {
                let allowed = exam_positions(size, seed).filter(is_allowed);
                allowed.take(count).take_while(|_| !limits.reached()).collect()
            }
        };
        let usual_games = (positions.len() / POSITIONS_PER_GAME).clamp(FEWEST_GAMES, MOST_GAMES);
        let games = games.unwrap_or(if plays_levels { usual_games.next_multiple_of(2) } else { 0 });
        let level = LevelFinder::new(seed, excluded);
        Ok(Self { positions, games, moves: Vec::new(), level, report: Report::default() })
    }

    /// How many positions and games it has.
    pub fn extent(&self) -> (usize, usize) {
        (self.positions.len(), self.games)
    }

    /// Asks for a move in each position.
    pub fn ask_positions<E>(
        &mut self,
        mut ask: impl FnMut(&Game) -> Result<Reply, E>,
    ) -> Result<(), E> {
        for (at, game) in self.positions.iter().enumerate() {
            match ask(game)?.column {
                Ok(column) => self.moves.push((at, column)),
                Err(fault) => {
                    self.report.add_illegal(game.board());
                    self.report.add_fault(fault.cause);
                }
            }
        }
        Ok(())
    }

    /// Plays the games against the levels.
    pub fn play_games<E>(
        &mut self,
        mut ask: impl FnMut(&Game) -> Result<Reply, E>,
        mut after_each: impl FnMut(),
    ) -> Result<(), E> {
        for _ in 0..self.games {
            if let Some(fault) = self.level.play(&mut ask)?.forfeit {
                self.report.add_fault(fault.cause);
            }
            after_each();
        }
        Ok(())
    }

    /// Grades the moves, with a thread for each of `solvers` and at most `time_each` for a move.
    pub fn finish(
        mut self,
        solvers: &mut [Solver],
        limits: &Limits,
        time_each: Option<Duration>,
        mut after_each: impl FnMut(),
    ) -> Result<Report> {
        let moves = self.moves.iter().take_while(|_| !limits.reached());
        let grade = |solver: &mut &mut Solver, &(at, column): &(usize, Column)| {
            let limits = time_each.into_iter().fold(limits.clone(), Limits::within);
            GradedMove::of(&self.positions[at], column, solver, &limits)
        };
        let add = |graded: Result<_, SolveError>| {
            self.report.add(graded?);
            after_each();
            anyhow::Ok(())
        };
        parallel::in_order(moves, solvers.iter_mut().collect(), &Cancel::default(), grade, add)?;
        Ok(Report { strength: self.level.strength(), ..self.report })
    }
}
