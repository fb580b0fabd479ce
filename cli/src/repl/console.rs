//! The application in a terminal: running its commands, and doing its thinking.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use connect4_app::learning::Page;
use connect4_app::session::Seat;
use connect4_app::{
    Answer, App, Command, Effect, Job, Message, Mode, Question, Refusal, Report, Screen, Thinker,
    capitalised,
};
use connect4_coach::why::Why;
use connect4_core::Voice;
use connect4_solver::{Cancel, Limits};

use crate::output::{on_terminal, say};
use crate::progress::Progress;
use crate::referee::{Players, Turn};
use crate::review;

/// The least time between two computers' moves, when a person is watching.
const PACE: Duration = Duration::from_millis(600);
/// A program's time for a move. Nothing is at stake here, so it is generous.
const PROGRAM_TIME: Duration = Duration::from_secs(10);
const UNLIMITED: Duration = Duration::from_secs(u32::MAX as u64);

pub(super) struct Console {
    pub app: App,
    pub thinker: Thinker,
    pub players: Players,
    /// Thrown by Ctrl-C.
    pub cancel: Cancel,
    /// Whether games and progress are stored, and not just kept for this run.
    pub is_recorded: bool,
    /// Whether a person is typing.
    pub is_typed: bool,
    pub detail: review::Detail,
    /// What `more` tells in full.
    pub last_reason: Option<Why>,
    pub has_given_reason: bool,
    /// Each person's time in a new game.
    pub clock: Option<Duration>,
    pub has_quit: bool,
}

/// A refusal, with what to type about it.
pub(super) fn refused(refusal: &Refusal) -> anyhow::Error {
    let advice = match refusal {
        Refusal::DuringPuzzle => ": play a column, or type `hint` or `back`",
        Refusal::DuringLesson => "; `next` starts the exercises, and `back` returns to your game",
        Refusal::ExerciseOver => "; type `next` or `back`",
        Refusal::InExplorer => "; `back` returns to your game",
        Refusal::NoSuchLesson => "; `lesson` and `ideas` list them",
        Refusal::GameOver => "; type `new`, `undo` or `review`",
        Refusal::ComputersTurn(side, _) => &format!("; type `go`, or `player {side} human`"),
        Refusal::HumansTurn => "; `hint` suggests a move",
        Refusal::NothingToLeave => "; `undo` takes a move back",
        Refusal::NoSuchLine => "; `lines` lists the game as 1, and them from 2 on",
        Refusal::NoSuchGame => "; `games` lists them",
        _ => "",
    };
    anyhow!("{}{advice}", refusal.words(Voice::default()))
}

impl Console {
    /// A computer waits after a look at another board, until the game itself goes on.
    fn hand_over(&mut self, command: Command) -> Result<Option<Message>, Refusal> {
        if self.app.side_out_of_time().is_some() {
            self.app.run(Command::Refresh)?;
            if matches!(command, Command::Drop(_)) {
                return Ok(None);
            }
        }
        self.app.check(&command)?;
        let is_held = match command {
            Command::Ask(_)
            | Command::Train(_)
            | Command::Practise(_)
            | Command::Drill(..)
            | Command::Turn(_)
            | Command::Explore(_)
            | Command::SetClock(_)
            | Command::Report(..) => None,
            Command::Browse(_)
            | Command::ShowLine(_)
            | Command::Promote(_)
            | Command::DeleteLine(_)
            | Command::RestoreLine
            | Command::Back => Some(true),
            _ => Some(false),
        };
        if !matches!(command, Command::Ask(_) | Command::Report(..)) {
            self.last_reason = None;
        }
        is_held.map(|is_held| self.app.run(Command::Hold(is_held))).transpose()?;
        self.app.run(command)
    }

    /// Runs a command and prints its reply, but does none of the thinking that it calls for.
    pub(super) fn send(&mut self, command: Command) -> Result<()> {
        let reply = self.hand_over(command).map_err(|refusal| refused(&refusal))?;
        reply.map_or(Ok(()), |reply| self.print(&reply))
    }

    /// Runs a command, and all that follows from it.
    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        let is_exercise = matches!(
            command,
            Command::Train(_) | Command::Practise(_) | Command::Drill(..) | Command::Retry
        ) || self.app.practice().is_some() && matches!(command, Command::Drop(_));
        let is_quiet =
            is_exercise || matches!(command, Command::Ask(_) | Command::Resume | Command::Step);
        if self.app.screen() == Screen::Retry && matches!(command, Command::Back) {
            return self.run(Command::Show(Mode::Play));
        }
        let is_turn = matches!(command, Command::Turn(_));
        match self.hand_over(command) {
            // Having nothing to do is no error.
            Err(
                idle @ (Refusal::NothingToUndo
                | Refusal::OnlyComputerMoved
                | Refusal::NothingToRedo
                | Refusal::NothingDue
                | Refusal::NoMistake
                | Refusal::NoNewCard),
            ) => return say!("{}.", capitalised(idle.words(Voice::default()))),
            Err(refusal) => return Err(refused(&refusal)),
            Ok(reply) => reply.iter().try_for_each(|reply| self.print(reply))?,
        }
        match self.app.page() {
            Some(Page::Lesson(lesson)) if is_turn => self.teach(lesson),
            _ if is_quiet => self.carry_on(),
            Some(Page::Openings) => self.carry_on().and_then(|()| self.show_explorer()),
            _ => self.show_and_carry_on(),
        }
    }

    pub(super) fn show_and_carry_on(&mut self) -> Result<()> {
        let session = self.app.session();
        // The reply to a person's move comes with a board of its own.
        if !self.app.is_computer_due() || !session.has_human() {
            self.show()?;
        }
        self.carry_on()
    }

    /// Carries out the application's effects until it has no more, or one fails.
    pub(super) fn carry_on(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        let mut jobs = VecDeque::new();
        loop {
            for effect in self.app.take_effects() {
                match effect {
                    Effect::Think(job) => jobs.push_back(job),
                    Effect::Cancel(id) => jobs.retain(|job: &Job| job.id != id),
                    Effect::Store if self.is_recorded => self.app.store(),
                    Effect::Tell(message) => outcome = outcome.and(self.print(&message)),
                    Effect::Store | Effect::Copy(_) | Effect::Export(_) | Effect::ChooseFile => {}
                }
            }
            let Some(job) = jobs.pop_front() else { break };
            // Every job is ended, so that the application is not left waiting for one.
            let answer = outcome.is_ok().then(|| self.think(job.question)).flatten();
            for report in answer.map(Report::Answer).into_iter().chain([Report::Done]) {
                outcome = outcome.and(self.send(Command::Report(job.id, Box::new(report))));
            }
        }
        self.app.forget_advice();
        outcome
    }

    /// The last answer to `question`, unless a move was stopped.
    fn think(&mut self, question: Question) -> Option<Answer> {
        let (board, seat, limit) = match question {
            // A built-in player keeps its own clock.
            Question::Move(board, strategy) => (board, Seat::Computer(strategy), UNLIMITED),
            Question::ProgramMove(board, command) => (board, Seat::Program(command), PROGRAM_TIME),
            question => {
                let mut last = None;
                let limits = Progress::spinner().watch(Limits::none().cancelled_by(&self.cancel));
                // Hints and moves draw on one stream of chances, which `--seed` makes repeat.
                if let Question::Hint(board, nodes) = question {
                    return Some(self.thinker.hint_from(
                        &mut self.players.computer,
                        board,
                        nodes,
                        &limits,
                    ));
                }
                self.thinker.think(question, &limits, &mut |answer| last = Some(answer));
                return last;
            }
        };
        let started = Instant::now();
        let turn = Turn { game: self.app.session().game(), limit, cancel: &self.cancel };
        let reply = self.players.ask(board.to_move().index(), &seat, turn);
        let is_paced = on_terminal() && !self.app.session().has_human();
        while is_paced && started.elapsed() < PACE && !self.cancel.is_cancelled() {
            std::thread::sleep(Duration::from_millis(10));
        }
        let answer = reply.and_then(|reply| {
            let column = reply.column.map_err(|fault| anyhow!("{fault}"))?;
            Ok(Answer::Move { column, is_proved: reply.is_proved })
        });
        (!self.cancel.is_cancelled())
            .then(|| answer.unwrap_or_else(|error| Answer::Refused(format!("{error:#}"))))
    }
}
