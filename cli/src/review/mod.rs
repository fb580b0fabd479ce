//! `connect4 review`, and the report that the REPL shares with it.

mod gather;
mod many;

use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use connect4_app::session::SavedGame;
use connect4_coach::review::{Grade, Review};
use connect4_core::text::{count, joined};
use connect4_core::{Base, Side, Voice};
use connect4_solver::{Bounds, Estimate, Limits, Score, Solver};
use serde_json::{Value, json};

use self::gather::Found;
use crate::draw;
use crate::options::{Common, Reading, Solving, seconds};
use crate::output::{self, BOLD, DIM, numbers, say, styled};
use crate::progress::Progress;
use crate::solve::FULL;
use crate::why::Length;

pub(crate) const NO_MOVES: &str = "There are no moves to review.";

/// The default time limit. A longer one gives each estimate as many times the nodes.
const USUAL_TIME: Duration = Duration::from_secs(10);
const REASON_INDENT: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game's moves, or a file with a game; `-` reads stdin. A board alone is analysed.
    /// Several games, a file of them or a folder give figures for each player
    #[arg(required = true, value_name = "GAME")]
    games: Vec<String>,
    /// Review backward from the end for this long; earlier moves get estimated grades
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    detail: Detail,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

/// What a report has besides the grades and the short reasons.
#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct Detail {
    /// Give each reason whole, and not the short one
    #[arg(long)]
    pub full: bool,
    /// Also give best play to the end of the game after each error
    #[arg(long)]
    pub proofs: bool,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let options = self.reading.options(common.size()?).links_choose_size(!common.has_size());
        let played = match gather::gather(&self.games, options)? {
            Found::One(played) => *played,
            Found::Many(games, failures) => return self.review_many(&games, failures),
        };
        let game = &played.game;
        let mut solver = Solver::new(self.solving.config(game.board().size())?.any_board());
        let limits = Limits::none().within(self.time_limit);
        if !game.can_undo() {
            return self.analyze(&played, &mut solver, limits);
        }
        let patience = self.time_limit.div_duration_f64(USUAL_TIME).max(1.0);
        let nodes = (Estimate::USUAL_NODES as f64 * patience) as u64;
        let review =
            Review::with_nodes(game, &mut solver, nodes, &Progress::spinner().watch(limits))?;
        if self.json {
            say!("{}", to_json(&review, &played, self.reading.base()))
        } else {
            let voice = self.voice();
            let story = played.story(&review, voice);
            say!("{}\n{}", draw::board_in(game, voice), report(&review, &story, voice, self.detail))
        }?;
        require_graded(review.moves().iter().filter(|played| !played.is_graded()).count())
    }

    /// Moves are named by their cells, as the reasons name them, unless a program's numbers were asked for.
    fn voice(&self) -> Voice {
        match self.reading.base() {
            Base::Zero => Base::Zero.into(),
            Base::One => Voice::default(),
        }
    }

    /// A board that came without its moves has only its columns to be judged.
    fn analyze(&self, played: &SavedGame, solver: &mut Solver, limits: Limits) -> Result<()> {
        let game = &played.game;
        let board = game.board();
        let base = self.reading.base();
        let analysis = solver.analyze(board, &Progress::spinner().watch(limits.clone()))?;
        if self.json {
            let exact = |bounds: Bounds| bounds.exact().map(Score::value);
            let column = |column| analysis.get(column).map_or(Some(FULL), exact);
            let mut object = to_json(&Review::of(game, solver, &limits)?, played, base);
            object["score"] = match analysis.bounds() {
                Some(bounds) => json!(exact(bounds)),
                None => json!(solver.solve(board, &limits)?.value()),
            };
            object["best"] = json!(numbers(&analysis.best(), base));
            object["columns"] = json!(board.size().columns().map(column).collect::<Vec<_>>());
            say!("{object}")?;
        } else {
            let verdicts = match board.is_over() {
                true => board.status(),
                false => draw::analysis(board, &analysis, self.voice()),
            };
            say!("{}\n{verdicts}\n{NO_MOVES}", draw::board_in(game, self.voice()))?;
            if played.has_players {
                say!("{}", played.describe(self.voice()))?;
            }
        }
        // A game that has not begun is reviewed in full, whatever is known of its columns.
        let is_whole = analysis.is_complete() || board.ply() == 0;
        ensure!(is_whole, "out of time; try a longer --time-limit, or `connect4 estimate`");
        Ok(())
    }
}

fn require_graded(ungraded: usize) -> Result<()> {
    let moves = count(ungraded, "move");
    ensure!(ungraded == 0, "out of time with {moves} not graded; try a longer --time-limit");
    Ok(())
}

/// Its seat in a saved game, and otherwise its letter.
fn player_name(game: &SavedGame, side: Side) -> String {
    if game.has_players { game.seat(side).to_string() } else { side.to_string() }
}

/// The `review` of `game`, with who played and how it ended.
pub(crate) fn to_json(review: &Review, game: &SavedGame, base: Base) -> Value {
    let mut object = review.to_json(base, base.into());
    object["players"] = json!({ "x": player_name(game, Side::X), "o": player_name(game, Side::O) });
    object["winner"] = json!(game.winner());
    object["forfeit"] = json!(game.forfeit);
    if game.forfeit.is_some() {
        object["deciding_ply"] = Value::Null;
    }
    object
}

/// `story` has the sentences on the game as a whole, which follow its moves.
pub(crate) fn report(review: &Review, story: &[String], voice: Voice, detail: Detail) -> String {
    let length = Length::of(detail.full);
    let has_estimates = review.moves().iter().any(|played| played.estimated.is_some());
    let width = if has_estimates { "likely mistake".len() } else { "oversight".len() };
    let mut lines = vec![styled(BOLD, format!("move  played  {:<width$}  best", "grade"))];
    for played in review.moves() {
        let style = match played.shown_grade() {
            Some(Grade::Best) => AnsiColor::Green.on_default(),
            Some(Grade::Inaccuracy) => AnsiColor::Cyan.on_default(),
            Some(Grade::Mistake) => AnsiColor::Magenta.on_default().bold(),
            Some(Grade::Blunder) => AnsiColor::Red.on_default().bold(),
            None if played.is_flawed() => AnsiColor::Magenta.on_default(),
            None => DIM,
        };
        let side = draw::side(played.board.to_move());
        let grade = styled(style, format!("{:<width$}", played.grade_in_words()));
        let mark = played.shown_grade().map_or("", Grade::mark);
        let column = format!("{}{mark}", voice.short_move(&played.board, played.column));
        let best = played.best_columns().iter().map(|&best| voice.short_move(&played.board, best));
        let best = joined(best, " ");
        let best = if played.estimated.is_some() { format!("({best})") } else { best };
        let flaw = played.flaw(voice).unwrap_or_default();
        let number = played.board.move_number();
        let row = format!("{number:>4}  {side} {column:<4}  {grade}  {best:<8}  {flaw}");
        lines.push(row.trim_end().to_owned());
        let reason = played.why.as_ref().map(|why| length.words(why));
        lines.extend(reason.map(|reason| output::indented(REASON_INDENT, reason)));
        if let Some(judgement) = &played.judgement
            && detail.proofs
            && played.grade().is_some_and(Grade::is_error)
            && !judgement.line.is_empty()
        {
            let proof = format!("proof: {}", voice.line(&played.board, &judgement.line));
            lines.push(styled(DIM, output::indented(REASON_INDENT, &proof)));
        }
    }
    lines.push(format!("\n{}", story.join("\n")));
    for side in Side::BOTH {
        lines.extend(review.scorecard(side).map(|card| format!("{}: {card}.", draw::side(side))));
    }
    if has_estimates {
        lines.push(styled(
            DIM,
            "A likely grade, and moves in brackets, are estimates and not proofs.",
        ));
    }
    lines.join("\n")
}
