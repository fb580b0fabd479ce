//! The application in a terminal: running its commands, doing its thinking, and printing what it says.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use connect4_app::learning::Page;
use connect4_app::{
    Answer, App, Brain, Command, Effect, Job, Message, Question, Refusal, Report, traps_in_words,
};
use connect4_core::{Base, Board, Voice};
use connect4_solver::session::Seat;
use connect4_solver::training::Kind;
use connect4_solver::why::Why;
use connect4_solver::{Cancel, Limits};

use crate::output::{BOLD, note, on_terminal, say, styled};
use crate::progress::Progress;
use crate::referee::Movers;
use crate::why::Length;
use crate::{draw, review, why};

/// The least time between two computers' moves, when a person is watching.
const PACE: Duration = Duration::from_millis(600);
/// A program's time for a move. Nothing is at stake here, so it is generous.
const PROGRAM_TIME: Duration = Duration::from_secs(10);
const ONWARD: &str = "Type `next` for more, or `back` for your game.";

pub(super) struct Console {
    pub app: App,
    pub brain: Brain,
    pub movers: Movers,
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
}

fn words(message: &Message) -> String {
    message.words(Voice::default())
}

/// A refusal, with what to type about it.
pub(super) fn refused(refusal: &Refusal) -> anyhow::Error {
    let advice = match refusal {
        Refusal::DuringPuzzle => ": play a column, or type `hint` or `back`".to_owned(),
        Refusal::DuringLesson => {
            "; `next` starts the exercises, and `back` returns to your game".to_owned()
        }
        Refusal::ExerciseOver => "; type `next` or `back`".to_owned(),
        Refusal::InExplorer => "; `back` returns to your game".to_owned(),
        Refusal::NoSuchLesson => "; `lesson` and `ideas` list them".to_owned(),
        Refusal::GameOver => "; type `new`, `undo` or `review`".to_owned(),
        Refusal::ComputersTurn(side, _) => format!("; type `go`, or `player {side} human`"),
        Refusal::HumansTurn => "; `hint` suggests a move".to_owned(),
        Refusal::NothingToLeave => "; `undo` takes a move back".to_owned(),
        Refusal::NoSuchLine => "; `lines` lists the game as 1, and them from 2 on".to_owned(),
        Refusal::NoSuchGame => "; `games` lists them".to_owned(),
        _ => String::new(),
    };
    anyhow!("{}{advice}", refusal.words(Voice::default()))
}

impl Console {
    /// A computer waits after a look at another board, until the game itself goes on.
    fn hand_over(&mut self, command: Command) -> Result<Option<Message>, Refusal> {
        self.app.check(&command)?;
        let is_held = match command {
            Command::Ask(_)
            | Command::Train(_)
            | Command::Practise(_)
            | Command::Drill(..)
            | Command::Turn(_)
            | Command::Explore(_)
            | Command::Report(..) => None,
            Command::Browse(_)
            | Command::ShowLine(_)
            | Command::Promote(_)
            | Command::DeleteLine(_)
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
        let is_exercise =
            matches!(command, Command::Train(_) | Command::Practise(_) | Command::Drill(..))
                || self.app.practice().is_some() && matches!(command, Command::Drop(_));
        let is_quiet =
            is_exercise || matches!(command, Command::Ask(_) | Command::Resume | Command::Step);
        let is_turn = matches!(command, Command::Turn(_));
        match self.hand_over(command) {
            // Having nothing to do is no error.
            Err(
                idle @ (Refusal::NothingToUndo { .. }
                | Refusal::NothingToRedo
                | Refusal::NothingDue
                | Refusal::NoNewCard),
            ) => {
                let text = idle.words(Voice::default());
                return say!("{}{}.", text[..1].to_uppercase(), &text[1..]);
            }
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
                    Effect::Store | Effect::Copy(_) | Effect::Export(_) => {}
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
            Question::Move(board, strategy) => {
                (board, Seat::Computer(strategy), Duration::from_secs(u32::MAX.into()))
            }
            Question::ProgramMove(board, command) => (board, Seat::Program(command), PROGRAM_TIME),
            question => {
                let mut last = None;
                let limits = Progress::spinner().watch(Limits::none().cancelled_by(&self.cancel));
                // Hints and moves draw on one stream of chances, which `--seed` makes repeat.
                if let Question::Hint(board) = &question {
                    return self.brain.hint_from(&mut self.movers.computer, board, &limits);
                }
                self.brain.think(question, &limits, &mut |answer| last = Some(answer));
                return last;
            }
        };
        let started = Instant::now();
        let reply = self.movers.ask(
            board.to_move().index(),
            &seat,
            self.app.session().game(),
            limit,
            &self.cancel,
        );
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

    fn print(&mut self, message: &Message) -> Result<()> {
        let text = words(message);
        match message {
            Message::Played { side, .. } => {
                let letter = side.to_string();
                say!("{}{}", draw::side(*side), text.strip_prefix(&letter).unwrap_or(&text))?;
                self.show()
            }
            Message::NoMove(_, None) => {
                say!("\n{text} `go` carries on, and `step` makes one move.")
            }
            Message::NoMove(..) => self.show().and(Err(anyhow!("{text}; `go` asks again"))),
            Message::Advice(board, answer) => self.print_advice(board, answer, &text),
            Message::PracticeBegun(_) => {
                self.app.series_title().map(|title| say!("{}", styled(BOLD, title))).transpose()?;
                say!(
                    "{}",
                    format!("{text} `hint` helps in steps, and `back` returns to your game.")
                        .trim_start()
                )?;
                self.show()
            }
            Message::PracticeStep { practice, has_moved } => {
                if !text.is_empty() {
                    say!("{text}")?;
                }
                practice.why().map(|why| self.print_reason(why)).transpose()?;
                if *has_moved {
                    self.show()
                } else if practice.awaits_move() {
                    say!("Try again.")
                } else {
                    say!("{}", self.status())
                }
            }
            Message::NoPractice(cause) => {
                if self.app.practice().is_none() {
                    self.send(Command::Back)?;
                }
                bail!("{cause}")
            }
            Message::Kept(_) if self.is_typed => say!("{text} `resume` brings it back."),
            Message::Rating(_) | Message::NoLongerRated(_) if self.is_recorded => say!("{text}"),
            Message::Kept(_) | Message::Rating(_) | Message::NoLongerRated(_) => Ok(()),
            Message::ProgramUnseated(side, seat) => {
                note(format_args!(
                    "note: a file cannot start a program; `player {side} {seat}` gives it back its seat"
                ));
                Ok(())
            }
            _ if message.is_fault() => {
                note(format_args!("note: {text}"));
                Ok(())
            }
            _ => say!("{text}"),
        }
    }

    fn print_reason(&mut self, why: &Why) -> Result<()> {
        self.last_reason = Some(why.clone());
        let is_first = !std::mem::replace(&mut self.has_given_reason, true);
        say!("{}", why::drawn(why, Length::Short))?;
        if is_first && self.is_typed { say!("`more` tells a reason in full.") } else { Ok(()) }
    }

    fn print_advice(&mut self, board: &Board, answer: &Answer, text: &str) -> Result<()> {
        let unfinished = |command: &str| {
            if self.cancel.is_cancelled() {
                "Stopped.".to_owned()
            } else {
                format!("Out of time; `{command} 60` thinks for a minute.")
            }
        };
        match answer {
            Answer::Why(why) => self.print_reason(why),
            Answer::Unsolved => say!("{text} `solve 60` thinks for longer."),
            Answer::Refused(cause) => bail!("{cause}"),
            Answer::Solved(bounds, _) if bounds.exact().is_none() => {
                say!("{} {text}", unfinished("solve"))
            }
            Answer::Verdicts(verdicts) => {
                say!(
                    "{}\n{}",
                    draw::board(self.app.game()),
                    draw::analysis(board, &verdicts.analysis, Base::One)
                )?;
                let traps = verdicts
                    .traps
                    .as_ref()
                    .and_then(|traps| traps_in_words(board, traps, Voice::default()));
                traps.map(|traps| say!("{traps}")).transpose()?;
                if verdicts.analysis.is_complete() {
                    Ok(())
                } else {
                    say!("{}", format!("{text}\n{}", unfinished("analyze")).trim_start())
                }
            }
            Answer::Review(review) => {
                say!("{}", review::report(review, Base::One, self.detail))?;
                self.tell_departure()?;
                let is_whole = review.moves().iter().all(|played| played.grade().is_some());
                if is_whole { Ok(()) } else { say!("{}", unfinished("review")) }
            }
            _ => say!("{text}"),
        }
    }

    /// Draws the board, and says where the game or the exercise stands.
    pub(super) fn show(&self) -> Result<()> {
        if self.app.page() == Some(Page::Openings) {
            return self.show_explorer();
        }
        say!("{}\n{}", draw::board(self.app.game()), self.status())?;
        if self.is_recorded && self.app.is_game_over_on_show() {
            self.tell_departure()?;
        }
        Ok(())
    }

    fn status(&self) -> String {
        let session = self.app.session();
        let board = session.board();
        match self.app.practice() {
            // Cards are no part of the streak.
            Some(practice) if practice.is_solved() && practice.exercise().kind == Kind::Card => {
                format!("{} {ONWARD}", practice.task())
            }
            Some(practice) if practice.is_solved() => {
                format!("{} {}. {ONWARD}", practice.task(), self.app.progress().summary().streak())
            }
            Some(practice) if practice.awaits_move() => format!("{}.", practice.task()),
            Some(practice) => format!("{}. {ONWARD}", practice.task()),
            None if self.app.page().is_some() => self.app.game().board().status(),
            None if session.is_away() => format!(
                "{}, on line {}. You play both sides; `back` returns to the game.",
                board.status(),
                session.line_number() + 1
            ),
            None if board.is_over() => format!(
                "{}. Games so far: {}.\nType `new` to play again, `review` to go over the game, or `undo`.",
                styled(BOLD, board.status()),
                session.tally()
            ),
            None => format!(
                "{} to move ({})",
                draw::side(board.to_move()),
                session.seat(board.to_move())
            ),
        }
    }
}
