//! How hard each column is to answer, which is all that a lost side has to go by.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use connect4_core::text::joined;
use connect4_core::{Board, Column, Voice};
use connect4_solver::{Analysis, Limits, SolveError, Solver};
use serde::{Deserialize, Serialize};

use crate::why::is_slip;

/// For each column that does not end the game, the replies that keep the outcome that it leaves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Traps(Vec<(Column, usize)>);

impl Traps {
    /// Counts the right answers to each of `board`'s columns.
    pub fn of(board: &Board, solver: &mut Solver, limits: &Limits) -> Result<Self, SolveError> {
        let mut counts = Vec::new();
        for column in board.legal_moves() {
            let answers = solver.right_answers(board, column, limits)?;
            counts.extend(answers.map(|answers| (column, answers)));
        }
        Ok(Self(counts))
    }

    /// The right answers to one column.
    pub fn answers(&self, column: Column) -> Option<usize> {
        self.0.iter().find(|&&(other, _)| other == column).map(|&(_, answers)| answers)
    }

    /// Whether every column ends the game.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Such as `Right answers left to X: 1 after column 2 or 6; 2 after the rest.`
    pub fn in_words(&self, board: &Board, voice: Voice) -> Option<String> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &(column, answers) in &self.0 {
            groups.entry(answers).or_default().push(column);
        }
        let is_whole = board.legal_moves().all(|column| self.answers(column).is_some());
        let part = |(place, (answers, columns)): (usize, (&usize, &Vec<Column>))| {
            if is_whole && place > 0 && place + 1 == groups.len() {
                return format!("{answers} after the rest");
            }
            format!("{answers} after {}", voice.any_move(board, columns))
        };
        let parts = joined(groups.iter().enumerate().map(part), "; ");
        let opponent = voice.side(board.to_move().opponent());
        (!groups.is_empty()).then(|| format!("Right answers left to {opponent}: {parts}."))
    }

    /// The sound column with the fewest right answers, and of those the best. A threat to win at once
    /// is no trap, since everybody sees its one answer.
    pub fn hardest(&self, board: &Board, analysis: &Analysis) -> Option<Column> {
        let best = analysis.bounds()?.exact()?;
        let rank = |&(column, answers): &(Column, usize)| {
            let score = analysis.get(column)?.exact()?;
            let after = board.after(column).ok()?;
            let is_obvious = after.winning_moves(board.to_move()).next().is_some();
            (!is_slip(board, score, best)).then_some((is_obvious, answers, Reverse(score), column))
        };
        self.0.iter().filter_map(rank).min().map(|(.., column)| column)
    }
}
