//! Deciding what must be thought about, and taking in what is found.

use std::time::Duration;

use connect4_coach::training::{Practice, Task};
use connect4_solver::{Estimate, Strategy};

use crate::command::{Mode, Training};
use crate::message::{Effect, Message};
use crate::progress::now;
use crate::session::{Forfeit, Seat};
use crate::state::App;
use crate::store::Unrated;
use crate::thinking::{Answer, Download, JobId, JobKind, Question, Report};

/// The time for each pass. Each shows what it has proved.
const ANALYSIS_PASSES: [Duration; 4] = [
    Duration::from_millis(400),
    Duration::from_secs(1),
    Duration::from_secs(4),
    Duration::from_secs(15),
];
const REVIEW_PASSES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(15)];
/// The time of a review that was asked to think longer, for each time the usual nodes.
const LONGER_REVIEW: Duration = Duration::from_secs(8);
const FINDING_MISTAKES: Duration = Duration::from_secs(1);

impl App {
    /// Brings everything that follows from the state up to date with it.
    pub(crate) fn settle(&mut self) {
        if self.mode != Mode::Review {
            self.advice.review = None;
            self.advice.revealed.clear();
            self.advice.left_at = None;
        }
        self.press_clock();
        let board = self.board_on_show();
        self.advice.request.take_if(|(asked_of, _)| *asked_of != board);
        self.advice
            .patience
            .take_if(|(asked_of, _)| *asked_of != board && self.mode != Mode::Review);
        let is_studied = self.is_in(Mode::Review)
            || self.is_on_game() && self.has_help_on()
            || self.is_learning_on(self.current.game().board());
        // A look at an empty board gives nothing away.
        if is_studied && self.current.game().board().ply() > 0 {
            self.current.note_help(Unrated::Analysis);
        }
        let has_adaptive = self.session().seats.contains(&Seat::Computer(Strategy::Adaptive));
        if has_adaptive && self.session().due().is_some() && !self.jobs.is_busy(JobKind::Move) {
            self.summary();
        }
        for kind in JobKind::ALL {
            self.jobs.want(kind, self.question_for(kind), &mut self.effects);
        }
        if !std::mem::replace(&mut self.storage.is_awaited, true) {
            self.effects.push(Effect::Store);
        }
    }

    fn question_for(&self, kind: JobKind) -> Option<Question> {
        let session = self.session();
        let own = *session.board();
        match kind {
            JobKind::Move if !self.is_computer_due() => None,
            JobKind::Move => match session.due()? {
                Seat::Computer(strategy) => {
                    Some(Question::Move(own, self.progress().resolve(*strategy)))
                }
                Seat::Program(command) => Some(Question::ProgramMove(own, command.clone())),
                Seat::Human => None,
            },
            JobKind::Advice => self.advice.request.clone().map(|(_, question)| question),
            JobKind::Analysis => {
                let board = self.board_on_show();
                (self.shows_analysis() && !board.is_over()).then(|| {
                    Question::Analyze(board, ANALYSIS_PASSES.to_vec(), self.advice.nodes())
                })
            }
            JobKind::Review if self.mode == Mode::Review => {
                // The review on show stays until a deeper one is whole, so that needs no quick pass.
                let passes = match self.advice.patience() {
                    1 => &REVIEW_PASSES[..],
                    times => &[LONGER_REVIEW * times],
                };
                Some(Question::review(&session.whole_line(), passes, self.advice.nodes()))
            }
            // For the advice after a game. A terminal waits for it, so it gets only the first pass.
            JobKind::Review if !self.is_game_over_on_show() || !session.has_human() => None,
            JobKind::Review => session.forfeit().is_none_or(Forfeit::is_resignation).then(|| {
                Question::review(&session.whole_line(), &REVIEW_PASSES[..1], Estimate::USUAL_NODES)
            }),
            JobKind::Training => self.exercise_run()?.task.clone().map(Question::Train),
            JobKind::Mistakes => {
                let past = self.progress().unreviewed()?;
                // Only a proved mistake is kept, so this needs no estimates.
                Some(Question::review(&past.saved.game, &[FINDING_MISTAKES], 0))
            }
        }
    }

    pub(super) fn take_report(&mut self, job: JobId, report: Report) -> Option<Message> {
        let running = self.jobs.find(job)?;
        let kind = running.job.kind;
        let download = running.job.question.download();
        let answer = match report {
            Report::Answer(answer) => answer,
            Report::Fetching => return download.map(Message::Fetching),
            Report::NotFetched => return self.go_without_download(kind, download?),
            Report::Done | Report::Failed => {
                running.is_done = true;
                let was_answered = running.latest.is_some();
                if matches!(report, Report::Failed) {
                    self.tell(Message::ThinkingFailed);
                }
                return if was_answered { None } else { self.go_without(kind, None) };
            }
        };
        running.latest = Some(answer.clone());
        match (kind, answer) {
            (JobKind::Advice, answer) => Some(Message::Advice(self.board_on_show().into(), answer)),
            (_, Answer::Refused(cause)) => self.go_without(kind, Some(cause)),
            (JobKind::Move, Answer::Move { column, is_proved }) => {
                let side = self.session().board().to_move();
                let seat = self.session().seat(side).clone();
                let landing = self.session().board().landing(column).ok();
                let Some(cell) = landing.filter(|_| self.play(column).is_ok()) else {
                    let cause = format!("column {column} cannot be played");
                    return self.go_without(kind, Some(cause));
                };
                let is_a_guess = seat == Seat::Computer(Strategy::Perfect) && !is_proved;
                self.computers.unproved = is_a_guess.then_some(*self.session().board());
                Some(Message::Played { side, seat, cell, is_proved })
            }
            (JobKind::Review, Answer::Review(review)) if self.mode != Mode::Review => {
                Some(Message::Reviewed(review))
            }
            (JobKind::Review, Answer::Review(review)) => {
                self.advice.review = Some(review);
                if self.advice.awaits_first_mistake && self.has_mistakes() {
                    self.advice.awaits_first_mistake = false;
                    self.go_to_first_mistake();
                }
                None
            }
            (JobKind::Mistakes, Answer::Review(review)) => {
                let past = self.progress().unreviewed()?.clone();
                let stored = self.storage.progress.note_review(&past, &review);
                self.tell_if_unstored(stored);
                // The next game may have the same moves.
                self.jobs.want(kind, None, &mut self.effects);
                None
            }
            (JobKind::Training, Answer::Practice(practice)) => self.take_practice(practice),
            _ => None,
        }
    }

    /// Shows `practice`, which is what the present task has led to.
    fn take_practice(&mut self, practice: Box<Practice>) -> Option<Message> {
        let run = self.exercises.of_mut(self.mode);
        let task = run.task.take()?;
        let before = run.practice.replace(*practice.clone());
        run.refusal = None;
        self.exercises.last_training = match task {
            Task::Puzzle(length) => Some(Training::WinIn(length)),
            Task::Rated(_) => Some(Training::Rated),
            Task::Defence => Some(Training::Defence),
            _ => self.exercises.last_training,
        };
        let is_hint = matches!(task, Task::Hint(_) | Task::HintToward(..));
        let Some(before) = before.filter(|_| is_hint || matches!(task, Task::Play(..))) else {
            if let Some(retry) = &mut self.exercises.retry {
                retry.run.task =
                    retry.first_move.take().map(|column| Task::Play(practice.clone(), column));
            }
            return Some(Message::PracticeBegun(practice));
        };
        if !self.is_idle_retry(&practice) {
            let stored = self.storage.progress.note_practice(&before, &practice);
            self.tell_if_unstored(stored);
        }
        if is_hint {
            return Some(Message::PracticeHint(practice));
        }
        let has_moved = before.game().board() != practice.game().board();
        Some(Message::PracticeStep { practice, has_moved })
    }

    /// Whether `practice` gets right a mistake whose answer the review has just shown, and that is not due.
    fn is_idle_retry(&self, practice: &Practice) -> bool {
        self.exercises.retry.is_some()
            && practice.result() == Some(true)
            && !self.progress().due(now()).contains(&practice.exercise())
    }

    /// A level would be weaker without the book, so it does not move. Other thinking goes on.
    fn go_without_download(&mut self, kind: JobKind, download: Download) -> Option<Message> {
        if (kind, download) == (JobKind::Move, Download::Book) {
            return self.go_without(kind, Some("a download failed".to_owned()));
        }
        // An offline game would otherwise say so at every move.
        let is_news = !self.jobs.failed_downloads.contains(&download);
        self.jobs.failed_downloads.extend(is_news.then_some(download));
        is_news.then_some(Message::NotFetched(download))
    }

    /// Carries on though `kind` has no answer, for `cause` or because it was stopped.
    fn go_without(&mut self, kind: JobKind, cause: Option<String>) -> Option<Message> {
        match kind {
            JobKind::Move => {
                self.computers.is_stalled = true;
                Some(Message::NoMove(self.session().to_act()?.clone(), cause))
            }
            JobKind::Training => {
                let cause = cause.unwrap_or_else(|| "the thinking stopped".to_owned());
                let run = self.exercises.of_mut(self.mode);
                run.task = None;
                run.refusal = Some(cause.clone());
                Some(Message::NoPractice(cause))
            }
            _ => None,
        }
    }
}
