//! `connect4 estimate`: its flags and its answers. It reads positions as `solve` does.

use std::time::Duration;

use anyhow::Result;
use connect4_core::format::Position;
use connect4_core::text::{joined, printable};
use connect4_core::{Base, Board, Column};
use connect4_solver::{Analysis, Chance, Estimate, Limits, Solver, Verdict};
use serde_json::json;

use super::Inputs;
use super::answer::{Style, Wording};
use super::run::{Batch, Task};
use crate::draw;
use crate::options::{Common, seconds};
use crate::output::{BOLD, numbers, styled};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Think about each position for this long
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let config = self.inputs.solving.config(common.size()?)?.any_board();
        let batch = Batch {
            inputs: &self.inputs,
            task: Task::Estimate,
            time_limit: Some(self.time_limit),
            checkpoint: None,
            has_stats: false,
        };
        batch.run(common, config)
    }
}

/// Each column's chance, and which of those are proved.
pub(super) struct Chances {
    estimate: Estimate,
    analysis: Analysis,
}

impl Chances {
    pub(super) fn of(board: &Board, solver: &mut Solver, limits: &Limits) -> Result<Self> {
        let (estimate, analysis) = solver.estimate(board, limits)?;
        Ok(Self { estimate, analysis })
    }

    /// `number` names the position if it has no move string.
    pub(super) fn text(&self, position: &Position, number: usize, wording: Wording) -> String {
        let Wording { style, base, .. } = wording;
        let board = position.board();
        let name = position.moves_text().map_or_else(|| number.to_string(), str::to_owned);
        match style {
            Style::Plain => format!("{name} {}", self.plain(board)),
            Style::Row => format!("{} {}", printable(&name), self.plain(board)),
            Style::Json => self.json(position, number, base),
            Style::Board => {
                format!(
                    "{}\n{}\n",
                    draw::board_in(&position.game(), base.into()),
                    self.words(board, base)
                )
            }
        }
    }

    fn verdict(&self, column: Column) -> Option<Verdict> {
        self.estimate.get(column)?.verdict()
    }

    /// An estimate ends in `?`, and a full column is `-`.
    fn plain(&self, board: &Board) -> String {
        let one = |column| match (self.estimate.get(column), self.verdict(column)) {
            (None, _) => "-".to_owned(),
            (Some(chance), None) => format!("{:.3}?", chance.share()),
            (Some(chance), Some(_)) => chance.share().to_string(),
        };
        joined(board.size().columns().map(one), " ")
    }

    fn json(&self, position: &Position, number: usize, base: Base) -> String {
        let board = position.board();
        let chances = board.size().columns().map(|own| self.estimate.get(own).map(Chance::share));
        let proved = board.legal_moves().filter(|&column| self.verdict(column).is_some());
        let object = json!({
            "number": number,
            "moves": position.moves_text(),
            "chances": Vec::from_iter(chances),
            "best": self.estimate.best().map(|(column, _)| base.number(column)),
            "proved": numbers(&Vec::from_iter(proved), base),
            "to_move": board.to_move(),
            "rows": board.size().rows(),
            "cols": board.size().cols(),
            "connect": board.size().connect(),
        });
        object.to_string()
    }

    fn words(&self, board: &Board, base: Base) -> String {
        let Some((best, _)) = self.estimate.best() else { return board.status() };
        let line = |column| {
            let worth = match self.verdict(column) {
                Some(_) => self.analysis.get(column)?.describe_move(board),
                None => format!("has an estimated chance of {}", self.estimate.get(column)?),
            };
            Some(format!("column {} {worth}", base.number(column)))
        };
        let lines = joined(board.legal_moves().filter_map(line), "\n");
        let verb = if self.analysis.best().contains(&best) { "is" } else { "looks" };
        let advice = styled(BOLD, format_args!("column {} {verb} best", base.number(best)));
        format!("{lines}\n{} to move; {advice}", draw::side(board.to_move()))
    }
}
