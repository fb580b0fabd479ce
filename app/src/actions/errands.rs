//! Deciding what must be thought about, and taking in what is found.

use std::time::Duration;

use connect4_solver::Strategy;
use connect4_solver::session::Seat;
use connect4_solver::session::progress::now;
use connect4_solver::training::{Practice, Task};

use crate::command::{Mode, Training};
use crate::effect::Effect;
use crate::message::Message;
use crate::standing::Unrated;
use crate::state::App;
use crate::thinking::{Answer, Errand, JobId, Question, Report};

/// The time for each pass. Each shows what it has proved.
const ANALYSIS_PASSES: [Duration; 4] = [
    Duration::from_millis(400),
    Duration::from_secs(1),
    Duration::from_secs(4),
    Duration::from_secs(15),
];
const REVIEW_PASSES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(15)];
const FINDING_MISTAKES: Duration = Duration::from_secs(1);

impl App {
    /// Brings everything that follows from the state up to date with it.
    pub(crate) fn settle(&mut self) {
        if self.mode != Mode::Review {
            self.review = None;
        }
        let board = self.board_on_show();
        self.request.take_if(|(asked_of, _)| *asked_of != board);
        let is_studied = self.is_in(Mode::Review)
            || self.is_on_game() && self.has_help_on()
            || self.is_learning_on(self.table.game().board());
        // A look at an empty board gives nothing away.
        if is_studied && self.table.game().board().ply() > 0 {
            self.table.note_help(Unrated::Analysis);
        }
        if self.has_adaptive_seat()
            && self.session().due().is_some()
            && !self.jobs.is_busy(Errand::Move)
        {
            self.summary();
        }
        for errand in Errand::ALL {
            self.want(errand, self.question_for(errand));
        }
        if !std::mem::replace(&mut self.is_unstored, true) {
            self.effects.push(Effect::Store);
        }
    }

    fn want(&mut self, errand: Errand, question: Option<Question>) {
        let (cancelled, started) = self.jobs.want(errand, question);
        if let Some(id) = cancelled {
            let untaken = self
                .effects
                .iter()
                .position(|effect| matches!(effect, Effect::Think(job) if job.id == id));
            match untaken {
                Some(at) => _ = self.effects.remove(at),
                None => self.effects.push(Effect::Cancel(id)),
            }
        }
        self.effects.extend(started.map(Effect::Think));
    }

    fn question_for(&self, errand: Errand) -> Option<Question> {
        let session = self.session();
        match errand {
            Errand::Move if !self.is_computer_due() => None,
            Errand::Move => match session.due()? {
                Seat::Computer(strategy) => {
                    Some(Question::Move(*session.board(), self.progress.resolve(*strategy)))
                }
                Seat::Program(command) => {
                    Some(Question::ProgramMove(*session.board(), command.clone()))
                }
                Seat::Human => None,
            },
            Errand::Advice => self.request.clone().map(|(_, question)| question),
            Errand::Analysis => {
                let board = self.board_on_show();
                (self.shows_analysis() && !board.is_over())
                    .then(|| Question::Analyze(board, ANALYSIS_PASSES.to_vec()))
            }
            Errand::Review if self.mode == Mode::Review => {
                Some(Question::review(&session.whole_line(), &REVIEW_PASSES))
            }
            // For the advice after a game. A terminal waits for it, so it gets only the first pass.
            Errand::Review => (self.is_game_over_on_show() && session.has_human())
                .then(|| Question::review(&session.whole_line(), &REVIEW_PASSES[..1])),
            Errand::Training => self.exercising()?.task.clone().map(Question::Train),
            Errand::Mistakes => Some(Question::review(
                self.progress.summary().unreviewed()?.saved.game(),
                &[FINDING_MISTAKES],
            )),
        }
    }

    pub(super) fn take_report(&mut self, job: JobId, report: Report) -> Option<Message> {
        let (errand, running) = self.jobs.find(job)?;
        let answer = match report {
            Report::Answer(answer) => answer,
            Report::Done | Report::Failed => {
                running.is_done = true;
                let was_answered = running.latest.is_some();
                if matches!(report, Report::Failed) {
                    self.tell(Message::ThinkingFailed);
                }
                return if was_answered { None } else { self.go_without(errand, None) };
            }
        };
        running.latest = Some(answer.clone());
        match (errand, answer) {
            (Errand::Advice, answer) => {
                Some(Message::Advice(Box::new(self.board_on_show()), answer))
            }
            (_, Answer::Refused(cause)) => self.go_without(errand, Some(cause)),
            (Errand::Move, Answer::Move { column, is_proved }) => {
                let side = self.session().board().to_move();
                let seat = self.session().seat(side).clone();
                if self.play(column).is_err() {
                    return self
                        .go_without(errand, Some(format!("column {column} cannot be played")));
                }
                self.proved = (seat == Seat::Computer(Strategy::Perfect))
                    .then_some((*self.session().board(), is_proved));
                Some(Message::Played { side, seat, column, is_proved })
            }
            (Errand::Review, Answer::Review(review)) if self.mode != Mode::Review => {
                Some(Message::Reviewed(review))
            }
            (Errand::Review, Answer::Review(review)) => {
                self.review = Some(review);
                None
            }
            (Errand::Mistakes, Answer::Review(review)) => {
                let past = self.progress.summary().unreviewed()?.clone();
                let stored = self.progress.note_review(&past, &review);
                self.mention(stored);
                // The next game may have the same moves.
                self.want(errand, None);
                None
            }
            (Errand::Training, Answer::Practice(practice)) => {
                let exercising = self.exercising_mut();
                let task = exercising.task.take()?;
                let before = exercising.practice.replace(*practice.clone());
                exercising.refusal = None;
                self.last_training = match task {
                    Task::Puzzle(length) => Some(Training::WinIn(length)),
                    Task::Rated(_) => Some(Training::Rated),
                    Task::Defence => Some(Training::Defence),
                    _ => self.last_training,
                };
                let is_hint = matches!(task, Task::Hint(_) | Task::HintToward(..));
                let Some(before) = before.filter(|_| is_hint || matches!(task, Task::Play(..)))
                else {
                    return Some(Message::PracticeBegun(practice));
                };
                if !self.is_idle_retry(&practice) {
                    let stored = self.progress.note_practice(Some(&before), &practice);
                    self.mention(stored);
                }
                if is_hint {
                    return Some(Message::PracticeHint(practice));
                }
                Some(Message::PracticeStep {
                    has_moved: before.game().board() != practice.game().board(),
                    practice,
                })
            }
            _ => None,
        }
    }

    /// Whether `practice` gets right a mistake whose answer the review has just shown, and that is not due.
    fn is_idle_retry(&self, practice: &Practice) -> bool {
        self.retry.is_some()
            && practice.result() == Some(true)
            && !self.progress.summary().due(now()).contains(&practice.exercise())
    }

    /// Carries on though `errand` has no answer, for `cause` or because it was stopped.
    fn go_without(&mut self, errand: Errand, cause: Option<String>) -> Option<Message> {
        match errand {
            Errand::Move => {
                self.is_stalled = true;
                Some(Message::NoMove(self.session().to_act()?.clone(), cause))
            }
            Errand::Training => {
                let cause = cause.unwrap_or_else(|| "the thinking stopped".to_owned());
                let exercising = self.exercising_mut();
                exercising.task = None;
                exercising.refusal = Some(cause.clone());
                Some(Message::NoPractice(cause))
            }
            _ => None,
        }
    }
}
