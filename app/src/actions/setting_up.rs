//! Setting a position up, in such a way that no disc that was placed is lost.

use connect4_core::Game;

use crate::command::Mode;
use crate::learning::Page;
use crate::message::Refusal;
use crate::set_up::SetUp;
use crate::state::App;

impl App {
    /// Carries on with a set-up that was left, or else starts from the board on show.
    pub(super) fn begin_set_up(&mut self) {
        let set_up = self.drafts.set_aside.take();
        self.set_up = Some(set_up.unwrap_or_else(|| SetUp::like(&self.board_on_show())));
        self.drafts.left_from = None;
    }

    pub(super) fn edit_set_up(&mut self, edit: impl FnOnce(&mut SetUp)) -> Result<(), Refusal> {
        let set_up = self.set_up.as_mut().ok_or(Refusal::NotNow)?;
        let before = set_up.clone();
        edit(set_up);
        if set_up.columns != before.columns {
            self.drafts.earlier.push(before);
        }
        Ok(())
    }

    /// Closes the set-up, if there is one, and says whether there was. Undo in the next one leads to it.
    pub(super) fn end_set_up(&mut self) -> bool {
        self.set_up.take().map(|set_up| self.drafts.earlier.push(set_up)).is_some()
    }

    /// Leaves the set-up, if there is one, to be carried on with.
    pub(super) fn set_set_up_aside(&mut self) {
        if let Some(set_up) = self.set_up.take() {
            self.drafts.earlier.extend(self.drafts.set_aside.replace(set_up));
        }
    }

    pub(super) fn use_set_up(&mut self) -> Result<(), Refusal> {
        let set_up = self.set_up.as_ref().ok_or(Refusal::NotNow)?;
        let game = Game::new(set_up.board().map_err(Refusal::NotLegal)?);
        self.end_set_up();
        if self.mode == Mode::Learn && self.learning.place.page == Page::Openings {
            self.learning.place.explored = game;
            self.turn_to(Page::Openings);
        } else {
            self.study(game);
        }
        Ok(())
    }
}
