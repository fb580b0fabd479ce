//! When each command is allowed. Buttons are enabled by the same rules that refuse a typed command.

use connect4_core::{Board, Column};

use crate::command::{Command, Mode, Request};
use crate::learning::{Page, Series};
use crate::message::Refusal;
use crate::session::Seat;
use crate::set_up::SetUp;
use crate::state::{Advice, App};

fn require(is_so: bool, refusal: Refusal) -> Result<(), Refusal> {
    if is_so { Ok(()) } else { Err(refusal) }
}

fn require_room(board: &Board, column: Column) -> Result<(), Refusal> {
    Ok(board.landing(column).map(drop)?)
}

impl App {
    pub fn can(&self, command: &Command) -> bool {
        self.check(command).is_ok()
    }

    /// Why `command` would be refused, if it would.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        let session = self.session();
        let game = session.game();
        let is_exercise_over = || self.practice().is_some_and(|practice| !practice.awaits_move());
        let elsewhere = || match self.page() {
            Some(Page::Lesson(_)) => Refusal::DuringLesson,
            Some(Page::Openings) => Refusal::InExplorer,
            _ if is_exercise_over() => Refusal::ExerciseOver,
            _ if self.exercise_run().is_some() => Refusal::DuringPuzzle,
            _ => Refusal::NotNow,
        };
        let playing = || require(self.is_in(Mode::Play), elsewhere());
        let on_game = || require(self.is_on_game(), elsewhere());
        let is_variation = |number| (1..session.line_moves().len()).contains(&number);
        match command {
            Command::Drop(column) | Command::Pick(column, _) if self.is_exploring() => {
                require_room(self.game().board(), *column)
            }
            Command::Undo | Command::StepBack if self.is_exploring() => {
                require(self.game().can_undo(), Refusal::NothingToUndo)
            }
            Command::Redo | Command::StepForward if self.is_exploring() => {
                require(self.game().can_redo(), Refusal::NothingToRedo)
            }
            Command::Browse(_) if self.is_exploring() => Ok(()),
            Command::Back => require(self.has_way_back(), Refusal::NothingToLeave),
            Command::Pick(..) if self.editor.is_open() => Ok(()),
            Command::Drop(column) | Command::Pick(column, _) if self.exercise_run().is_some() => {
                require(!is_exercise_over(), Refusal::ExerciseOver)?;
                require(self.awaits_answer(), Refusal::NotNow)?;
                require_room(self.game().board(), *column)
            }
            Command::Pick(column, _) if self.is_trying_moves() => {
                require_room(&self.board_on_show(), *column)
            }
            Command::Drop(column) | Command::Pick(column, _) => {
                playing()?;
                match session.to_act() {
                    None | Some(Seat::Human) => require_room(game.board(), *column),
                    Some(seat) => Err(Refusal::ComputersTurn(game.board().to_move(), seat.clone())),
                }
            }
            Command::Undo if self.editor.is_open() => {
                require(self.editor.can_undo(), Refusal::NothingToUndo)
            }
            Command::Undo if !self.is_in(Mode::Play) => Err(elsewhere()),
            Command::Undo if !game.can_undo() => Err(Refusal::NothingToUndo),
            Command::Undo => require(session.can_undo(), Refusal::OnlyComputerMoved),
            Command::Redo => playing().and(require(game.can_redo(), Refusal::NothingToRedo)),
            Command::Pause | Command::Resume | Command::Step => {
                playing()?;
                let seat = session.to_act().ok_or(Refusal::GameOver)?;
                require(*seat != Seat::Human, Refusal::HumansTurn)
            }
            Command::Browse(_) | Command::ShowLine(0) | Command::Ask(Request::Review(_)) => {
                on_game()
            }
            Command::StepBack => on_game().and(require(game.can_undo(), Refusal::NotNow)),
            Command::StepForward => on_game().and(require(game.can_redo(), Refusal::NotNow)),
            Command::ShowLine(number) => {
                on_game().and(require(is_variation(*number), Refusal::NoSuchLine))
            }
            Command::Promote(number) | Command::DeleteLine(number) => {
                let number = number.unwrap_or_else(|| session.line_number());
                on_game().and(require(is_variation(number), Refusal::NoSuchLine))
            }
            Command::RestoreLine => {
                let has_any = !self.current.record.deleted_lines.is_empty();
                on_game().and(require(has_any, Refusal::NoDeletedLine))
            }
            Command::Ask(Request::Hint) if self.exercise_run().is_some() => {
                require(self.awaits_answer(), Refusal::ExerciseOver)
            }
            Command::Ask(Request::Count(_)) => {
                require(self.is_on_game() || self.practice().is_some(), Refusal::NotNow)
            }
            Command::Ask(request) => {
                require(self.may_study(), elsewhere())?;
                let board = self.board_on_show();
                match request {
                    Request::Why(Some(column)) => require_room(&board, *column),
                    Request::Solve(_) => Ok(()),
                    _ => require(!board.is_over(), Refusal::GameOver),
                }
            }
            Command::ToggleAnalysis | Command::ToggleThreats => {
                require(self.may_study(), elsewhere())
            }
            Command::Turn(page) => require(page.exists(), Refusal::NoSuchLesson),
            Command::Practise(series @ Series::Card(_)) => {
                require(series.exists(), Refusal::NoSuchCard)
            }
            Command::Practise(series) => require(series.exists(), Refusal::NoSuchLesson),
            Command::Drill(game, _) if self.is_drilling() => {
                require(!game.board().is_over(), Refusal::GameOver)
            }
            // Either would give the answer away.
            Command::Explore(game) | Command::Drill(game, _)
                if self.is_exercise_open()
                    && game.board().ply() > 0
                    && game.board() == self.game().board() =>
            {
                Err(Refusal::DuringPuzzle)
            }
            Command::Drill(game, _) => require(!game.board().is_over(), Refusal::GameOver),
            Command::Retry => require(
                self.is_in(Mode::Review) && self.mistake_to_retry().is_some(),
                Refusal::NoMistake,
            ),
            Command::NextMistake => require(self.next_mistake().is_some(), Refusal::NoMistake),
            Command::Resign => {
                playing()?;
                require(self.current.is_open(), Refusal::GameOver)?;
                let has_begun = self.current.game().can_undo() && !self.is_studying();
                require(has_begun && session.has_human(), Refusal::NothingToResign)
            }
            Command::SetClock(_) => require(self.current.is_open(), Refusal::GameOver),
            Command::PlayFromHere => {
                require(self.may_study(), elsewhere())?;
                require(!self.board_on_show().is_over(), Refusal::GameOver)
            }
            Command::UseSetUp => self.editor.game().map(drop),
            _ => require(self.makes_sense(command), Refusal::NotNow),
        }
    }

    /// The rules for the commands that are refused with no reason given.
    fn makes_sense(&self, command: &Command) -> bool {
        let full_reason = || self.reason().filter(|_| self.advice.tells_in_full);
        let undrawn = self.advice.undrawn_moves;
        match command {
            Command::ToggleFullReason => self.reason().is_some(),
            Command::Fewer => full_reason().is_some_and(|why| undrawn < why.moves.len()),
            Command::More => full_reason().is_some() && undrawn > 0,
            Command::ThinkLonger => {
                self.has_estimates() && self.advice.patience() < Advice::MOST_PATIENCE
            }
            Command::PreviousScreen => self.trail.last().is_some(),
            Command::Reveal => self.hidden_mistake().is_some(),
            Command::StudyPuzzle => self.practice().is_some() && self.may_study(),
            Command::SetUp => !self.editor.is_open(),
            Command::Brush(_) | Command::ClearSetUp => self.editor.is_open(),
            Command::SetUpMover(_) => self.editor.on_show.as_ref().is_some_and(SetUp::is_level),
            _ => true,
        }
    }

    fn has_way_back(&self) -> bool {
        let is_within = self.editor.is_open() || self.exercise_run().is_some();
        is_within || self.page().is_some() || self.is_on_game() && self.session().is_away()
    }
}
