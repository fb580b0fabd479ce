//! `connect4 puzzle`.

use std::time::Duration;

use anyhow::Result;
use connect4_coach::puzzle::{Puzzles, WIN_IN};
use connect4_coach::training::Exercise;
use connect4_core::{Column, Game};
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
    /// Make defences instead: exactly one column does not lose
    #[arg(long, conflicts_with = "win_in")]
    defend: bool,
    /// Also give each puzzle's theme and estimated rating
    #[arg(long)]
    rated: bool,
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
        let mut puzzles = Puzzles::new(common.seed());
        let progress = Progress::bar("puzzles");
        for number in 1..=self.count {
            let limits = Limits::none().within(self.time_limit);
            let text = if self.defend {
                let (exercise, solution) =
                    Exercise::defence(&mut puzzles, size, &mut solver, &limits)?;
                self.wording(&exercise.game, solution, self.rated.then_some(&exercise))
            } else {
                let puzzle = puzzles.next(size, self.win_in, &mut solver, &limits)?;
                let rated = self.rated.then(|| Exercise::of_puzzle(&puzzle, &mut solver, &limits));
                self.wording(puzzle.game(), puzzle.solution(), rated.transpose()?.as_ref())
            };
            progress.aside(|| say!("{text}"))?;
            progress.set(number, self.count);
        }
        Ok(())
    }

    fn wording(&self, game: &Game, solution: Column, rated: Option<&Exercise>) -> String {
        let moves = game.notation();
        let rated = rated.and_then(|exercise| exercise.theme.zip(exercise.rating));
        if self.json {
            let win_in = (!self.defend).then_some(self.win_in);
            let mut object =
                json!({ "moves": moves, "solution": solution.number(), "win_in": win_in });
            if let Some((theme, rating)) = rated {
                object["theme"] = json!(theme.name());
                object["rating"] = json!(rating);
            }
            object.to_string()
        } else if on_terminal() {
            let mover = draw::side(game.board().to_move());
            let aim =
                if self.defend { "not lose".to_owned() } else { format!("win in {}", self.win_in) };
            let rating = rated.map(|(_, rating)| format!(" Rated about {rating}."));
            let task = format!("{mover} to play and {aim}.{}", rating.unwrap_or_default());
            format!("{}\n{task} For the answer: connect4 solve {moves}\n", draw::board(game))
        } else if let Some((theme, rating)) = rated {
            format!("{moves} {solution} {} {rating}", theme.name())
        } else {
            format!("{moves} {solution}")
        }
    }
}
