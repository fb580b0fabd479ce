//! What is asked of each position, and finding that out.

use anyhow::{Context, Result, anyhow, bail, ensure};
use connect4_coach::Traps;
use connect4_coach::why::Why;
use connect4_core::text::joined;
use connect4_core::{Board, Column};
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
        let Self { question, board, wording: Wording { base, .. }, .. } = *self;
        let mut answer = if question.weak { self.weak(solver) } else { self.exact(solver) }?;
        let legal = |number| {
            let column = board.legal_moves().find(|&column| base.number(column) == number);
            column.with_context(|| format!("column {number} cannot be played"))
        };
        let explained = question.why.flatten().map(legal).transpose()?;
        if answer.cut_short.is_none()
            && let Err(error) = self.add_the_rest(&mut answer, explained, solver)
        {
            // A limit leaves the score standing. Any other error is passed on.
            ensure!(error.bounds().is_some(), error);
            let score = answer.value();
            answer.cut_short = Some(anyhow!(
                "out of time; the score is {score}, but the rest of the question is open"
            ));
        }
        Ok(answer)
    }

    fn add_the_rest(
        &self,
        answer: &mut Answer,
        explained: Option<Column>,
        solver: &mut Solver,
    ) -> Result<(), SolveError> {
        let Self { question, board, limits, .. } = *self;
        if self.wants_best() && answer.best.is_none() {
            answer.best = Some(solver.best_moves(board, limits)?);
        }
        answer.line = question.line.then(|| solver.principal_line(board, limits)).transpose()?;
        answer.why = match explained {
            Some(column) => Why::column(board, column, solver, limits)?,
            None if question.why.is_some() => Why::position(board, solver, limits)?,
            None => None,
        };
        answer.traps = question.traps.then(|| Traps::of(board, solver, limits)).transpose()?;
        Ok(())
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
        let best = analysis.as_ref().map(Analysis::best);
        Ok(Answer { score: Some(score), analysis, columns, best, ..Answer::of(score.verdict()) })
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
