//! When each command is allowed. Buttons are enabled by the same rules that refuse a typed command.

use crate::command::{Command, Mode, Request};
use crate::learning::{Page, Series};
use crate::message::Refusal;
use crate::session::Seat;
use crate::state::App;

fn require(is_so: bool, refusal: Refusal) -> Result<(), Refusal> {
    if is_so { Ok(()) } else { Err(refusal) }
}

impl App {
    pub fn can(&self, command: &Command) -> bool {
        self.check(command).is_ok()
    }

    /// Why `command` would be refused, if it would.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        let session = self.session();
        let game = session.game();
        let elsewhere = || match self.page() {
            Some(Page::Lesson(_)) => Refusal::DuringLesson,
            Some(Page::Openings) => Refusal::InExplorer,
            _ if self.practice().is_some_and(|practice| !practice.awaits_move()) => {
                Refusal::ExerciseOver
            }
            _ if self.exercise_run().is_some() => Refusal::DuringPuzzle,
            _ => Refusal::NotNow,
        };
        let playing = || require(self.is_in(Mode::Play), elsewhere());
        let on_game = || require(self.is_on_game(), elsewhere());
        let is_variation = |number: &Option<usize>| {
            (1..session.line_moves().len()).contains(&number.unwrap_or(session.line_number()))
        };
        if let Some(verdict) = self.check_in_explorer(command) {
            return verdict;
        }
        match command {
            Command::Back => {
                let is_within =
                    self.editor.is_open() || self.exercise_run().is_some() || self.page().is_some();
                require(
                    is_within || self.is_on_game() && session.is_away(),
                    Refusal::NothingToLeave,
                )
            }
            Command::Pick(..) if self.editor.is_open() => Ok(()),
            Command::Drop(column) | Command::Pick(column, _) if self.exercise_run().is_some() => {
                require(
                    self.practice().is_none_or(|practice| practice.awaits_move()),
                    Refusal::ExerciseOver,
                )?;
                require(self.awaits_answer(), Refusal::NotNow)?;
                Ok(self.game().board().landing(*column).map(drop)?)
            }
            Command::Pick(column, _)
                if self.is_in(Mode::Review) || self.is_in(Mode::Play) && self.is_waiting() =>
            {
                Ok(self.board_on_show().landing(*column).map(drop)?)
            }
            Command::Drop(column) | Command::Pick(column, _) => {
                playing()?;
                match session.to_act() {
                    None | Some(Seat::Human) => Ok(game.board().landing(*column).map(drop)?),
                    Some(seat) => Err(Refusal::ComputersTurn(game.board().to_move(), seat.clone())),
                }
            }
            Command::Undo if self.editor.is_open() => require(
                self.editor.can_undo(),
                Refusal::NothingToUndo { has_computer_moved: false },
            ),
            Command::Undo => playing().and(require(
                session.can_undo(),
                Refusal::NothingToUndo { has_computer_moved: game.can_undo() },
            )),
            Command::Redo => playing().and(require(game.can_redo(), Refusal::NothingToRedo)),
            Command::Pause | Command::Resume | Command::Step => {
                playing()?;
                require(
                    *session.to_act().ok_or(Refusal::GameOver)? != Seat::Human,
                    Refusal::HumansTurn,
                )
            }
            Command::Browse(_) => on_game(),
            Command::StepBack => on_game().and(require(game.can_undo(), Refusal::NotNow)),
            Command::StepForward => on_game().and(require(game.can_redo(), Refusal::NotNow)),
            Command::ShowLine(number) => on_game()
                .and(require(*number == 0 || is_variation(&Some(*number)), Refusal::NoSuchLine)),
            Command::Promote(number) | Command::DeleteLine(number) => {
                on_game().and(require(is_variation(number), Refusal::NoSuchLine))
            }
            Command::RestoreLine => on_game().and(require(
                !self.current.record.deleted_lines.is_empty(),
                Refusal::NoDeletedLine,
            )),
            Command::Ask(Request::Hint) if self.exercise_run().is_some() => {
                require(self.awaits_answer(), Refusal::ExerciseOver)
            }
            Command::Ask(Request::Count(_)) => {
                require(self.is_on_game() || self.practice().is_some(), Refusal::NotNow)
            }
            Command::Ask(Request::Review(_)) => on_game(),
            Command::Ask(request) => {
                require(self.may_study(), elsewhere())?;
                let board = self.board_on_show();
                match request {
                    Request::Why(Some(column)) => Ok(board.landing(*column).map(drop)?),
                    Request::Solve(_) => Ok(()),
                    _ => require(!board.is_over(), Refusal::GameOver),
                }
            }
            Command::ToggleFullReason => require(self.reason().is_some(), Refusal::NotNow),
            Command::Fewer => require(
                self.advice.tells_in_full
                    && self.reason().is_some_and(|why| self.advice.undrawn_moves < why.moves.len()),
                Refusal::NotNow,
            ),
            Command::More => require(
                self.advice.tells_in_full
                    && self.reason().is_some()
                    && self.advice.undrawn_moves > 0,
                Refusal::NotNow,
            ),
            Command::ToggleAnalysis | Command::ToggleThreats => {
                require(self.may_study(), elsewhere())
            }
            Command::Retry => {
                require(self.is_in(Mode::Review) && !self.mistakes().is_empty(), Refusal::NotNow)
            }
            Command::NextMistake => require(
                self.exercises
                    .retry
                    .as_ref()
                    .is_some_and(|retry| retry.at + 1 < retry.mistakes.len()),
                Refusal::NotNow,
            ),
            Command::StudyPuzzle => {
                require(self.practice().is_some() && self.may_study(), Refusal::NotNow)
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
            Command::SetUp => require(!self.editor.is_open(), Refusal::NotNow),
            Command::Brush(_) | Command::ClearSetUp => {
                require(self.editor.is_open(), Refusal::NotNow)
            }
            Command::SetUpMover(_) => require(
                self.editor.on_show.as_ref().is_some_and(|set_up| set_up.behind().is_none()),
                Refusal::NotNow,
            ),
            Command::UseSetUp => self.set_up_game().map(drop),
            _ => Ok(()),
        }
    }

    /// `None` unless `command` moves about in the explorer.
    fn check_in_explorer(&self, command: &Command) -> Option<Result<(), Refusal>> {
        let game = self.is_exploring().then(|| self.game())?;
        Some(match command {
            Command::Drop(column) | Command::Pick(column, _) => {
                game.board().landing(*column).map(drop).map_err(Refusal::from)
            }
            Command::Undo | Command::StepBack => {
                require(game.can_undo(), Refusal::NothingToUndo { has_computer_moved: false })
            }
            Command::Redo | Command::StepForward => {
                require(game.can_redo(), Refusal::NothingToRedo)
            }
            Command::Browse(_) => Ok(()),
            _ => return None,
        })
    }
}
