//! A review's way from one mistake to the next, with a second try at each.

use connect4_coach::review::Move;
use connect4_coach::training::Exercise;
use connect4_core::{Column, Side};

use crate::command::Mode;
use crate::exercises::{ExerciseRun, Retry, beginning};
use crate::progress::can_be_retried;
use crate::state::App;

impl App {
    /// The reviewed move that led to the session's board.
    pub(crate) fn reviewed_move(&self) -> Option<&Move> {
        let session = self.session();
        let last = session.game().last_move()?.column;
        let moves = self.advice.review.as_ref().filter(|_| self.is_in(Mode::Review))?.moves();
        moves.iter().find(|played| {
            played.column == last && played.board.after(last).as_ref() == Ok(session.board())
        })
    }

    /// A flawed move is shown from the board before it, unless it has just been tried.
    /// Then the marks, the verdicts, a hint and a click are all the mover's.
    pub(crate) fn flaw_on_show(&self) -> Option<&Move> {
        let session = self.session();
        let is_being_tried = session.line_number() > 0 && !session.game().can_redo();
        self.reviewed_move().filter(|played| played.is_flawed() && !is_being_tried)
    }

    /// The side of a person who has played the game against a computer.
    pub(crate) fn reviewed_person(&self) -> Option<Side> {
        self.lone_person().filter(|_| self.current.record.has_players)
    }

    /// The moves to learn from. Against a computer, those are only the person's.
    fn mistakes(&self) -> impl Iterator<Item = &Move> {
        let person = self.reviewed_person();
        let moves = self.advice.review.iter().flat_map(|review| review.moves());
        moves
            .filter(move |played| person.is_none_or(|side| side == played.board.to_move()))
            .filter(|played| played.is_slip() || played.is_error())
    }

    pub(crate) fn has_mistakes(&self) -> bool {
        self.mistakes().next().is_some()
    }

    pub(crate) fn next_mistake(&self) -> Option<&Move> {
        self.mistakes().find(|played| played.ply() > self.session().board().ply())
    }

    /// The mistake on show, if its better move is left for the player to find.
    pub(crate) fn hidden_mistake(&self) -> Option<&Move> {
        let played = self.flaw_on_show().filter(|played| can_be_retried(played))?;
        let is_revealed = self.shows_analysis() || self.advice.revealed.contains(&played.board);
        self.mistakes().find(|own| own.board == played.board && !is_revealed)
    }

    /// The one on show, or else the next, or else the first.
    pub(super) fn mistake_to_retry(&self) -> Option<&Move> {
        let mistakes = || self.mistakes().filter(|played| can_be_retried(played));
        let ply = self.session().board().ply();
        mistakes().find(|played| played.ply() >= ply).or_else(|| mistakes().next())
    }

    /// A move that changed the result comes before a careless one in a game that was lost anyway.
    pub(super) fn go_to_first_mistake(&mut self) {
        let first = self.mistakes().find(|played| played.is_error()).or(self.mistakes().next());
        self.go_to_mistake(first.map(Move::ply));
    }

    pub(super) fn go_to_next_mistake(&mut self) {
        self.exercises.retry = None;
        self.go_to_mistake(self.next_mistake().map(Move::ply));
    }

    fn go_to_mistake(&mut self, ply: Option<usize>) {
        ply.into_iter().for_each(|ply| self.current.look().browse(ply));
    }

    pub(super) fn reveal(&mut self) {
        self.advice.revealed.push(self.board_on_show());
    }

    pub(super) fn begin_retry(&mut self, first_move: Option<Column>) {
        let Some(played) = self.mistake_to_retry() else { return };
        let task = beginning(&Exercise::of_mistake(played));
        self.go_to_mistake(Some(played.ply()));
        self.reveal();
        let run = ExerciseRun { task: Some(task), ..ExerciseRun::default() };
        self.exercises.retry = Some(Retry { run, first_move });
        self.summary();
    }
}
