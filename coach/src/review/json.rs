//! A review for other programs. `docs/output.md` has its fields.

use connect4_core::{Base, Column, Side, Voice};
use serde_json::{Value, json};

use super::{Marks, Move, Review};

impl Review {
    /// What `connect4 review --json` prints of the moves, with columns counted from `base` and each
    /// `reason` told in `voice`.
    pub fn to_json(&self, base: Base, voice: Voice) -> Value {
        let numbers =
            |columns: &[Column]| Vec::from_iter(columns.iter().map(|&column| base.number(column)));
        let one = |played: &Move| {
            let judgement = played.judgement.as_ref();
            let estimated = played.estimated.as_ref();
            let mut object = json!({
                "ply": played.ply(),
                "side": played.board.to_move(),
                "column": base.number(played.column),
                "score": judgement.map(|judgement| judgement.score.value()),
                "best": judgement.map_or(vec![], |judgement| numbers(&judgement.best)),
                "best_score": judgement.map(|judgement| judgement.best_score.value()),
                "outcome": played.outcome(),
                "grade": played.grade().map_or("unknown".to_owned(), |grade| grade.to_string()),
                "chance": estimated.map(|estimated| estimated.chance.share()),
                "estimated_grade": estimated.map(|estimated| estimated.grade),
                "estimated_best": estimated.map(|estimated| numbers(&estimated.best)),
                "reason": played.reason(voice),
                "line": judgement.map_or(vec![], |judgement| numbers(&judgement.line)),
            });
            if let Some(why) = &played.why {
                object["why"] = why.to_json(base);
            }
            object
        };
        json!({
            "moves": self.moves().iter().map(one).collect::<Vec<_>>(),
            "deciding_ply": self.deciding_move().map(Move::ply),
            "accuracy": { "x": self.accuracy(Side::X), "o": self.accuracy(Side::O) },
            "marks": { "x": self.marks(Side::X).map(marks_json), "o": self.marks(Side::O).map(marks_json) },
        })
    }
}

/// The shares, and the counts that they are shares of.
fn marks_json(marks: Marks) -> Value {
    json!({ "moves": marks.moves, "perfect": marks.perfect_share(), "critical": marks.critical, "kept": marks.kept_share() })
}
