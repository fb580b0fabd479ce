//! `connect4 puzzle`.

use std::time::Duration;

use anyhow::Result;
use connect4_solver::puzzle::{Puzzles, WIN_IN};
use connect4_solver::{Limits, Solver};
use serde_json::json;

use crate::draw;
use crate::options::{Common, Solving, between, seconds};
use crate::output::{on_terminal, say};
use crate::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = between(1, 1_000_000))]
    count: usize,
    /// The winner's moves, the last included
    #[arg(long, value_name = "K", default_value = "3", value_parser = between(*WIN_IN.start(), *WIN_IN.end()))]
    win_in: usize,
    /// Give up if one puzzle takes longer than this to find
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time_limit: Duration,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let mut solver = Solver::new(self.solving.config(size)?.any_board());
        let (mut puzzles, progress) = (Puzzles::new(common.seed()), Progress::bar("puzzles"));
        for number in 1..=self.count {
            let puzzle = puzzles.next(
                size,
                self.win_in,
                &mut solver,
                &Limits::none().within(self.time_limit),
            )?;
            let (game, solution, win_in) = (puzzle.game(), puzzle.solution(), puzzle.win_in());
            let (moves, mover) = (game.notation(), draw::side(game.board().to_move()));
            progress.aside(|| match (self.json, on_terminal()) {
                (true, _) => say!("{}", json!({ "moves": moves, "solution": solution.number(), "win_in": win_in })),
                (_, true) => say!(
                    "{}\n{mover} to play and win in {win_in}. For the answer: connect4 solve {moves}\n",
                    draw::board(game),
                ),
                _ => say!("{moves} {solution}"),
            })?;
            progress.set(number, self.count);
        }
        Ok(())
    }
}
