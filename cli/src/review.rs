//! `connect4 review`, and the report that the REPL shares with it.

use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use connect4_core::text::count;
use connect4_core::{Game, Side};
use connect4_solver::review::{Grade, Move, Review};
use connect4_solver::{Limits, Solver};
use serde_json::{Value, json};

use crate::options::{Common, Reading, Solving, seconds};
use crate::output::{BOLD, DIM, joined, numbers, say, styled};
use crate::progress::Progress;
use crate::{draw, input};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game's moves, or the file of a saved game; `-` reads stdin
    game: String,
    /// Review backward from the end for this long; earlier moves are marked unknown
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let game = input::game(&self.game, self.reading.options(common.size()?))?;
        let mut solver = Solver::new(self.solving.config(game.board().size())?.any_board());
        let review = of(&game, &mut solver, Limits::none().within(self.time_limit))?;
        if self.json {
            say!("{}", to_json(&review))
        } else {
            say!("{}\n{}", draw::board(&game), report(&review))
        }?;
        let unknown = review.moves().iter().filter(|played| played.grade().is_none()).count();
        ensure!(
            unknown == 0,
            "out of time with {} not graded; try a longer --time-limit",
            count(unknown, "move")
        );
        Ok(())
    }
}

pub(crate) fn of(game: &Game, solver: &mut Solver, limits: Limits) -> Result<Review> {
    ensure!(
        game.can_undo() || game.board().ply() == 0,
        "a review needs the moves, and this position came without them"
    );
    Ok(Review::of(game, solver, &Progress::spinner().watch(limits))?)
}

fn grade_name(played: &Move) -> String {
    played.grade().map_or("unknown".to_owned(), |grade| grade.to_string())
}

fn to_json(review: &Review) -> Value {
    let one = |played: &Move| {
        let judgement = played.judgement.as_ref();
        json!({
            "ply": played.ply(),
            "side": played.board.to_move().to_string().to_lowercase(),
            "column": played.column.number(),
            "score": judgement.map(|judgement| judgement.score.value()),
            "best": judgement.map_or(vec![], |judgement| numbers(&judgement.best)),
            "best_score": judgement.map(|judgement| judgement.best_score.value()),
            "grade": grade_name(played),
            "reason": played.reason(),
            "line": judgement.map_or(vec![], |judgement| numbers(&judgement.line)),
        })
    };
    json!({
        "moves": review.moves().iter().map(one).collect::<Vec<_>>(),
        "deciding_ply": review.deciding_move().map(Move::ply),
        "accuracy": { "x": review.accuracy(Side::X), "o": review.accuracy(Side::O) },
    })
}

pub(crate) fn report(review: &Review) -> String {
    if review.moves().is_empty() {
        return "There are no moves to review.".to_owned();
    }
    let mut lines = vec![styled(BOLD, "move  played  grade       best")];
    for played in review.moves() {
        let style = match played.grade() {
            Some(Grade::Best) => AnsiColor::Green.on_default(),
            Some(Grade::Inaccuracy) => AnsiColor::Cyan.on_default(),
            Some(Grade::Mistake) => AnsiColor::Magenta.on_default().bold(),
            Some(Grade::Blunder) => AnsiColor::Red.on_default().bold(),
            None => DIM,
        };
        let (side, grade) = (
            draw::side(played.board.to_move()),
            styled(style, format!("{:<10}", grade_name(played))),
        );
        let column = format!("{}{}", played.column, played.grade().map_or("", Grade::mark));
        let best = played
            .judgement
            .as_ref()
            .map_or_else(String::new, |judgement| joined(&judgement.best, " "));
        let row = format!(
            "{:>4}  {side} {column:<4}  {grade}  {best:<7}  {}",
            played.ply(),
            played.reason().unwrap_or_default()
        );
        lines.push(row.trim_end().to_owned());
        if let Some(judgement) = &played.judgement
            && played.grade().is_some_and(Grade::is_error)
            && !judgement.line.is_empty()
        {
            lines.push(styled(DIM, format!("{:14}proof: {}", "", joined(&judgement.line, " "))));
        }
    }
    lines.push(format!("\n{}", review.summary()));
    let accuracy = |side| Some(format!("{} {:.0}%", draw::side(side), review.accuracy(side)?));
    let accuracies = joined(Side::BOTH.into_iter().filter_map(accuracy), ", ");
    lines.extend((!accuracies.is_empty()).then(|| format!("Accuracy: {accuracies}")));
    lines.join("\n")
}
