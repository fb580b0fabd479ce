//! Setting exercises, judging the moves in them, and playing the other side.

use connect4_core::{Board, Column, Game, MoveError, Size};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::practice::Feedback;
use super::{Exercise, Kind, Practice};
use crate::basis::{Limits, Random, Score, SolveError, Verdict};
use crate::coach::puzzle::{PuzzleError, Puzzles};
use crate::coach::why::{Theme, Why};
use crate::player::right_answers;
use crate::solve::Solver;

/// The puzzles that are made, to choose the one nearest to a player's rating.
const CANDIDATES: usize = 3;
/// About what a win in two is rated, and how many points each further move adds.
const SHORTEST_RATING: u32 = 800;
const RATING_PER_MOVE: u32 = 170;
/// A drill's defence is among this many random ones that lose at most [`SLACK`] points sooner than the
/// best.
const DEFENCES: usize = 2;
const SLACK: i32 = 3;

/// What a player can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Task {
    /// A new win in this many moves.
    Puzzle(usize),
    /// A new win or defence for a player of this rating.
    Rated(u32),
    /// A new defence.
    Defence,
    /// The opening drill, from the start.
    Drill,
    /// An exercise that is already made.
    Begin(Box<Exercise>),
    /// A move in this practice.
    Play(Box<Practice>, Column),
    /// Its next hint: the theme, then the cells, then the move.
    Hint(Box<Practice>),
}

/// The source of exercises, which are on 6 by 7.
#[derive(Debug)]
pub struct Trainer {
    puzzles: Puzzles,
    random: Random,
}

impl Trainer {
    /// The same seed gives the same exercises.
    pub fn new(seed: u64) -> Self {
        Self { puzzles: Puzzles::new(seed), random: crate::basis::random(!seed) }
    }

    /// The practice as it stands after `task`.
    pub fn carry_out(
        &mut self,
        task: Task,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Practice, PuzzleError> {
        let exercise = match task {
            Task::Puzzle(win_in) => self.puzzle(win_in, solver, limits)?,
            Task::Rated(rating) => self.rated(rating, solver, limits)?,
            Task::Defence => {
                Exercise::defence(&mut self.puzzles, Size::STANDARD, solver, limits)?.0
            }
            Task::Drill => Exercise::new(Kind::Drill, Game::default(), None),
            Task::Begin(exercise) => *exercise,
            Task::Play(practice, column) => return self.play(*practice, column, solver, limits),
            Task::Hint(practice) => return hint(*practice, solver, limits),
        };
        Ok(Practice {
            game: exercise.game.clone(),
            score: solver.solve(exercise.game.board(), limits)?,
            exercise,
            feedback: Feedback::None,
            hints: 0,
            is_flawless: true,
            is_solved: false,
            slip: None,
        })
    }

    fn puzzle(
        &mut self,
        win_in: usize,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Exercise, PuzzleError> {
        let puzzle = self.puzzles.next(Size::STANDARD, win_in, solver, limits)?;
        Ok(Exercise::of_puzzle(&puzzle, solver, limits)?)
    }

    fn rated(
        &mut self,
        rating: u32,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Exercise, PuzzleError> {
        let length = 2 + (rating.saturating_sub(SHORTEST_RATING) / RATING_PER_MOVE).min(8) as usize;
        let distance = |exercise: &Exercise| exercise.rating.map(|own| own.abs_diff(rating));
        let mut nearest = Exercise::defence(&mut self.puzzles, Size::STANDARD, solver, limits)?.0;
        for _ in 1..CANDIDATES {
            let win_in = length + self.random.random_range(0..=1);
            nearest = std::cmp::min_by_key(self.puzzle(win_in, solver, limits)?, nearest, distance);
        }
        Ok(nearest)
    }

    fn play(
        &mut self,
        mut practice: Practice,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Practice, PuzzleError> {
        if !practice.awaits_move() {
            return Err(MoveError::GameOver.into());
        }
        let board = *practice.board();
        let after = board.after(column)?;
        let score = -solver.solve(&after, limits)?;
        let kind = practice.exercise.kind;
        let is_right = match kind {
            Kind::Win => score == practice.score,
            _ => score.verdict() == practice.score.verdict(),
        };
        if !is_right {
            let why = match kind {
                Kind::Drill => {
                    Why::slip(&board, column, score.verdict() == Verdict::Loss, solver, limits)?
                }
                // The way to the win would give the answer away.
                _ if score.verdict() == Verdict::Win => None,
                _ => Why::column(&board, column, solver, limits)?,
            };
            if kind == Kind::Drill {
                practice.slip =
                    Some(Exercise::new(Kind::Mistake, practice.game.clone(), why.as_ref()));
            }
            practice.note_slip();
            practice.feedback = Feedback::Wrong { column, score, why: why.map(Box::new) };
            return Ok(practice);
        }
        let answer = match kind {
            Kind::Drill => self.testing_defence(&after, -score, solver, limits)?,
            _ => solver.move_achieving(&after, -score, limits)?.map(|(column, _)| column),
        };
        for column in [column].into_iter().chain(answer) {
            practice.game.play(column)?;
        }
        practice.is_solved |= answer.is_none() || matches!(kind, Kind::Defence | Kind::Mistake);
        practice.score = solver.solve(practice.board(), limits)?;
        practice.feedback = Feedback::Right { answer };
        practice.hints = 0;
        Ok(practice)
    }

    /// Of a few sound defences, the one that leaves the fewest winning answers.
    fn testing_defence(
        &mut self,
        board: &Board,
        score: Score,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Column>, SolveError> {
        let mut children: Vec<_> = board.children().collect();
        children.shuffle(&mut self.random);
        let mut sound = Vec::new();
        for (column, child) in children {
            // Near the end, a few points sooner would be a loss at once.
            let slack = if score.moves(board) > 2 * SLACK as usize { SLACK } else { 0 };
            if sound.len() < DEFENCES && solver.achieves(&child, Score(score.0 - slack), limits)? {
                sound.push((right_answers(solver, &child, Score(1), limits)?, column));
            }
        }
        Ok(sound.into_iter().min_by_key(|&(answers, _)| answers).map(|(_, column)| column))
    }
}

fn hint(
    mut practice: Practice,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Practice, PuzzleError> {
    let board = *practice.board();
    let best = solver.best_moves(&board, limits)?;
    let column = *best.first().filter(|_| practice.awaits_move()).ok_or(MoveError::GameOver)?;
    let exercise = &practice.exercise;
    let idea = match exercise.theme.filter(|_| board == *exercise.game.board()) {
        Some(theme) => Some((theme, exercise.cells.clone())),
        None => Why::column(&board, column, solver, limits)?.map(|why| (why.theme, why.cells)),
    };
    // A win in one has no idea to hint at, and a draw has no cells.
    let idea = idea.filter(|(theme, cells)| *theme != Theme::MissedWin && !cells.is_empty());
    practice.feedback = match (practice.hints, idea) {
        (0, Some((theme, _))) => Feedback::ThemeHint(theme),
        (1, Some((_, cells))) => Feedback::CellsHint(cells),
        _ => Feedback::MoveHint(column),
    };
    practice.hints += 1;
    practice.note_slip();
    Ok(practice)
}
