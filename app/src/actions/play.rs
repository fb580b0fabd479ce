//! Moves, take-backs and seats, and the recording of a game's end.

use connect4_coach::training::Task;
use connect4_core::{Cell, Column, Side};
use connect4_solver::Strategy;

use crate::command::Mode;
use crate::message::{Message, Refusal};
use crate::rated::{self, RatingStatus};
use crate::session::{Forfeit, Seat, Session};
use crate::state::App;
use crate::store::{Ending, Unrated};

impl App {
    pub(super) fn pick(&mut self, column: Column, row: Option<usize>) -> Result<(), Refusal> {
        if self.editor.is_open() {
            self.editor.edit(|set_up| set_up.pick(column, row));
            return Ok(());
        }
        if self.hidden_mistake().is_some() {
            self.begin_retry(Some(column));
            return Ok(());
        }
        if self.is_trying_moves() {
            if self.is_in(Mode::Review) && self.session().line_number() == 0 {
                self.advice.left_at = Some(self.session().board().ply());
            }
            let ply = self.board_on_show().ply();
            self.current.look().browse(ply);
            self.current.look().explore();
        }
        self.drop_in(column)
    }

    pub(super) fn drop_in(&mut self, column: Column) -> Result<(), Refusal> {
        if let Some(practice) = self.practice().cloned() {
            self.exercises.of_mut(self.mode).task = Some(Task::Play(Box::new(practice), column));
            return Ok(());
        }
        self.play(column)
    }

    /// Makes a move for whoever is to act.
    pub(super) fn play(&mut self, column: Column) -> Result<(), Refusal> {
        let board = self.session().board().after(column)?;
        self.computers.is_stalled = false;
        if self.session().would_branch() {
            self.current.note(Unrated::Variation);
            return Ok(self.current.change(|session| session.play(column))?);
        }
        if self.session().to_act() == Some(&Seat::Human) && self.has_help_on() {
            self.current.note(Unrated::Analysis);
        }
        self.current.name_players();
        let is_result = board.is_over() && self.session().has_human();
        let ending = is_result.then(|| self.ending(&[column], board.winner()));
        self.current.change(|session| session.play(column))?;
        if let Some(ending) = ending {
            self.record_ending(ending);
        }
        Ok(())
    }

    /// Who would resign. Between two people, it is the one to move.
    pub fn resigner(&self) -> Side {
        let mover = self.current.game().board().to_move();
        let is_person = *self.session().seat(mover) == Seat::Human;
        if is_person { mover } else { mover.opponent() }
    }

    pub(super) fn forfeit(&mut self, forfeit: Forfeit) {
        let ending = self.ending(&[], Some(forfeit.side.opponent()));
        self.current.change(|session| session.end_in(forfeit));
        self.advice.request = None;
        self.record_ending(ending);
    }

    /// The ending that the game is about to have, after its `last_moves`.
    fn ending(&mut self, last_moves: &[Column], winner: Option<Side>) -> Ending {
        // `adaptive` stands where the results so far put it.
        self.summary();
        let time = self.storage.games.now();
        let record = &self.current.record;
        let pair = rated::person_and_computer(&record.game.players);
        let elo = pair.and_then(|(_, strategy)| rated::elo(self.progress().resolve(strategy)));
        Ending {
            name: format!("{}{}", record.id, winner.map_or('d', |side| ['x', 'o'][side.index()])),
            time,
            moves: [record.moves(), last_moves].concat(),
            winner,
            player: pair.map(|(side, _)| side),
            opponent: elo.filter(|_| record.rating_status() == RatingStatus::Counts),
            adaptive: matches!(pair, Some((_, Strategy::Adaptive))),
        }
    }

    fn record_ending(&mut self, mut ending: Ending) {
        // Another tab may have played the same game on, or to an end.
        self.catch_up();
        let record = &mut self.current.record;
        if record.has_ended_in(ending.winner) {
            return;
        }
        ending.opponent.take_if(|_| record.unrated.is_some() || !record.endings.is_empty());
        record.endings.push(ending.clone());
        self.store();
        if let Some(change) = self.summary().rating_change(&ending) {
            self.tell(Message::Rating(change));
        }
    }

    pub(super) fn undo(&mut self) -> Message {
        if !self.session().is_away() {
            self.current.note(Unrated::TakeBack);
        }
        self.computers.is_stalled = false;
        Message::TookBack(self.wind(Session::undo))
    }

    /// Undoes or redoes, and gives the cells of those moves. Away from the game, that only moves what is on show.
    pub(super) fn wind(&mut self, wind: fn(&mut Session) -> usize) -> Vec<Cell> {
        let before = self.session().game().clone();
        let is_away = self.session().is_away();
        let moves = if is_away { wind(self.current.look()) } else { self.current.change(wind) };
        let after = self.session().game().clone();
        let longer = std::cmp::max_by_key(before, after, |game| game.board().ply());
        let played = longer.boards().into_iter().zip(longer.moves());
        let mut cells = Vec::from_iter(played.flat_map(|(board, column)| board.landing(column)));
        cells.split_off(cells.len().saturating_sub(moves))
    }

    pub(super) fn delete_line(&mut self, number: usize) {
        let line = self.session().line_moves().swap_remove(number);
        self.current.change(|session| session.delete_line(number));
        self.current.record.deleted_lines.push(line);
        self.tell(Message::LineDeleted);
    }

    pub(super) fn restore_line(&mut self) {
        if let Some(line) = self.current.record.deleted_lines.pop() {
            self.current.change(|session| session.keep(Some(line)));
        }
    }

    /// Once a game is over, a seat is changed for the next one.
    pub(super) fn seat(&mut self, side: Side, seat: Seat) {
        let is_change = seat != *self.session().seat(side);
        if is_change && self.current.is_open() && !self.current.is_being_seated() {
            self.current.note(Unrated::SeatChange);
        }
        if matches!(seat, Seat::Program(_)) {
            self.computers.trusted_programs.push(seat.clone());
        }
        self.computers.is_stalled = false;
        if self.current.is_open() {
            self.current.change(|session| session.set_seat(side, seat));
            self.current.name_players();
        } else {
            self.current.look().set_seat(side, seat);
        }
    }

    /// Lets a computer that waits move, in the way that `pace` sets.
    pub(super) fn release(&mut self, pace: fn(&mut Session)) {
        self.computers.is_stalled = false;
        self.current.change(pace);
    }
}
