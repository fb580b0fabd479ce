//! Setting positions up, in such a way that no disc that was placed is lost.

use connect4_core::{Board, Game};

use crate::command::Mode;
use crate::message::Refusal;
use crate::set_up::SetUp;

#[derive(Debug, Default)]
pub(crate) struct SetUpEditor {
    /// While there is one, it is on show in place of the mode.
    pub on_show: Option<SetUp>,
    /// One that was left by going to another mode, which setting up carries on with.
    pub set_aside: Option<SetUp>,
    /// The mode that it was left from, whose tab leads back to it.
    pub left_from: Option<Mode>,
    /// What undo goes back to, the latest last.
    earlier: Vec<SetUp>,
}

impl SetUpEditor {
    pub(crate) fn is_open(&self) -> bool {
        self.on_show.is_some()
    }

    /// Carries on with a set-up that was left, or else starts from `board`.
    pub(crate) fn begin(&mut self, board: &Board) {
        self.on_show = Some(self.set_aside.take().unwrap_or_else(|| SetUp::like(board)));
        self.left_from = None;
    }

    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut SetUp)) {
        let Some(set_up) = &mut self.on_show else { return };
        let before = set_up.clone();
        edit(set_up);
        if set_up.columns != before.columns {
            self.earlier.push(before);
        }
    }

    /// The game that starts from the set-up on show.
    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        let set_up = self.on_show.as_ref().ok_or(Refusal::NotNow)?;
        Ok(Game::new(set_up.board().map_err(Refusal::NotLegal)?))
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.on_show = self.earlier.pop();
    }

    /// Closes the set-up, if there is one, and says whether there was. Undo in the next one leads to it.
    pub(crate) fn close(&mut self) -> bool {
        self.on_show.take().map(|set_up| self.earlier.push(set_up)).is_some()
    }

    /// Leaves the set-up, if there is one, to be carried on with.
    pub(crate) fn put_aside(&mut self) {
        if let Some(set_up) = self.on_show.take() {
            self.earlier.extend(self.set_aside.replace(set_up));
        }
    }
}
