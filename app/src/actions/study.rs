//! Changing modes, asking the coach, and exercises.

use std::time::Duration;

use connect4_coach::puzzle::WIN_IN;
use connect4_coach::training::Task;
use connect4_coach::why::Why;
use connect4_core::format::Format;

use super::learn::hint_for;
use crate::command::{Mode, Request, Training};
use crate::exercises::ExerciseRun;
use crate::learning::Page;
use crate::message::{Effect, Refusal};
use crate::state::{Advice, App};
use crate::store::Unrated;
use crate::thinking::{Answer, JobKind, Question};

const THINKING: Duration = Duration::from_secs(5);
/// What each request to think longer multiplies the nodes by.
const LONGER: u32 = 4;
const COUNTING: Duration = Duration::from_secs(3);

impl App {
    /// Goes to a mode by its tab.
    pub(super) fn switch_to(&mut self, mode: Mode) {
        if mode == Mode::Learn && self.is_in(Mode::Learn) {
            self.turn_to(Page::Today);
        }
        self.advice.awaits_first_mistake = mode == Mode::Review && self.mode != Mode::Review;
        let is_return = mode != self.mode && self.editor.left_from == Some(mode);
        let left_from = (self.editor.is_open() && mode != self.mode).then_some(self.mode);
        self.show(mode);
        self.editor.left_from = left_from.or(self.editor.left_from);
        if is_return {
            self.editor.begin(&self.board_on_show());
        }
    }

    pub(crate) fn show(&mut self, mode: Mode) {
        if self.mode == Mode::Review && mode != Mode::Review {
            self.current.look().back_to_game();
        }
        self.mode = mode;
        self.editor.put_aside();
        self.exercises.retry = None;
        self.advice.request = None;
        if matches!(mode, Mode::Learn | Mode::Puzzles | Mode::Progress) {
            self.summary();
        }
        if mode == Mode::Puzzles && self.exercises.puzzle.practice.is_none() {
            self.exercises.puzzle.task.get_or_insert(Task::Puzzle(self.settings.puzzle_length));
        }
    }

    pub(super) fn back(&mut self) {
        if self.editor.close() || self.exercises.retry.take().is_some() {
            return;
        }
        if self.mode == Mode::Puzzles {
            self.exercises.puzzle = ExerciseRun::default();
            self.show(Mode::Play);
        } else if self.mode == Mode::Learn {
            self.turn_to(Page::Today);
            self.show(Mode::Play);
        } else {
            self.current.look().back_to_game();
            self.advice.left_at.take().into_iter().for_each(|ply| self.current.look().browse(ply));
        }
    }

    /// Asking again for a hint or a reason that is on show puts it away.
    pub(super) fn ask(&mut self, request: Request) {
        if let (Request::Hint, Some(practice)) = (request, self.practice().cloned()) {
            self.exercises.of_mut(self.mode).task = Some(hint_for(practice));
            return;
        }
        let board = self.board_on_show();
        let thinking = |time: Option<Duration>| time.unwrap_or(THINKING);
        if let Request::Analyze(Some(time)) | Request::Review(Some(time)) = request {
            let times = time.div_duration_f64(THINKING) as u32;
            self.advice.patience = Some((board, times.clamp(1, Advice::MOST_PATIENCE)));
        }
        let nodes = self.advice.nodes();
        let question = match request {
            Request::Hint => Question::Hint(board, nodes),
            Request::Why(column) => Question::Why(board, column),
            Request::Solve(time) => Question::Solve(board, thinking(time)),
            Request::Analyze(time) => Question::Analyze(board, vec![thinking(time)], nodes),
            Request::Count(time) => Question::Count(board, time.unwrap_or(COUNTING)),
            Request::Review(time) => Question::review(self.game(), &[thinking(time)], nodes),
        };
        let help = match request {
            Request::Hint | Request::Why(_) => Some(Unrated::Hint),
            Request::Solve(_) | Request::Analyze(_) | Request::Review(_) => Some(Unrated::Analysis),
            Request::Count(_) => None,
        };
        if let Some(help) = help.filter(|_| self.is_on_game()) {
            self.current.note_help(help);
        }
        let asked = Some((board, question));
        self.advice.request = if self.advice.request == asked { None } else { asked };
    }

    /// Whether a hint, an analysis or a review on show rests on an estimate.
    pub(crate) fn has_estimates(&self) -> bool {
        let is_estimated = |kind| match self.jobs.answer(kind) {
            Some(Answer::Hint(hint)) => hint.chance.is_some(),
            Some(Answer::Verdicts(verdicts)) => verdicts.estimate.is_some(),
            _ => false,
        };
        let mut reviewed = self.advice.review.iter().flat_map(|review| review.moves());
        reviewed.any(|played| played.estimated.is_some())
            || [JobKind::Advice, JobKind::Analysis].into_iter().any(is_estimated)
    }

    pub(super) fn think_longer(&mut self) {
        let times = (LONGER * self.advice.patience()).min(Advice::MOST_PATIENCE);
        self.advice.patience = Some((self.board_on_show(), times));
        let more_nodes = self.advice.nodes();
        if let Some((_, Question::Hint(_, nodes))) = &mut self.advice.request {
            *nodes = more_nodes;
        }
    }

    /// Puts the answer to the last request away, so that the same can be asked anew.
    pub fn forget_advice(&mut self) {
        self.advice.request = None;
        self.settle();
    }

    /// The reason on show: one that was asked for, or else that of the move or the slip on show.
    pub(crate) fn reason(&self) -> Option<&Why> {
        match (self.jobs.answer(JobKind::Advice), self.practice()) {
            (Some(Answer::Why(why)), _) => Some(why),
            (Some(_), _) => None,
            (None, Some(practice)) => practice.why(),
            (None, None) => {
                self.flaw_on_show().filter(|_| self.hidden_mistake().is_none())?.why.as_ref()
            }
        }
    }

    pub(super) fn train(&mut self, training: Training) {
        let task = match (training, self.exercises.last_training) {
            (Training::Another, Some(last)) => return self.train(last),
            (Training::Another, None) => Task::Puzzle(self.settings.puzzle_length),
            (Training::WinIn(length), _) => Task::Puzzle(length),
            (Training::Rated, _) => Task::Rated(self.summary().puzzle_rating.value()),
            (Training::Defence, _) => Task::Defence,
            (Training::Drill, _) => Task::Drill,
        };
        if let Task::Puzzle(length) = task
            && WIN_IN.contains(&length)
        {
            self.settings.puzzle_length = length;
        }
        self.exercises.puzzle.task = Some(task);
        self.show(Mode::Puzzles);
    }

    pub(super) fn copy(&mut self) -> Result<(), Refusal> {
        let game = if self.editor.is_open() { self.editor.game()? } else { self.game().clone() };
        // An empty move string would leave nothing on the clipboard.
        let format = if game.board().ply() == 0 { Format::Grid } else { Format::Moves };
        self.effects.push(Effect::Copy(format.write(&game).trim_end().to_owned()));
        Ok(())
    }
}
