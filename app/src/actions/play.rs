//! Moves, take-backs and seats, and the recording of a game's end.

use connect4_core::{Column, Side};
use connect4_solver::Strategy;
use connect4_solver::session::{Seat, Session};
use connect4_solver::training::Task;

use crate::command::Mode;
use crate::message::{Message, Refusal};
use crate::standing::Unrated;
use crate::state::App;

/// Up to this many discs, the seats can still be changed in a game that counts.
const SEATING_PLIES: usize = 1;

/// What ends the name of a result in the progress. A game has at most one of each.
fn result_tag(id: &str, winner: Option<Side>) -> String {
    format!("{id}{}", winner.map_or('d', |side| ['x', 'o'][side.index()]))
}

impl App {
    pub(super) fn pick(&mut self, column: Column, row: Option<usize>) -> Result<(), Refusal> {
        if let Some(set_up) = &mut self.set_up {
            set_up.pick(column, row);
            return Ok(());
        }
        // In a review, or in place of a computer that waits, a move is only tried out.
        if self.is_in(Mode::Review) || self.is_in(Mode::Play) && self.is_waiting() {
            let ply = self.board_on_show().ply();
            self.table.session.browse(ply);
            self.table.session.explore();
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
        let is_away = self.session().is_away();
        let is_persons = self.session().to_act() == Some(&Seat::Human);
        if is_away {
            self.table.note(Unrated::Variation);
        } else if is_persons && self.settings.analysis {
            self.table.note(Unrated::Analysis);
        }
        self.table.session.play(column)?;
        self.table.is_link = false;
        self.is_stalled = false;
        if !is_away && self.session().board().is_over() && self.session().has_human() {
            self.record_result();
        }
        Ok(())
    }

    fn record_result(&mut self) {
        let winner = self.session().board().winner();
        if self.table.results.contains(&winner) {
            return;
        }
        self.table.results.push(winner);
        // Another tab may have played the same game to an end.
        let names = self.shelves.progress.sorted_names();
        let has_ended_in = |winner| {
            let tag = result_tag(&self.table.id, winner);
            names.iter().any(|name| name.ends_with(&tag))
        };
        if has_ended_in(winner) {
            return;
        } else if [None, Some(Side::X), Some(Side::O)].into_iter().any(has_ended_in) {
            self.table.unrated.get_or_insert(Unrated::HasResult);
        }
        self.summary();
        let is_rated = self.table.standing().is_ok();
        let stored = self.progress.add_game(
            &self.table.session.to_saved(),
            is_rated,
            &result_tag(&self.table.id, winner),
        );
        self.mention(stored);
        if is_rated {
            self.tell(Message::Rating(self.progress.summary().game_rating.value()));
        }
    }

    pub(super) fn undo(&mut self) -> Message {
        if !self.session().is_away() {
            let cause =
                if self.table.results.is_empty() { Unrated::TakeBack } else { Unrated::HasResult };
            self.table.unrated.get_or_insert(cause);
        }
        self.is_stalled = false;
        Message::TookBack(self.table.session.undo())
    }

    pub(super) fn seat(&mut self, side: Side, seat: Seat) {
        if self.table.game().board().ply() > SEATING_PLIES && seat != *self.session().seat(side) {
            self.table.note(Unrated::SeatChange);
        }
        if matches!(seat, Seat::Program(_)) {
            self.trusted_programs.push(seat.clone());
        }
        self.is_stalled = false;
        self.table.session.set_seat(side, seat);
    }

    /// Lets a computer that waits move, in the way that `pace` sets.
    pub(super) fn release(&mut self, pace: fn(&mut Session)) {
        self.is_stalled = false;
        pace(&mut self.table.session);
    }

    pub(super) fn has_adaptive_seat(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| *self.session().seat(side) == Seat::Computer(Strategy::Adaptive))
    }
}
