//! Solving one position, and wording the answer.

use anyhow::{Context, Result, anyhow, bail};
use connect4_core::format::Position;
use connect4_core::text::printable;
use connect4_core::{Base, Board, Column};
use connect4_solver::why::Why;
use connect4_solver::{Analysis, Limits, Score, SolveError, Solver, Verdict};
use serde_json::json;

use crate::output::{BOLD, joined, numbers, styled};
use crate::{draw, why};

/// Stands for the score of a column that cannot be played.
pub(crate) const FULL: i32 = -1000;

#[derive(clap::Args)]
pub(super) struct Question {
    /// Score every column; -1000 marks a full one
    #[arg(short, long)]
    analyze: bool,
    /// Find only win, draw or loss: 1, 0 or -1
    #[arg(short, long)]
    weak: bool,
    /// Also give a game of best moves to the end
    #[arg(long, conflicts_with = "weak")]
    line: bool,
    /// Also say why, in terms of threats: for the position, or with --why=N for column N
    #[arg(long, value_name = "N", require_equals = true, conflicts_with = "weak")]
    why: Option<Option<usize>>,
}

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
}

/// What has been found out about a position.
struct Answer {
    verdict: Verdict,
    /// Known unless the question was weak.
    score: Option<Score>,
    analysis: Option<Analysis>,
    /// Each column's number, if that was asked for.
    columns: Option<Vec<i32>>,
    /// `None` if they were not wanted, or not found within the limits.
    best: Option<Vec<Column>>,
    line: Option<Vec<Column>>,
    why: Option<Why>,
    /// The limit that left some of the question open.
    cut_short: Option<anyhow::Error>,
}

impl Question {
    /// The text to print for `position`, and any limit that left a part of it out. `number` names
    /// the position if it has no move string.
    pub(super) fn answer(
        &self,
        solver: &mut Solver,
        position: &Position,
        number: usize,
        Wording { style, base }: Wording,
        limits: &Limits,
    ) -> Result<(String, Option<anyhow::Error>)> {
        let board = position.board();
        let with_best = matches!(style, Style::Json | Style::Board);
        let answer = if self.weak {
            self.weak_answer(solver, board, with_best, base, limits)?
        } else {
            self.exact_answer(solver, board, with_best, base, limits)?
        };
        let name = position.moves_text().map_or_else(|| number.to_string(), str::to_owned);
        let text = match style {
            Style::Plain => format!("{name} {}", answer.plain(board, base)),
            Style::Row if answer.why.is_some() => {
                format!("{} {}", printable(&name), answer.plain(board, base))
            }
            Style::Row => {
                format!(
                    "{} {}  {}",
                    printable(&name),
                    answer.plain(board, base),
                    answer.words(board)
                )
            }
            Style::Json => answer.json(position, number, base),
            Style::Board => answer.drawn(position, base),
        };
        Ok((text, answer.cut_short))
    }

    fn exact_answer(
        &self,
        solver: &mut Solver,
        board: &Board,
        with_best: bool,
        base: Base,
        limits: &Limits,
    ) -> Result<Answer> {
        let analysis = self.analyze.then(|| solver.analyze(board, limits)).transpose()?;
        if let Some(analysis) = analysis.as_ref().filter(|analysis| !analysis.is_complete()) {
            let bounds =
                analysis.columns().map(|(column, b)| format!("column {} {b}", base.number(column)));
            bail!("out of time; the scores are: {}", joined(bounds, ", "));
        }
        let score = match analysis.as_ref().and_then(Analysis::bounds) {
            Some(bounds) => bounds.lower,
            None => solver.solve(board, limits)?,
        };
        let score_of = |analysis: &Analysis, column| {
            analysis.get(column).map_or(FULL, |bounds| bounds.lower.value())
        };
        let columns = analysis.as_ref().map(|analysis| {
            board.size().columns().map(|column| score_of(analysis, column)).collect()
        });
        let legal = |number| {
            let column = board.legal_moves().find(|&column| base.number(column) == number);
            column.with_context(|| format!("column {number} cannot be played"))
        };
        let explained = self.why.flatten().map(legal).transpose()?;
        let best = analysis.as_ref().map(Analysis::best);
        let mut answer =
            Answer { score: Some(score), analysis, columns, best, ..Answer::of(score.verdict()) };
        let mut add_the_rest = || -> Result<(), SolveError> {
            if with_best && answer.best.is_none() {
                answer.best = Some(solver.best_moves(board, limits)?);
            }
            answer.line = self.line.then(|| solver.principal_line(board, limits)).transpose()?;
            answer.why = match explained {
                Some(column) => Why::column(board, column, solver, limits)?,
                None if self.why.is_some() => Why::position(board, solver, limits)?,
                None => None,
            };
            Ok(())
        };
        answer.cut_short = match add_the_rest() {
            Ok(()) => None,
            Err(error) if error.bounds().is_some() => Some(anyhow!(
                "out of time; the score is {score}, but the rest of the question is open"
            )),
            Err(error) => return Err(error.into()),
        };
        Ok(answer)
    }

    fn weak_answer(
        &self,
        solver: &mut Solver,
        board: &Board,
        with_best: bool,
        base: Base,
        limits: &Limits,
    ) -> Result<Answer> {
        let verdict = solver.solve_weak(board, limits)?;
        if !self.analyze && !with_best {
            return Ok(Answer::of(verdict));
        }
        let mut columns = vec![FULL; board.size().cols()];
        for (column, bounds) in solver.analyze_weak(board, limits)?.columns() {
            let Some(value) = bounds.verdict() else {
                let number = base.number(column);
                let limit = anyhow!(
                    "out of time; the position is a {verdict}, but column {number} is not settled"
                );
                return if self.analyze {
                    Err(limit)
                } else {
                    Ok(Answer { cut_short: Some(limit), ..Answer::of(verdict) })
                };
            };
            columns[column.index()] = value as i32;
        }
        let best = board
            .size()
            .columns()
            .filter(|column| columns[column.index()] == verdict as i32)
            .collect();
        Ok(Answer {
            columns: self.analyze.then_some(columns),
            best: Some(best),
            ..Answer::of(verdict)
        })
    }
}

impl Answer {
    fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            score: None,
            analysis: None,
            columns: None,
            best: None,
            line: None,
            why: None,
            cut_short: None,
        }
    }

    fn value(&self) -> i32 {
        self.score.map_or(self.verdict as i32, Score::value)
    }

    fn plain(&self, board: &Board, base: Base) -> String {
        let scores = self
            .columns
            .as_ref()
            .map_or_else(|| self.value().to_string(), |columns| joined(columns, " "));
        let numbers = match &self.line {
            Some(line) if !line.is_empty() => {
                format!("{scores} {}", base.notation(board.size(), line))
            }
            _ => scores,
        };
        match &self.why {
            Some(why) => format!("{numbers} # {why}"),
            None => numbers,
        }
    }

    fn words(&self, board: &Board) -> String {
        match (self.score, self.verdict) {
            (Some(score), _) => score.describe(board),
            (None, verdict) => verdict.describe(board),
        }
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
            object["why"] = connect4_app::json::reason(reason, base);
        }
        object.to_string()
    }

    fn drawn(&self, position: &Position, base: Base) -> String {
        let board = position.board();
        let mut lines = vec![draw::board_in(&position.game(), base)];
        match (&self.analysis, &self.columns) {
            _ if board.is_over() => {}
            (Some(analysis), _) => lines.push(draw::analysis(board, analysis, base)),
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
            let best = self
                .best
                .as_ref()
                .map(|best| format!("; best: {}", joined(numbers(best, base), ", ")));
            lines.push(format!(
                "{} to move{}",
                draw::side(board.to_move()),
                best.unwrap_or_default()
            ));
            lines.extend(
                self.line
                    .as_ref()
                    .map(|line| format!("Best play: {}", joined(numbers(line, base), " "))),
            );
        }
        lines.extend(self.why.as_ref().map(|reason| format!("\n{}", why::drawn(reason))));
        lines.join("\n") + "\n"
    }
}
