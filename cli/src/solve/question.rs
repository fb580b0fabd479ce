//! What is asked of each position, and finding that out.

use anyhow::{Context, Result, anyhow, bail};
use connect4_coach::Traps;
use connect4_coach::why::Why;
use connect4_core::Board;
use connect4_core::text::joined;
use connect4_solver::{Analysis, Limits, SolveError, Solver};

use super::answer::{Answer, FULL, Style, Wording};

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
    pub full: bool,
    /// Also count the right answers that each column leaves the opponent
    #[arg(long)]
    traps: bool,
}

/// The question, as it is put to one position.
pub(super) struct Query<'a> {
    pub question: &'a Question,
    pub board: &'a Board,
    pub wording: Wording,
    pub limits: &'a Limits,
}

impl Query<'_> {
    pub(super) fn answer(&self, solver: &mut Solver) -> Result<Answer> {
        let mut answer = if self.question.weak { self.weak(solver) } else { self.exact(solver) }?;
        if self.question.traps && answer.cut_short.is_none() {
            match Traps::of(self.board, solver, self.limits) {
                Ok(traps) => answer.traps = Some(traps),
                Err(error) => answer.cut_short = Some(answer.limit(error)?),
            }
        }
        Ok(answer)
    }

    fn wants_best(&self) -> bool {
        matches!(self.wording.style, Style::Json | Style::Board)
    }

    fn exact(&self, solver: &mut Solver) -> Result<Answer> {
        let Self { question, board, limits, wording: Wording { base, .. } } = *self;
        let analysis = question.analyze.then(|| solver.analyze(board, limits)).transpose()?;
        if let Some(analysis) = analysis.as_ref().filter(|analysis| !analysis.is_complete()) {
            let bounds =
                analysis.columns().map(|(column, b)| format!("column {} {b}", base.number(column)));
            bail!("out of time; the scores are: {}", joined(bounds, ", "));
        }
        let score = match analysis.as_ref().and_then(Analysis::bounds) {
            Some(bounds) => bounds.lower,
            None => solver.solve(board, limits)?,
        };
        let columns = analysis.as_ref().map(|analysis| {
            let score = |column| analysis.get(column).map_or(FULL, |bounds| bounds.lower.value());
            board.size().columns().map(score).collect()
        });
        let legal = |number| {
            let column = board.legal_moves().find(|&column| base.number(column) == number);
            column.with_context(|| format!("column {number} cannot be played"))
        };
        let explained = question.why.flatten().map(legal).transpose()?;
        let best = analysis.as_ref().map(Analysis::best);
        let mut answer =
            Answer { score: Some(score), analysis, columns, best, ..Answer::of(score.verdict()) };
        let mut add_the_rest = || -> Result<(), SolveError> {
            if self.wants_best() && answer.best.is_none() {
                answer.best = Some(solver.best_moves(board, limits)?);
            }
            answer.line =
                question.line.then(|| solver.principal_line(board, limits)).transpose()?;
            answer.why = match explained {
                Some(column) => Why::column(board, column, solver, limits)?,
                None if question.why.is_some() => Why::position(board, solver, limits)?,
                None => None,
            };
            Ok(())
        };
        if let Err(error) = add_the_rest() {
            answer.cut_short = Some(answer.limit(error)?);
        }
        Ok(answer)
    }

    fn weak(&self, solver: &mut Solver) -> Result<Answer> {
        let Self { question, board, limits, wording: Wording { base, .. } } = *self;
        let verdict = solver.solve_weak(board, limits)?;
        if !question.analyze && !self.wants_best() {
            return Ok(Answer::of(verdict));
        }
        let mut columns = vec![FULL; board.size().cols()];
        for (column, bounds) in solver.analyze_weak(board, limits)?.columns() {
            let Some(value) = bounds.verdict() else {
                let number = base.number(column);
                let limit = anyhow!(
                    "out of time; the position is a {verdict}, but column {number} is not settled"
                );
                if question.analyze {
                    return Err(limit);
                }
                return Ok(Answer { cut_short: Some(limit), ..Answer::of(verdict) });
            };
            columns[column.index()] = value as i32;
        }
        let best = board.size().columns().filter(|own| columns[own.index()] == verdict as i32);
        let best = Some(best.collect());
        Ok(Answer { columns: question.analyze.then_some(columns), best, ..Answer::of(verdict) })
    }
}
