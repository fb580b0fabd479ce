//! What is asked of each position, and finding that out.

use anyhow::{Context, Result, anyhow, bail};
use connect4_coach::Traps;
use connect4_coach::why::Why;
use connect4_core::format::Position;
use connect4_core::text::joined;
use connect4_core::{Base, Board};
use connect4_solver::{Analysis, Limits, SolveError, Solver};

use super::answer::{Answer, FULL, Style, Wording};
use crate::why::Length;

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
    /// Give the whole reason, and not the short one
    #[arg(long, requires = "why")]
    full: bool,
    /// Also count the right answers that each column leaves the opponent
    #[arg(long)]
    traps: bool,
}

impl Question {
    /// The text to print for `position`, and any limit that left a part of it out. `number` names
    /// the position if it has no move string.
    pub(super) fn answer(
        &self,
        solver: &mut Solver,
        position: &Position,
        number: usize,
        wording: Wording,
        limits: &Limits,
    ) -> Result<(String, Option<anyhow::Error>)> {
        let board = position.board();
        let Wording { style, base } = wording;
        let with_best = matches!(style, Style::Json | Style::Board);
        let mut answer = if self.weak {
            self.weak_answer(solver, board, with_best, base, limits)?
        } else {
            self.exact_answer(solver, board, with_best, base, limits)?
        };
        if self.traps && answer.cut_short.is_none() {
            match Traps::of(board, solver, limits) {
                Ok(traps) => answer.traps = Some(traps),
                Err(error) => answer.cut_short = Some(answer.limit(error)?),
            }
        }
        let text = answer.text(position, number, wording, Length::of(self.full));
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
        if let Err(error) = add_the_rest() {
            answer.cut_short = Some(answer.limit(error)?);
        }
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
