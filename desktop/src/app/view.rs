//! What is on show, and what a click on it means.

use connect4_core::Board;

use super::{App, Mode};
use crate::board::Pick;
use crate::brain::{Answer, Question};
use crate::view::View;

impl App {
    /// Whether verdicts and threats would give no puzzle away.
    pub(super) fn may_study(&self) -> bool {
        self.is_on_game() || self.is_in(Mode::Puzzles) && self.puzzling.is_settled()
    }

    pub(super) fn shows_analysis(&self) -> bool {
        let game = self.play.session.game();
        // A board with no moves has only its columns to review.
        let is_bare_board = game.board().ply() > 0 && !game.can_undo() && !game.can_redo();
        (self.settings.analysis || self.mode == Mode::Review && is_bare_board) && self.may_study()
    }

    pub(super) fn mode_view(&self) -> View {
        match (&self.set_up, self.mode) {
            (Some(set_up), _) => set_up.view(),
            (None, Mode::Play | Mode::Progress) => self.play.view(),
            (None, Mode::Review) => self.reviewing.view(&self.play.session, self.shows_analysis()),
            (None, Mode::Puzzles) => self.puzzling.view(),
        }
    }

    /// What the mode wants shown, with the coach's marks and the verdicts.
    pub(crate) fn view(&mut self) -> View {
        let mut view = self.mode_view();
        self.coach.follow(&mut view);
        if self.shows_threats && self.may_study() {
            view.scene.show_threats();
        }
        match self
            .analyst
            .answer(&Question::Analyze(view.scene.board))
            .filter(|_| self.shows_analysis())
        {
            Some(Answer::Verdicts(verdicts)) => view.scene.verdicts = Some(verdicts.clone()),
            Some(Answer::Refused(cause)) => view.remark = Some(format!("No analysis: {cause}.")),
            _ => {}
        }
        view
    }

    /// `board` is the one that the player saw.
    pub(super) fn pick(&mut self, pick: Pick, board: &Board) {
        self.message = None;
        let is_waiting = self.play.is_waiting();
        let session = &mut self.play.session;
        match (&mut self.set_up, self.mode) {
            (Some(set_up), _) => set_up.pick(pick),
            (None, Mode::Puzzles) => self.puzzling.play(pick.column),
            (None, Mode::Review) => {
                session.browse(board.ply());
                session.explore();
                let _ = session.play(pick.column);
            }
            (None, _) => {
                if is_waiting {
                    session.explore();
                }
                let _ = session.play(pick.column);
            }
        }
    }
}
