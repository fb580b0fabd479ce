//! One move of a player that is being graded.

use connect4_coach::review::{Grade, Judgement, Move};
use connect4_coach::why::{Theme, Why};
use connect4_core::{Column, Game};
use connect4_solver::{Limits, SolveError, Solver, Verdict};

/// A graded move, with the theme that it tests.
#[derive(Clone, Debug)]
pub struct GradedMove {
    /// The move, its grade, and for an error its reason.
    pub played: Move,
    /// The moves that led to the position, if it has them.
    pub(super) moves: Option<String>,
    pub(super) theme: Option<Theme>,
}

impl GradedMove {
    /// Grades `column` on the game's present board. If a limit is reached, the move is left unknown.
    pub fn of(
        game: &Game,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let played = Move::graded(*game.board(), column, solver, limits)?;
        let theme = theme(&played, solver, limits).unwrap_or_default();
        Ok(Self { played, moves: game.move_string(), theme })
    }

    /// Errors first by how much they threw away, and then by how plain they were.
    pub(super) fn gravity(&self) -> (Option<Grade>, i32) {
        let judgement = self.played.judgement.as_ref();
        let loss = judgement.map_or(0, |known| known.best_score.value() - known.score.value());
        (self.played.grade(), loss)
    }
}

/// What a critical position tests, whatever was played: the idea of its win, or of the slowest loss
/// that it has to avoid.
fn theme(played: &Move, solver: &mut Solver, limits: &Limits) -> Result<Option<Theme>, SolveError> {
    let board = &played.board;
    let Some(Judgement { is_critical: Some(true), best_score, .. }) = played.judgement else {
        return Ok(None);
    };
    let must_block = board.winning_moves(board.to_move().opponent()).next().is_some();
    let why = match best_score.verdict() {
        _ if must_block && best_score.plies(board) > 1 => return Ok(Some(Theme::MissedBlock)),
        Verdict::Win => Why::position(board, solver, limits)?,
        _ => {
            let analysis = solver.analyze(board, limits)?;
            let losing =
                analysis.columns().filter(|(_, bounds)| bounds.upper < Verdict::Draw.into());
            let slowest = losing.max_by_key(|(_, bounds)| bounds.upper);
            let Some((column, _)) = slowest else { return Ok(None) };
            Why::column(board, column, solver, limits)?
        }
    };
    Ok(why.map(|why| why.theme))
}
