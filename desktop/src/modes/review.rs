//! Going over a game, and trying its mistakes again.

use std::time::Duration;

use connect4_core::{Board, Column, Game, Side};
use connect4_solver::review::{Grade, Move, Review};
use connect4_solver::session::Seat;
use connect4_solver::{Analysis, Solver};
use eframe::egui::{Button, Context, Ui};

use crate::board::Scene;
use crate::play::Play;
use crate::worker::Worker;
use crate::{app, graph, moves};

/// The seconds for a first review to show, and for a second if that left moves unknown.
const PASSES: [u64; 2] = [2, 15];

pub(crate) struct Reviewing {
    worker: Worker<Solver, Vec<Board>, Result<Review, String>>,
    /// The boards of the game under review.
    boards: Vec<Board>,
    retry: Option<Retry>,
}

/// A second try at each mistake, in turn.
struct Retry {
    mistakes: Vec<Move>,
    at: usize,
    guess: Option<Column>,
    revealed: bool,
}

fn listed(columns: &[Column], separator: &str) -> String {
    columns.iter().map(Column::to_string).collect::<Vec<_>>().join(separator)
}

fn best(played: &Move) -> &[Column] {
    played.judgement.as_ref().map_or(&[], |judgement| &judgement.best)
}

fn suggest(scene: Scene, played: &Move) -> Scene {
    Scene {
        suggested: best(played)
            .iter()
            .filter_map(|&column| played.board.landing(column).ok())
            .collect(),
        ..scene
    }
}

impl Reviewing {
    pub(crate) fn new() -> Self {
        Self { worker: Worker::new(app::solver()), boards: Vec::new(), retry: None }
    }

    /// `game` is the one to review, if the review is on show.
    pub(crate) fn think(&mut self, context: &Context, game: Option<Game>) {
        let boards = game.as_ref().map(Game::boards);
        if boards.as_ref() != Some(&self.boards) {
            (self.boards, self.retry) = (boards.clone().unwrap_or_default(), None);
        }
        self.worker.want(context, boards, move |solver, _, limits, answer| {
            let Some(game) = game else { return };
            for seconds in PASSES {
                let review =
                    Review::of(&game, solver, &limits.clone().within(Duration::from_secs(seconds)));
                let has_gaps = review.as_ref().is_ok_and(|review| {
                    review.moves().iter().any(|played| played.grade().is_none())
                });
                answer(review.map_err(|error| error.to_string()));
                if !has_gaps || limits.reached() {
                    break;
                }
            }
        });
    }

    pub(crate) fn take_failure(&mut self) -> bool {
        self.worker.take_failure()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(crate) fn retry_board(&self) -> Option<Board> {
        self.retry.as_ref().map(|retry| retry.mistakes[retry.at].board)
    }

    pub(crate) fn guess(&mut self, column: Column) {
        if let Some(retry) = &mut self.retry {
            retry.guess = Some(column);
        }
    }

    /// `analysis` is of the board that is being tried again.
    pub(crate) fn view(
        &self,
        game: &Game,
        analysis: Option<&Analysis>,
    ) -> (Scene, String, Option<String>) {
        if let Some(retry) = &self.retry {
            return retry.view(analysis);
        }
        let scene = Scene::of_game(game);
        let review = self.worker.answer(&self.boards).and_then(|review| review.as_ref().ok());
        let Some(played) = review.and_then(|review| {
            review.moves().iter().find(|played| played.ply() == game.board().ply())
        }) else {
            return (scene, game.board().status(), None);
        };
        let start =
            format!("Move {}: {} plays {}", played.ply(), played.board.to_move(), played.column);
        match (played.grade(), &played.judgement, played.reason()) {
            (Some(grade), _, Some(reason)) => {
                let remark = format!(
                    "Column {} was better. This move {reason}.",
                    listed(best(played), " or ")
                );
                (
                    suggest(scene, played),
                    format!(
                        "{start}, {} {grade}",
                        if grade == Grade::Inaccuracy { "an" } else { "a" }
                    ),
                    Some(remark),
                )
            }
            (_, Some(judgement), _) => (
                scene,
                format!("{start}, a best move"),
                Some(format!("It {}.", judgement.score.describe_move(&played.board))),
            ),
            _ => (
                scene,
                start,
                Some("Its grade is unknown: the position could not be solved in time.".to_owned()),
            ),
        }
    }

    pub(crate) fn panel(&mut self, ui: &mut Ui, play: &mut Play) {
        if let Some(retry) = &mut self.retry {
            if !retry.panel(ui) {
                self.retry = None;
            }
            return;
        }
        let review = match self.worker.answer(&self.boards) {
            Some(Ok(review)) if review.moves().is_empty() => {
                return drop(ui.label("There are no moves to review yet."));
            }
            Some(Ok(review)) => review,
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None if !self.is_busy() => return drop(ui.label("There is no review.")),
            None => return drop(ui.label("Solving every position of the game...")),
        };
        let shown = play.session().board().ply();
        if let Some(ply) = graph::show(ui, review, shown) {
            play.go_to(ply);
        }
        let accuracy = |side| {
            review
                .accuracy(side)
                .map_or(format!("{side} unknown"), |percent| format!("{side} {percent:.0}%"))
        };
        ui.strong(format!("Accuracy: {}, {}", accuracy(Side::X), accuracy(Side::O)));
        ui.label(review.summary());
        let mut mistakes: Vec<_> = review
            .moves()
            .iter()
            .filter(|played| played.grade().is_some_and(Grade::is_error))
            .cloned()
            .collect();
        // People want their own mistakes, if they made any.
        let is_own = |played: &Move| *play.session().seat(played.board.to_move()) == Seat::Human;
        if mistakes.iter().any(is_own) {
            mistakes.retain(is_own);
        }
        ui.horizontal_wrapped(|ui| {
            let deciding = review.deciding_move();
            if let (true, Some(played)) =
                (ui.add_enabled(deciding.is_some(), Button::new("Show it")).clicked(), deciding)
            {
                play.go_to(played.ply());
            }
            if ui
                .add_enabled(!mistakes.is_empty(), Button::new("Try again"))
                .on_hover_text("Look for the right move at each mistake")
                .clicked()
            {
                self.retry = Some(Retry { mistakes, at: 0, guess: None, revealed: false });
            }
        });
        ui.separator();
        moves::show(ui, play, Some(review));
        let line = review
            .moves()
            .iter()
            .find(|played| played.ply() == shown)
            .and_then(|played| played.judgement.as_ref());
        if let Some(judgement) = line.filter(|judgement| !judgement.line.is_empty()) {
            ui.weak(format!(
                "Best play that proves move {shown}'s grade: {}",
                listed(&judgement.line, " ")
            ));
        }
    }
}

impl Retry {
    fn view(&self, analysis: Option<&Analysis>) -> (Scene, String, Option<String>) {
        let played = &self.mistakes[self.at];
        let (board, scene) =
            (&played.board, Scene { playable: !self.revealed, ..Scene::of(played.board) });
        let task = format!("Find a better move for {}", board.to_move());
        let wanted = played.judgement.as_ref().map(|judgement| judgement.best_score.verdict());
        let tried = self.guess.and_then(|column| Some((column, analysis?.get(column)?)));
        match tried {
            _ if self.revealed => (
                suggest(scene, played),
                format!("Column {} was best", listed(best(played), " or ")),
                None,
            ),
            // Any move that keeps the outcome mends the mistake.
            Some((column, bounds))
                if best(played).contains(&column) || bounds.verdict() == wanted =>
            {
                let scene = Scene {
                    last: board.landing(column).ok(),
                    ..Scene::of(board.after(column).unwrap_or(*board))
                };
                (
                    scene,
                    "Right!".to_owned(),
                    Some(format!("Column {column} {}.", bounds.describe_move(board))),
                )
            }
            Some((column, bounds)) => (
                scene,
                task,
                Some(format!("Column {column} {}. Try another.", bounds.describe_move(board))),
            ),
            None => {
                (scene, task, Some(format!("In the game, column {} was played.", played.column)))
            }
        }
    }

    /// Returns whether to go on.
    fn panel(&mut self, ui: &mut Ui) -> bool {
        ui.strong(format!(
            "Mistake {} of {}, at move {}",
            self.at + 1,
            self.mistakes.len(),
            self.mistakes[self.at].ply()
        ));
        self.revealed |= ui.add_enabled(!self.revealed, Button::new("Show the answer")).clicked();
        if ui.add_enabled(self.at + 1 < self.mistakes.len(), Button::new("Next mistake")).clicked()
        {
            (self.at, self.guess, self.revealed) = (self.at + 1, None, false);
        }
        !ui.button("Back to the review").clicked()
    }
}
