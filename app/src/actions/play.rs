//! Moves, take-backs and seats, and the recording of a game's end.

use connect4_core::{Column, Side};
use connect4_solver::Strategy;
use connect4_solver::session::{Seat, Session};
use connect4_solver::training::Task;

use crate::command::Mode;
use crate::message::{Message, Refusal};
use crate::standing::{self, Standing, Unrated};
use crate::state::App;
use crate::store::Ending;

impl App {
    pub(super) fn pick(&mut self, column: Column, row: Option<usize>) -> Result<(), Refusal> {
        if self.set_up.is_some() {
            return self.edit_set_up(|set_up| set_up.pick(column, row));
        }
        // In a review, or in place of a computer that waits, a move is only tried out.
        if self.is_in(Mode::Review) || self.is_in(Mode::Play) && self.is_waiting() {
            let ply = self.board_on_show().ply();
            self.table.look().browse(ply);
            self.table.look().explore();
        }
        self.drop_in(column)
    }

    pub(super) fn drop_in(&mut self, column: Column) -> Result<(), Refusal> {
        if let Some(practice) = self.practice().cloned() {
            self.exercising_mut().task = Some(Task::Play(Box::new(practice), column));
            return Ok(());
        }
        self.play(column)
    }

    /// Makes a move for whoever is to act.
    pub(super) fn play(&mut self, column: Column) -> Result<(), Refusal> {
        let board = self.session().board().after(column)?;
        self.is_stalled = false;
        if self.session().would_branch() {
            self.table.note(Unrated::Variation);
            return Ok(self.table.change(|session| session.play(column)).map(drop)?);
        }
        if self.session().to_act() == Some(&Seat::Human) && self.has_help_on() {
            self.table.note(Unrated::Analysis);
        }
        self.table.name_players();
        let ending = (board.is_over() && self.session().has_human())
            .then(|| self.ending(column, board.winner()));
        self.table.change(|session| session.play(column))?;
        if let Some(ending) = ending {
            self.record_ending(ending);
        }
        Ok(())
    }

    /// The ending that a move in `column` is about to make.
    fn ending(&mut self, column: Column, winner: Option<Side>) -> Ending {
        // `adaptive` stands where the results so far put it.
        self.summary();
        let time = self.games.now();
        let record = &self.table.record;
        let pair = standing::person_and_computer(&record.game.players);
        let elo = pair.and_then(|(_, strategy)| standing::elo(self.progress.resolve(strategy)));
        Ending {
            name: format!("{}{}", record.id, winner.map_or('d', |side| ['x', 'o'][side.index()])),
            time,
            moves: [record.moves(), &[column]].concat(),
            winner,
            player: pair.map(|(side, _)| side),
            opponent: elo.filter(|_| self.table.standing() == Standing::Counts),
            adaptive: matches!(pair, Some((_, Strategy::Adaptive))),
        }
    }

    fn record_ending(&mut self, mut ending: Ending) {
        // Another tab may have played the same game on, or to an end.
        self.catch_up();
        let record = &mut self.table.record;
        if record.has_ended_in(ending.winner) {
            return;
        }
        ending.opponent.take_if(|_| record.unrated.is_some() || !record.endings.is_empty());
        let is_rated = ending.opponent.is_some();
        record.endings.push(ending);
        self.store();
        let rating = self.summary().game_rating.value();
        if is_rated {
            self.tell(Message::Rating(rating));
        }
    }

    pub(super) fn undo(&mut self) -> Message {
        if !self.session().is_away() {
            self.table.note(Unrated::TakeBack);
        }
        self.is_stalled = false;
        Message::TookBack(self.wind(Session::undo))
    }

    /// Undoes or redoes. Away from the game, that only moves what is on show.
    pub(super) fn wind(&mut self, wind: fn(&mut Session) -> usize) -> usize {
        if self.session().is_away() { wind(self.table.look()) } else { self.table.change(wind) }
    }

    pub(super) fn delete_line(&mut self, number: usize) {
        let line = self.session().line_moves().swap_remove(number);
        self.table.change(|session| session.delete_line(number));
        self.table.record.deleted_lines.push(line);
        self.tell(Message::LineDeleted);
    }

    pub(super) fn restore_line(&mut self) {
        if let Some(line) = self.table.record.deleted_lines.pop() {
            self.table.change(|session| session.add_line(line));
        }
    }

    /// Once a game is over, a seat is changed for the next one.
    pub(super) fn seat(&mut self, side: Side, seat: Seat) {
        let is_change = seat != *self.session().seat(side);
        if is_change && self.table.is_open() && !self.table.is_being_seated() {
            self.table.note(Unrated::SeatChange);
        }
        if matches!(seat, Seat::Program(_)) {
            self.trusted_programs.push(seat.clone());
        }
        self.is_stalled = false;
        if self.table.is_open() {
            self.table.change(|session| session.set_seat(side, seat));
            self.table.name_players();
        } else {
            self.table.look().set_seat(side, seat);
        }
    }

    /// Lets a computer that waits move, in the way that `pace` sets.
    pub(super) fn release(&mut self, pace: fn(&mut Session)) {
        self.is_stalled = false;
        self.table.change(pace);
    }

    pub(super) fn has_adaptive_seat(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| *self.session().seat(side) == Seat::Computer(Strategy::Adaptive))
    }
}
