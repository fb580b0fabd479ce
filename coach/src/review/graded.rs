//! One move of a reviewed game: its grade, and what was wrong with it.

use connect4_core::text::count;
use connect4_core::{Board, Column, Voice};
use connect4_solver::{Score, Verdict};
use serde::{Deserialize, Serialize};

use super::estimated::EstimatedGrade;
use crate::why::{Why, is_flaw, walks_into_tactic};

/// How a move compares with the best one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// No move scores higher.
    Best,
    /// The same outcome, but a slower win or a quicker loss.
    Inaccuracy,
    /// A win becomes a draw, or a draw a loss.
    Mistake,
    /// A win becomes a loss.
    Blunder,
}

impl Grade {
    /// Whether the move changed the outcome.
    pub fn is_error(self) -> bool {
        self >= Self::Mistake
    }

    /// What it counts for in an accuracy, from 0 to 100.
    pub(super) fn credit(self) -> f64 {
        [100.0, 75.0, 25.0, 0.0][self as usize]
    }

    /// The chess annotation: nothing, `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["", "?!", "?", "??"][self as usize]
    }
}

/// What perfect play says about a move. Scores are for the side that made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The score of the column played.
    pub score: Score,
    /// The score of the best columns.
    pub best_score: Score,
    /// The best columns.
    pub best: Vec<Column>,
    /// For a move that was not best, best play from the same board to the end of the game. It
    /// starts with the move played if that loses, and otherwise with the win that was missed.
    /// Empty if time ran out.
    pub line: Vec<Column>,
    /// Whether some column would have changed the outcome; `None` if time ran out.
    pub is_critical: Option<bool>,
}

/// Who wins before a move and after it, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Outcomes {
    pub before: Verdict,
    pub after: Verdict,
}

impl Outcomes {
    fn error(self) -> Option<Grade> {
        match self.before as i32 - self.after as i32 {
            0 => None,
            1 => Some(Grade::Mistake),
            _ => Some(Grade::Blunder),
        }
    }
}

/// One move of a reviewed game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// The board on which it was made.
    pub board: Board,
    /// The column played.
    pub column: Column,
    /// `None` if the position could not be solved in time.
    pub judgement: Option<Judgement>,
    /// The reason for a [slip](Self::is_slip). A move with no judgement has one if a short line proves
    /// that it was not best.
    pub why: Option<Why>,
    /// What stands in for a [grade](Self::grade) that could not be proved.
    pub estimated: Option<EstimatedGrade>,
    /// What is known of a move that has no judgement.
    pub(super) outcomes_alone: Option<Outcomes>,
}

impl Move {
    /// Its place in the game, counted from 1.
    pub fn ply(&self) -> usize {
        self.board.ply() + 1
    }

    /// Its name: `c3`, or `column 3`.
    pub fn name(&self, voice: Voice) -> String {
        voice.one_move(&self.board, self.column)
    }

    /// Whose move it is, and which: `X's move 6 (c3)`.
    pub fn title(&self, voice: Voice) -> String {
        let side = voice.side(self.board.to_move());
        format!("{side}'s move {} ({})", self.board.move_number(), self.name(voice))
    }

    /// Its grade, if that is known. A mistake or a blunder needs only the outcomes, so it can be known
    /// with no judgement.
    pub fn grade(&self) -> Option<Grade> {
        self.outcomes()?.error().or_else(|| {
            let Judgement { score, best_score, .. } = self.judgement.as_ref()?;
            Some(if score == best_score { Grade::Best } else { Grade::Inaccuracy })
        })
    }

    /// Whether it has a grade of either kind.
    pub fn is_graded(&self) -> bool {
        self.grade().is_some() || self.estimated.is_some()
    }

    /// Its estimated grade, if that is a mistake or a blunder.
    pub fn likely_error(&self) -> Option<&EstimatedGrade> {
        self.estimated.as_ref().filter(|estimated| estimated.grade.is_error())
    }

    /// The columns that are best, or that look best.
    pub fn best_columns(&self) -> &[Column] {
        match (&self.judgement, &self.estimated) {
            (Some(judgement), _) => &judgement.best,
            (None, Some(estimated)) => &estimated.best,
            (None, None) => &[],
        }
    }

    /// The [best columns](Self::best_columns), from the left: `c1 or e2`.
    pub fn best_in_words(&self, voice: Voice) -> String {
        let mut best = self.best_columns().to_vec();
        best.sort();
        voice.any_move(&self.board, &best)
    }

    /// Whether it is a mistake or a blunder, proved or likely.
    pub fn is_error(&self) -> bool {
        self.grade().is_some_and(Grade::is_error) || self.likely_error().is_some()
    }

    /// Whether it is worth learning from: a mistake, a blunder, or in a game that was lost anyway, a
    /// move that walks into a short tactic.
    pub fn is_slip(&self) -> bool {
        let is_careless = |judgement: &Judgement| {
            walks_into_tactic(&self.board, judgement.score, judgement.best_score)
        };
        self.grade().is_some_and(Grade::is_error)
            || self.judgement.as_ref().is_some_and(is_careless)
    }

    /// Whether people are told that it was wrong: it is a slip, or needlessly misses or allows a win at
    /// once, or it is a [likely error](Self::likely_error). A move that only changes how long the game takes is not, and the opening's cards teach many.
    pub fn is_flawed(&self) -> bool {
        match &self.judgement {
            Some(judgement) => is_flaw(&self.board, judgement.score, judgement.best_score),
            None => self.grade().is_some() || self.why.is_some() || self.likely_error().is_some(),
        }
    }

    /// The grade that people are shown. An inaccuracy has one only if it is [flawed](Self::is_flawed).
    pub fn shown_grade(&self) -> Option<Grade> {
        self.grade().filter(|&grade| grade == Grade::Best || self.is_flawed())
    }

    /// The [shown grade](Self::shown_grade), with `oversight` for an inaccuracy; or with none, `not best`, `no error`, an estimate or `unknown`.
    pub fn grade_in_words(&self) -> String {
        match (self.shown_grade(), &self.estimated) {
            (Some(Grade::Inaccuracy), _) => "oversight".to_owned(),
            (Some(grade), _) => grade.to_string(),
            (None, Some(estimated)) if estimated.grade.is_error() => estimated.in_words(),
            _ if self.is_flawed() => "not best".to_owned(),
            _ if self.keeps_outcome() => "no error".to_owned(),
            (None, Some(estimated)) => estimated.in_words(),
            (None, None) => "unknown".to_owned(),
        }
    }

    /// The [`reason`](Self::reason) that people are shown: that of a [flawed](Self::is_flawed) move, or else its estimated cost.
    pub fn flaw(&self, voice: Voice) -> Option<String> {
        let estimated = || self.likely_error().map(EstimatedGrade::cost_in_words);
        self.reason(voice).or_else(estimated).filter(|_| self.is_flawed())
    }

    /// What the side that made it then gets with perfect play, if that is known.
    pub fn outcome(&self) -> Option<Verdict> {
        self.outcomes().map(|outcomes| outcomes.after)
    }

    /// Whether it is known to leave the outcome as it was.
    pub fn keeps_outcome(&self) -> bool {
        self.outcomes().is_some_and(|outcomes| outcomes.error().is_none())
    }

    pub(super) fn outcomes(&self) -> Option<Outcomes> {
        let judged = self.judgement.as_ref().map(|judgement| Outcomes {
            before: judgement.best_score.verdict(),
            after: judgement.score.verdict(),
        });
        judged.or(self.outcomes_alone)
    }

    /// What was wrong with it, in plain words: `lets O win at e3`.
    pub fn reason(&self, voice: Voice) -> Option<String> {
        let Some(Judgement { score, best_score: best, .. }) = self.judgement else {
            return self.reason_without_scores(voice);
        };
        if score == best {
            return None;
        }
        let board = &self.board;
        let mover = board.to_move();
        let other = mover.opponent();
        let name = voice.side(other);
        let after = board.after(self.column).ok()?;
        // The reply wins by force at once, and leaves two columns to block.
        let forks = |(_, next): (Column, Board)| {
            next.winning_moves(mover).next().is_none() && next.winning_moves(other).count() >= 2
        };
        let (length, best_length) = (score.moves(board), best.moves(board));
        Some(if let Some(column) = board.winning_moves(mover).next() {
            format!("missed a win {}", voice.at(board, column))
        } else if let Some(column) = after.winning_moves(other).next() {
            format!("lets {name} win {}", voice.at(&after, column))
        } else if after.children().any(forks) {
            "allows two threats at once".to_owned()
        } else {
            let moves = count(length, "move");
            let best_moves = count(best_length, "move");
            match (best.verdict(), score.verdict()) {
                (Verdict::Win, Verdict::Win) => format!("wins in {moves}, not {best_length}"),
                (Verdict::Loss, _) => format!("loses in {moves}, not {best_length}"),
                (Verdict::Win, Verdict::Draw) => format!("gives up a win in {best_moves}"),
                (Verdict::Win, Verdict::Loss) => {
                    format!("gives up a win in {best_moves}; now {name} wins in {length}")
                }
                (Verdict::Draw, _) => format!("gives up the draw; now {name} wins in {moves}"),
            }
        })
    }

    fn reason_without_scores(&self, voice: Voice) -> Option<String> {
        let mover = self.board.to_move();
        let name = voice.side(mover.opponent());
        let error = self.outcomes_alone.filter(|known| known.error().is_some());
        Some(match error.map(|known| (known.before, known.after)) {
            Some((_, Verdict::Draw)) => "gives up a win".to_owned(),
            Some((Verdict::Win, _)) => format!("gives up a win; now {name} wins"),
            Some(_) => format!("gives up the draw; now {name} wins"),
            None if self.why.as_ref()?.side == Some(mover) => "misses a forced win".to_owned(),
            None => "walks into a forced loss".to_owned(),
        })
    }
}
