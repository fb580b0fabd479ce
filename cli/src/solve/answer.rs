//! What has been found out about one position, in each style of output.

use connect4_coach::Traps;
use connect4_coach::why::Why;
use connect4_core::format::Position;
use connect4_core::text::{joined, printable};
use connect4_core::{Base, Board, Column};
use connect4_solver::{Analysis, Score, Verdict};
use serde_json::json;

use crate::output::{BOLD, numbers, styled};
use crate::why::Length;
use crate::{draw, why};

/// Stands for the score of a column that cannot be played.
pub(crate) const FULL: i32 = -1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Json,
    /// The plain answer, and the same in words.
    Row,
    /// The board, with the answer under it.
    Board,
}

/// How answers are written.
#[derive(Clone, Copy)]
pub(super) struct Wording {
    pub style: Style,
    pub base: Base,
    pub length: Length,
}

/// What has been found out about a position.
pub(super) struct Answer {
    pub verdict: Verdict,
    /// Known unless the question was weak.
    pub score: Option<Score>,
    pub analysis: Option<Analysis>,
    /// Each column's number, if that was asked for.
    pub columns: Option<Vec<i32>>,
    /// `None` if they were not wanted, or not found within the limits.
    pub best: Option<Vec<Column>>,
    pub line: Option<Vec<Column>>,
    pub why: Option<Why>,
    pub traps: Option<Traps>,
    /// The limit that left some of the question open.
    pub cut_short: Option<anyhow::Error>,
}

impl Answer {
    pub(super) fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            score: None,
            analysis: None,
            columns: None,
            best: None,
            line: None,
            why: None,
            traps: None,
            cut_short: None,
        }
    }

    /// `number` names the position if it has no move string.
    pub(super) fn text(&self, position: &Position, number: usize, wording: Wording) -> String {
        let Wording { style, base, length } = wording;
        let board = position.board();
        let name = position.moves_text().map_or_else(|| number.to_string(), str::to_owned);
        let plain = || self.plain(board, base, length);
        match style {
            Style::Plain => format!("{name} {}", plain()),
            Style::Row if self.why.is_some() || self.traps.is_some() => {
                format!("{} {}", printable(&name), plain())
            }
            Style::Row => format!("{} {}  {}", printable(&name), plain(), self.words(board)),
            Style::Json => self.json(position, number, base),
            Style::Board => self.drawn(position, base, length),
        }
    }

    fn traps_in_words(&self, board: &Board, base: Base) -> Option<String> {
        self.traps.as_ref()?.in_words(board, base.into())
    }

    pub(super) fn value(&self) -> i32 {
        self.score.map_or(self.verdict as i32, Score::value)
    }

    fn plain(&self, board: &Board, base: Base, length: Length) -> String {
        let mut numbers = joined(self.columns.as_deref().unwrap_or(&[self.value()]), " ");
        if let Some(line) = self.line.as_ref().filter(|line| !line.is_empty()) {
            numbers = format!("{numbers} {}", base.notation(board.size(), line));
        }
        let reason = self.why.as_ref().map(|why| length.words(why).to_owned());
        let remarks = joined(reason.into_iter().chain(self.traps_in_words(board, base)), " ");
        if remarks.is_empty() { numbers } else { format!("{numbers} # {remarks}") }
    }

    fn words(&self, board: &Board) -> String {
        self.score.map_or_else(|| self.verdict.describe(board), |score| score.describe(board))
    }

    fn json(&self, position: &Position, number: usize, base: Base) -> String {
        let board = position.board();
        let mut object = json!({
            "number": number,
            "moves": position.moves_text(),
            "score": self.value(),
            "outcome": self.verdict.to_string(),
            "plies": self.score.map(|score| score.plies(board)),
            "best": self.best.as_ref().map(|best| numbers(best, base)),
            "to_move": board.to_move(),
            "rows": board.size().rows(),
            "cols": board.size().cols(),
            "connect": board.size().connect(),
        });
        if let Some(columns) = &self.columns {
            object["columns"] = json!(columns);
        }
        if let Some(line) = &self.line {
            object["line"] = json!(numbers(line, base));
        }
        if let Some(reason) = &self.why {
            object["why"] = reason.to_json(base);
        }
        if let Some(traps) = &self.traps {
            object["answers"] =
                board.size().columns().map(|column| traps.answers(column)).collect();
        }
        object.to_string()
    }

    fn drawn(&self, position: &Position, base: Base, length: Length) -> String {
        let board = position.board();
        let mut lines = vec![draw::board_in(&position.game(), base.into())];
        match (&self.analysis, &self.columns) {
            _ if board.is_over() => {}
            (Some(analysis), _) => lines.push(draw::analysis(board, analysis, base.into())),
            (None, Some(columns)) => {
                let letter = |&value: &i32| {
                    [" L ", " D ", " W "].get((value + 1) as usize).copied().unwrap_or("   ")
                };
                lines.push(format!(" {}", columns.iter().map(letter).collect::<String>()));
            }
            (None, None) => {}
        }
        lines.push(format!("{} (score {})", styled(BOLD, self.words(board)), self.value()));
        if !board.is_over() {
            let list = |columns: &[Column], separator| joined(numbers(columns, base), separator);
            let best = self.best.as_ref().map(|best| format!("; best: {}", list(best, ", ")));
            let mover = draw::side(board.to_move());
            lines.push(format!("{mover} to move{}", best.unwrap_or_default()));
            lines.extend(self.line.as_ref().map(|line| format!("Best play: {}", list(line, " "))));
        }
        lines.extend(self.traps_in_words(board, base));
        lines.extend(self.why.as_ref().map(|reason| format!("\n{}", why::drawn(reason, length))));
        lines.join("\n") + "\n"
    }
}
