//! Puzzles. The game waits while they are on show.

use connect4_core::text::count;
use connect4_core::{Column, Game, Size};
use connect4_solver::puzzle::{Attempt, PuzzleError, Puzzles, Reply, Streak, WIN_IN};
use connect4_solver::{Limits, Solver};
use eframe::egui::{Context, Slider, Ui};

use crate::app;
use crate::board::Scene;
use crate::worker::Worker;

#[derive(Clone, Copy, PartialEq)]
enum Task {
    New(usize),
    Play(Column),
    Reveal,
}

/// What came of the last task.
#[derive(Clone)]
enum Feedback {
    None,
    Reply(Column, Reply),
    Revealed(Column),
}

type Done = Result<(Attempt, Feedback), PuzzleError>;

pub(crate) struct Puzzling {
    worker: Worker<(Puzzles, Solver), Task, Done>,
    task: Option<Task>,
    state: Option<Done>,
    streak: Streak,
}

fn carry_out(
    (puzzles, solver): &mut (Puzzles, Solver),
    task: Task,
    attempt: Option<Attempt>,
    limits: &Limits,
) -> Option<Done> {
    Some(match task {
        Task::New(win_in) => puzzles
            .next(Size::STANDARD, win_in, solver, limits)
            .map(|puzzle| (Attempt::new(puzzle), Feedback::None)),
        Task::Play(column) => {
            let mut attempt = attempt?;
            attempt
                .play(column, solver, limits)
                .map(|reply| (attempt, Feedback::Reply(column, reply)))
        }
        Task::Reveal => {
            let mut attempt = attempt?;
            attempt.reveal(solver, limits).map(|column| (attempt, Feedback::Revealed(column)))
        }
    })
}

impl Puzzling {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            worker: Worker::new((Puzzles::new(seed), app::solver())),
            task: None,
            state: None,
            streak: Streak::default(),
        }
    }

    fn attempt(&self) -> Option<&Attempt> {
        self.state.as_ref()?.as_ref().ok().map(|(attempt, _)| attempt)
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.attempt().map(Attempt::game)
    }

    pub(crate) fn take_failure(&mut self) -> bool {
        let has_failed = self.worker.take_failure();
        // With no puzzle yet, dropping the task would only start it again.
        self.task.take_if(|_| has_failed && self.state.is_some());
        has_failed
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(crate) fn awaits_move(&self) -> bool {
        self.task.is_none() && self.game().is_some_and(|game| !game.board().is_over())
    }

    pub(crate) fn play(&mut self, column: Column) {
        self.task = Some(Task::Play(column));
    }

    pub(crate) fn reveal(&mut self) {
        self.task = Some(Task::Reveal);
    }

    pub(crate) fn think(&mut self, context: &Context, on_show: bool, length: usize) {
        if on_show && self.state.is_none() {
            self.task.get_or_insert(Task::New(length));
        }
        let attempt = self.task.and_then(|_| self.attempt().cloned());
        self.worker.want(
            context,
            self.task.filter(|_| on_show),
            move |tools, task, limits, answer| {
                carry_out(tools, task, attempt, limits).map(answer);
            },
        );
        if let Some(done) = self.task.and_then(|task| self.worker.answer(&task)).cloned() {
            if let Ok((attempt, _)) = &done {
                self.streak.record(attempt);
            }
            (self.state, self.task) = (Some(done), None);
            // The same task may come again, for another board.
            self.worker.cancel();
        }
    }

    pub(crate) fn view(&self) -> (Scene, String, Option<String>) {
        let (attempt, feedback) = match &self.state {
            Some(Ok(state)) => state,
            Some(Err(error)) => {
                return (
                    Scene::of_game(&Game::default()),
                    "No puzzle".to_owned(),
                    Some(error.to_string()),
                );
            }
            None => return (Scene::of_game(&Game::default()), "Finding a puzzle".to_owned(), None),
        };
        let (board, mut scene) = (
            attempt.game().board(),
            Scene { playable: self.awaits_move(), ..Scene::of_game(attempt.game()) },
        );
        let remark = match feedback {
            Feedback::None => "Only one column wins.".to_owned(),
            Feedback::Reply(_, Reply::Solved) => return (scene, "Solved!".to_owned(), None),
            Feedback::Reply(_, Reply::Defended(defence)) => {
                format!("Right. {} answers in column {defence}.", board.to_move().opponent())
            }
            Feedback::Reply(column, Reply::Refuted { score, line }) => {
                scene.line.clone_from(line);
                let slow = if score.value() > 0 { ", which is too slow" } else { "" };
                format!(
                    "No: column {column} {}{slow}. The numbered discs show why. Try another.",
                    score.describe_move(board)
                )
            }
            Feedback::Revealed(column) => {
                scene.suggested.extend(board.landing(*column));
                format!("Hint: play column {column}.")
            }
        };
        (
            scene,
            format!(
                "{} to play and win in {}",
                board.to_move(),
                count(attempt.moves_left(), "move")
            ),
            Some(remark),
        )
    }

    pub(crate) fn panel(&mut self, ui: &mut Ui, length: &mut usize) {
        ui.strong(self.streak.to_string());
        ui.spacing_mut().slider_width = (ui.available_width() - 150.0).max(40.0);
        ui.add(Slider::new(length, WIN_IN).text("moves to win"));
        if ui.button("Next puzzle").clicked() {
            self.task = Some(Task::New(*length));
        }
        ui.weak("The other side always finds the best defence. A wrong move or a hint ends your streak.");
    }
}
