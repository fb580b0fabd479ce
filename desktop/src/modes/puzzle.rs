//! Puzzles, the opening drill, and second tries at mistakes. The game waits while they are on show.

use connect4_core::{Column, Game};
use connect4_solver::puzzle::WIN_IN;
use connect4_solver::session::progress::{self, Progress};
use connect4_solver::training::{Exercise, Practice, Task};
use eframe::egui::{Button, Context, Slider, Ui};

use crate::board::Scene;
use crate::brain::{Answer, Question};
use crate::platform::{Lane, Thinkers};
use crate::view::View;
use crate::words::coloured;
use crate::worker::Worker;

pub(crate) struct Puzzling {
    worker: Worker,
    task: Option<Task>,
    practice: Option<Practice>,
    /// Why the last task came to nothing.
    refusal: Option<String>,
    /// A review's mistakes, and the place of the one on show.
    retries: Option<(Vec<Exercise>, usize)>,
}

/// Where the player asked to go.
pub(crate) enum Exit {
    Review,
    /// To a study of this game.
    Study(Box<Game>),
}

impl Puzzling {
    pub(crate) fn new(thinkers: &Thinkers) -> Self {
        Self {
            worker: Worker::new(thinkers.thinker(Lane::Quick)),
            task: None,
            practice: None,
            refusal: None,
            retries: None,
        }
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.practice.as_ref().map(Practice::game)
    }

    pub(crate) fn take_failure(&mut self) -> bool {
        let has_failed = self.worker.take_failure();
        if has_failed {
            self.task = None;
            self.refusal = Some("the thinking failed".to_owned());
        }
        has_failed
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(crate) fn awaits_move(&self) -> bool {
        self.task.is_none() && self.practice.as_ref().is_some_and(Practice::awaits_move)
    }

    /// Whether verdicts would give nothing away any more.
    pub(crate) fn is_settled(&self) -> bool {
        self.practice
            .as_ref()
            .is_some_and(|practice| practice.is_solved() || !practice.awaits_move())
    }

    pub(crate) fn play(&mut self, column: Column) {
        self.task = self.practice.clone().map(|practice| Task::Play(Box::new(practice), column));
    }

    pub(crate) fn hint(&mut self) {
        self.task = self.practice.clone().map(|practice| Task::Hint(Box::new(practice)));
    }

    pub(crate) fn retry(&mut self, mistakes: Vec<Exercise>, at: usize) {
        self.task = mistakes.get(at).map(|mistake| Task::Begin(Box::new(mistake.clone())));
        self.retries = Some((mistakes, at));
    }

    /// An error says why a result could not be stored.
    pub(crate) fn think(
        &mut self,
        context: &Context,
        progress: &mut Progress,
        on_show: bool,
        length: usize,
    ) -> std::io::Result<()> {
        if on_show && self.practice.is_none() && self.refusal.is_none() {
            self.task.get_or_insert(Task::Puzzle(length));
        }
        let question = self.task.clone().filter(|_| on_show).map(Question::Train);
        self.worker.want(context, question.clone());
        let mut stored = Ok(());
        match question.and_then(|question| self.worker.answer(&question)) {
            Some(Answer::Practice(practice)) => {
                let is_step = matches!(self.task, Some(Task::Play(..) | Task::Hint(_)));
                stored =
                    progress.note_practice(self.practice.as_ref().filter(|_| is_step), practice);
                self.practice = Some(*practice.clone());
                self.refusal = None;
            }
            Some(Answer::Refused(cause)) => self.refusal = Some(cause.clone()),
            _ => return stored,
        }
        self.task = None;
        // The same task may come again, for another puzzle.
        self.worker.cancel();
        stored
    }

    pub(crate) fn view(&self) -> View {
        let refusal = self.refusal.as_ref().map(|cause| format!("That did not work: {cause}."));
        let Some(practice) = &self.practice else {
            let headline = if refusal.is_some() { "No puzzle" } else { "Finding a puzzle" };
            return View {
                remark: refusal,
                ..View::new(Scene::of_game(&Game::default()), headline)
            };
        };
        let mut scene = Scene { playable: self.awaits_move(), ..Scene::of_game(practice.game()) };
        scene
            .suggested
            .extend(practice.hinted_move().and_then(|column| scene.board.landing(column).ok()));
        scene.threats.extend(practice.hinted_cells().iter().map(|&cell| (cell, None)));
        let remark = refusal.or_else(|| practice.remark().map(coloured));
        View { remark, why: practice.why().cloned(), ..View::new(scene, coloured(practice.task())) }
    }

    pub(crate) fn panel(
        &mut self,
        ui: &mut Ui,
        progress: &Progress,
        length: &mut usize,
    ) -> Option<Exit> {
        if let Some((mistakes, at)) = self.retries.clone() {
            ui.strong(format!(
                "Mistake {} of {}, at move {}",
                at + 1,
                mistakes.len(),
                mistakes[at].game.board().ply() + 1
            ));
            if ui.add_enabled(at + 1 < mistakes.len(), Button::new("Next mistake")).clicked() {
                self.retry(mistakes, at + 1);
            }
            return self
                .retries
                .take_if(|_| ui.button("Back to the review").clicked())
                .map(|_| Exit::Review);
        }
        let summary = progress.summary();
        let rating = summary.puzzle_rating.value();
        let due = summary.due(progress::now());
        ui.strong(progress.streak().to_string());
        ui.label(format!("Puzzle rating: {rating}"));
        let recall = due.first().map(|&exercise| Task::Begin(Box::new(exercise.clone())));
        ui.horizontal_wrapped(|ui| {
            for (label, task) in [
                ("Rated puzzle".to_owned(), Some(Task::Rated(rating))),
                ("Defence".to_owned(), Some(Task::Defence)),
                ("Opening drill".to_owned(), Some(Task::Drill)),
                (format!("Old mistakes ({} due)", due.len()), recall),
            ] {
                if ui.add_enabled(task.is_some(), Button::new(label)).clicked() {
                    self.task = task;
                }
            }
        });
        ui.separator();
        ui.spacing_mut().slider_width = (ui.available_width() - 150.0).max(40.0);
        ui.add(Slider::new(length, WIN_IN).text("moves to win"));
        if ui.button("Next puzzle").clicked() {
            self.task = Some(Task::Puzzle(*length));
        }
        ui.separator();
        ui.weak("Hints give the theme, then the cells, then the move. A hint or a wrong move ends your streak.");
        let wants_study =
            ui.add_enabled(self.is_settled(), Button::new("Study it on the main board")).clicked();
        self.game().filter(|_| wants_study).map(|game| Exit::Study(Box::new(game.clone())))
    }
}
