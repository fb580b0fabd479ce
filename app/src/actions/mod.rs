//! Carrying commands out. Each is first checked, so that one which is refused changes nothing.

mod check;
mod games;
mod jobs;
mod keeping;
mod learn;
mod mistakes;
mod play;
mod study;
mod visits;

use crate::command::{Command, Mode};
use crate::learning::Series;
use crate::message::{Effect, Message, Reply};
use crate::rated::RatingStatus;
use crate::screens::Trail;
use crate::session::{Forfeit, Session};
use crate::state::App;
use crate::store::Unrated;

impl App {
    pub fn run(&mut self, command: Command) -> Reply {
        if let Some(side) = self.side_out_of_time() {
            self.tell(Message::OutOfTime(side));
            self.forfeit(Forfeit::on_time(side));
            self.settle();
            // The move has come too late.
            if matches!(command, Command::Drop(_) | Command::Pick(..)) {
                return Ok(None);
            }
        }
        self.check(&command)?;
        let screen = self.screen();
        let is_tab = matches!(command, Command::Show(mode) if mode != Mode::Review);
        if !matches!(command, Command::Report(..) | Command::Refresh | Command::Hold(_)) {
            self.advice.awaits_first_mistake = false;
        }
        let id = self.current.record.id.clone();
        let counted = self.current.record.rating_status() == RatingStatus::Counts;
        if !matches!(
            command,
            Command::ToggleFullReason
                | Command::Fewer
                | Command::More
                | Command::Report(..)
                | Command::ToggleAnalysis
                | Command::ToggleThreats
                | Command::Copy
                | Command::Refresh
        ) {
            self.advice.tells_in_full = false;
            self.advice.undrawn_moves = 0;
        }
        let reply = self.carry_out(command)?;
        if is_tab {
            self.trail = Trail::to(self.screen());
        } else {
            self.trail.follow(screen, self.screen());
        }
        self.settle();
        if self.current.record.id != id {
            // Told now, it would seem to be about the new game.
            self.effects
                .retain(|effect| !matches!(effect, Effect::Tell(Message::NoLongerRated(_))));
        } else if counted && let RatingStatus::Unrated(cause) = self.current.record.rating_status()
        {
            self.tell(Message::NoLongerRated(cause));
        }
        Ok(reply)
    }

    fn carry_out(&mut self, command: Command) -> Reply {
        if self.is_exploring() && self.move_in_explorer(&command)? {
            return Ok(None);
        }
        let session = self.current.look();
        let ply = session.board().ply();
        let on_show = session.line_number();
        match command {
            Command::Show(mode) => self.switch_to(mode),
            Command::Back => self.back(),
            Command::PreviousScreen => self.go_to_previous_screen(),
            Command::Hold(is_held) => self.computers.is_held = is_held,
            Command::Refresh => self.refresh(),

            Command::Start(game) => self.start(*game),
            Command::NewGame(choice) => self.start_chosen(choice),
            Command::Rematch => self.rematch(),
            Command::PlayFromHere => self.play_from_here()?,
            Command::Load(saved) => self.load(&saved),
            Command::Receive { name, bytes } => return self.receive(name, &bytes),

            Command::Drop(column) => self.drop_in(column)?,
            Command::Pick(column, row) => self.pick(column, row)?,
            Command::Undo if self.editor.is_open() => self.editor.undo(),
            Command::Undo => return Ok(Some(self.undo())),
            Command::Redo => return Ok(Some(Message::Replayed(self.wind(Session::redo)))),
            Command::Resign => self.forfeit(Forfeit::resignation(self.resigner())),
            Command::SetClock(allowed) => self.set_clock(allowed),
            Command::Seat(side, seat) => self.seat(side, seat),
            Command::Pause => self.current.change(Session::pause),
            Command::Resume => self.release(Session::resume),
            Command::Step => self.release(Session::step),

            Command::Browse(ply) => session.browse(ply),
            Command::StepBack => session.browse(ply.saturating_sub(1)),
            Command::StepForward => session.browse(ply + 1),
            Command::ShowLine(number) => _ = session.show_line(number),
            Command::Promote(number) => {
                self.current.note(Unrated::Variation);
                self.current.change(|session| session.promote(number.unwrap_or(on_show)));
            }
            Command::DeleteLine(number) => self.delete_line(number.unwrap_or(on_show)),
            Command::RestoreLine => self.restore_line(),

            Command::Ask(request) => self.ask(request),
            Command::ToggleFullReason => self.advice.tells_in_full ^= true,
            Command::Fewer => self.advice.undrawn_moves += 1,
            Command::More => self.advice.undrawn_moves -= 1,
            Command::ThinkLonger => self.think_longer(),
            Command::ToggleAnalysis => self.settings.analysis ^= true,
            Command::ToggleThreats => self.advice.shows_threats ^= true,

            Command::Train(training) => self.train(training),
            Command::Retry => self.begin_retry(None),
            Command::Reveal => self.reveal(),
            Command::NextMistake => self.go_to_next_mistake(),
            Command::StudyPuzzle => self.study(self.game().clone()),

            Command::Turn(page) => self.turn_to(page),
            Command::Practise(series) => self.practise(series)?,
            Command::Explore(game) => self.explore(*game),
            Command::Drill(game, side) => {
                self.exercises.place.drilled = *game;
                self.practise(Series::Drill(side))?;
            }

            Command::SetUp => self.editor.begin(&self.board_on_show()),
            Command::Brush(brush) => self.editor.edit(|set_up| set_up.brush = brush),
            Command::SetUpMover(side) => self.editor.edit(|set_up| set_up.to_move = side),
            Command::ClearSetUp => self.editor.edit(|set_up| set_up.columns.fill(Vec::new())),
            Command::UseSetUp => self.use_set_up()?,

            Command::Open(game) => self.open_stored(&game)?,
            Command::Review(game) => {
                self.open_stored(&game)?;
                self.switch_to(Mode::Review);
            }
            Command::Delete(game) => self.delete(game)?,
            Command::Undelete(game) => self.set_deleted(&game, false)?,
            Command::MoreGames => self.list.most_shown = self.list.most_shown.saturating_mul(2),
            Command::ListDeleted => self.list.has_deleted = true,

            Command::Copy => self.copy()?,
            Command::ExportProgress => {
                let export = self.export()?;
                self.effects.push(Effect::Export(export));
            }
            Command::ImportProgress => self.effects.push(Effect::ChooseFile),
            Command::Report(job, report) => return Ok(self.take_report(job, *report)),
        }
        Ok(None)
    }
}
