//! Reasons: why a move wins, loses or draws, in terms of threats.
//!
//! ```
//! use connect4_core::{Column, Game, Size};
//! use connect4_coach::why::{Theme, Why};
//! use connect4_solver::{Limits, Solver};
//!
//! let game = Game::from_moves(Size::STANDARD, "445")?;
//! let edge = Column::from_number(1).unwrap();
//! let why = Why::column(game.board(), edge, &mut Solver::default(), &Limits::none())?.unwrap();
//! assert_eq!(why.theme, Theme::DoubleThreat);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod briefing;
mod claim;
mod contrast;
mod draw;
mod fact;
mod idea;
mod plan;
mod point;
mod reason;
mod short_words;
mod slip;
mod telling;
mod win;
mod words;

use connect4_core::{Board, Column, Voice};
use connect4_solver::{Limits, Score, SolveError, Solver, Verdict, fits_bitboards};

use briefing::Brief;
use contrast::Contrast;
use reason::Question;

pub use contrast::is_slip;
pub(crate) use contrast::{TACTIC_MOVES, is_flaw, walks_into_tactic};
pub use fact::Sketch;
pub use idea::Idea;
pub use reason::{Shares, Theme, Why};

/// A move can be easy to judge where its position is not, so the look for a better one is kept to
/// this many nodes. Boards too large for the bitboards are searched far more slowly.
const CONTRAST_NODES: u64 = 30_000_000;
const PLAIN_CONTRAST_NODES: u64 = 100_000;
/// It also gets only this share of the time that is left.
const CONTRAST_SHARE: f64 = 0.5;

/// Whether a short reason may name a better move.
#[derive(Clone, Copy, PartialEq)]
enum Better {
    Named,
    Withheld,
}

impl Why {
    /// Why the position is won, drawn or lost; `None` once the game is over.
    pub fn position(
        board: &Board,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        if board.is_over() {
            return Ok(None);
        }
        let score = solver.solve(board, limits)?;
        Self::explain(board, None, score, Question::Position, solver, limits).map(Some)
    }

    /// Why `column` wins, draws or loses; `None` if it cannot be played.
    pub fn column(
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        Self::column_beside(Better::Named, board, column, solver, limits)
    }

    /// The same, with no word of a better move.
    pub(crate) fn refutation(
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        Self::column_beside(Better::Withheld, board, column, solver, limits)
    }

    fn column_beside(
        better: Better,
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        let mut why = Self::column_alone(board, column, solver, limits)?;
        if let Some(why) = &mut why {
            why.contrast(column, Question::Column, better, solver, limits);
        }
        Ok(why)
    }

    /// What is wrong with `column`, which is not a best move: how it loses, or else the win that it
    /// misses. The other moves are looked at within `for_contrast`.
    pub(crate) fn slip(
        board: &Board,
        column: Column,
        loses: bool,
        solver: &mut Solver,
        [limits, for_contrast]: [&Limits; 2],
    ) -> Result<Option<Self>, SolveError> {
        let could_win_at_once = board.winning_moves(board.to_move()).next().is_some();
        let (question, mut why) = if loses && !could_win_at_once {
            (Question::Column, Self::column_alone(board, column, solver, limits)?)
        } else {
            let question = Question::Instead(column);
            let score = solver.solve(board, limits)?;
            (question, Some(Self::explain(board, None, score, question, solver, limits)?))
        };
        if let Some(why) = &mut why {
            why.contrast(column, question, Better::Named, solver, for_contrast);
        }
        Ok(why)
    }

    fn column_alone(
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        let Ok(after) = board.after(column) else { return Ok(None) };
        let score = -solver.solve(&after, limits)?;
        Self::explain(board, Some(column), score, Question::Column, solver, limits).map(Some)
    }

    /// `score` is that of `first`, or with none, of the board.
    fn explain(
        board: &Board,
        first: Option<Column>,
        score: Score,
        question: Question,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let mut why = match score.verdict() {
            Verdict::Draw => draw::explain(board, first, solver, limits)?,
            _ => win::explain(board, first, score, solver, limits)?,
        };
        let played = if let Question::Instead(column) = question { Some(column) } else { first };
        why.spoiled = played
            .filter(|_| first.is_none() || score.verdict() != Verdict::Win)
            .and_then(|column| point::spoiled(board, column));
        why.claims = telling::of(&why, score, question);
        why.text = why.told(Voice::default());
        why.shorten(Brief::of(&why, score, question));
        Ok(why)
    }

    /// If `column` is a slip, tells the short reason anew beside the other moves. If a limit is
    /// reached, it stays as it is.
    fn contrast(
        &mut self,
        column: Column,
        question: Question,
        better: Better,
        solver: &mut Solver,
        limits: &Limits,
    ) {
        let is_quick = fits_bitboards(self.board.size());
        let nodes = if is_quick { CONTRAST_NODES } else { PLAIN_CONTRAST_NODES };
        let limits = limits.share(CONTRAST_SHARE).nodes(nodes);
        let Ok(Some(mut contrast)) = Contrast::of(&self.board, column, solver, &limits) else {
            return;
        };
        if question != Question::Column {
            // The full reason has named its better move, and the short one must name the same.
            contrast.best_moves.retain(|cell| self.moves.first() == Some(&cell.column));
            contrast.better = Some(self.clone());
        } else if better == Better::Named {
            contrast.better = contrast.reason_for_best(&self.board, solver, &limits);
        }
        let mut brief = Brief::of_slip(self, question, &contrast);
        if better == Better::Withheld {
            brief.withhold_better();
        }
        self.shorten(brief);
    }

    fn shorten(&mut self, Brief { idea, facts, sketch }: Brief) {
        self.idea = idea;
        self.facts = facts;
        self.sketch = sketch;
        self.short = self.short_as(Voice::default());
    }
}
