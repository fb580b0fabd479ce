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

mod claim;
mod draw;
mod fact;
mod full_reason;
mod idea;
mod plan;
mod reason;
mod short_reason;
mod short_words;
mod slip;
mod threats;
mod win;
mod words;

use connect4_core::{Board, Column, Voice};
use connect4_solver::{Limits, Solver, Verdict, fits_bitboards};

use crate::oracle::{Oracle, Result};
use fact::Fact;
use reason::Question;
use short_reason::ShortReason;

pub use fact::Sketch;
pub use idea::Idea;
pub use reason::{Shares, Theme, Why};
pub use slip::is_slip;
pub(crate) use slip::{TACTIC_MOVES, is_flaw, walks_into_tactic};

/// A move can be easy to judge where its position is not, so the look for a better one is kept to
/// this many nodes. Boards too large for the bitboards are searched far more slowly.
const COMPARISON_NODES: u64 = 30_000_000;
const PLAIN_COMPARISON_NODES: u64 = 100_000;
/// It also gets only this share of the time that is left.
const COMPARISON_SHARE: f64 = 0.5;

/// Whether a short reason may name a better move.
#[derive(Clone, Copy, PartialEq)]
enum Better {
    Named,
    Withheld,
}

impl Why {
    /// Why the position is won, drawn or lost; `None` once the game is over.
    pub fn position(board: &Board, solver: &mut Solver, limits: &Limits) -> Result<Option<Self>> {
        if board.is_over() {
            return Ok(None);
        }
        Self::explain(board, Question::Position, &mut Oracle { solver, limits })
    }

    /// Why `column` wins, draws or loses; `None` if it cannot be played.
    pub fn column(
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let oracle = &mut Oracle { solver, limits };
        Self::compared(board, Question::Column(column), Better::Named, oracle, limits)
    }

    /// The same, with no word of a better move.
    pub(crate) fn refutation(
        board: &Board,
        column: Column,
        oracle: &mut Oracle,
    ) -> Result<Option<Self>> {
        Self::compared(board, Question::Column(column), Better::Withheld, oracle, oracle.limits)
    }

    /// What is wrong with `column`, which is not a best move: how it loses, or else the win that it
    /// misses. The other moves are looked at within `for_others`.
    pub(crate) fn slip(
        board: &Board,
        column: Column,
        loses: bool,
        oracle: &mut Oracle,
        for_others: &Limits,
    ) -> Result<Option<Self>> {
        let could_win_at_once = board.winning_moves(board.to_move()).next().is_some();
        let misses_win = could_win_at_once || !loses;
        let question =
            if misses_win { Question::Instead(column) } else { Question::Column(column) };
        Self::compared(board, question, Better::Named, oracle, for_others)
    }

    /// `None` if the column that is asked about cannot be played.
    fn explain(board: &Board, question: Question, oracle: &mut Oracle) -> Result<Option<Self>> {
        let (first, score) = if let Question::Column(column) = question {
            let Ok(after) = board.after(column) else { return Ok(None) };
            (Some(column), -oracle.solve(&after)?)
        } else {
            (None, oracle.solve(board)?)
        };
        let mut why = match score.verdict() {
            Verdict::Draw => draw::explain(board, first, oracle)?,
            _ => win::explain(board, first, score, oracle)?,
        };
        why.spoiled = match question {
            Question::Position => None,
            Question::Column(_) if score.verdict() == Verdict::Win => None,
            Question::Column(played) | Question::Instead(played) => threats::spoiled(board, played),
        };
        why.claims = full_reason::of(&why, score, question);
        why.text = why.told(Voice::default());
        why.shorten(short_reason::of(&why, score, question));
        Ok(Some(why))
    }

    /// If the column in question is a slip, its short reason is told beside the other moves. If
    /// those cannot be judged within `for_others`, it is told without them.
    fn compared(
        board: &Board,
        question: Question,
        better: Better,
        oracle: &mut Oracle,
        for_others: &Limits,
    ) -> Result<Option<Self>> {
        let Some(mut why) = Self::explain(board, question, oracle)? else { return Ok(None) };
        let is_quick = fits_bitboards(board.size());
        let nodes = if is_quick { COMPARISON_NODES } else { PLAIN_COMPARISON_NODES };
        let limits = &for_others.share(COMPARISON_SHARE).nodes(nodes);
        let oracle = &mut Oracle { solver: oracle.solver, limits };
        if let Some(mut short) = slip::short_reason(&why, question, better, oracle) {
            if better == Better::Withheld {
                // The better move would give an exercise away.
                short.facts.retain(|fact| !matches!(fact, Fact::Better { .. }));
            }
            why.shorten(short);
        }
        Ok(Some(why))
    }

    fn shorten(&mut self, ShortReason { idea, facts, sketch }: ShortReason) {
        self.idea = idea;
        self.facts = facts;
        self.sketch = sketch;
        self.short = self.short_as(Voice::default());
    }
}
