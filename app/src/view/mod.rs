//! What is on show, in words and controls that any front end can draw.

mod advice;
mod bars;
mod board;
mod explorer;
mod learning;
mod pages;
mod panels;
mod parts;
mod progress;
mod scene;

use connect4_core::Voice;
pub use parts::{Bars, Block, Control, GameRow, Group, Item, MoveItem, View};
pub use scene::{Marks, Scene};

use crate::command::Mode;
use crate::state::App;
use crate::thinking::JobKind;

impl App {
    pub fn view(&self, voice: Voice) -> View {
        let mut view = self.board_view(voice);
        view.mode = (!self.editor.is_open()).then_some(self.mode);
        let is_awaited = |kind| kind != JobKind::Mistakes && self.jobs.is_busy(kind);
        view.is_busy = JobKind::ALL.into_iter().any(is_awaited);
        view.bars = self.bars();
        let said = Vec::from_iter(view.said()).join(" ");
        view.scene.name_cells_in(&said);
        view.panel = match (&self.editor.on_show, &self.exercises.retry, self.mode) {
            (Some(set_up), ..) => self.set_up_panel(set_up, voice),
            (_, Some(retry), _) => self.retry_panel(retry),
            (.., Mode::Play) => self.play_panel(voice),
            (.., Mode::Review) => self.review_panel(voice),
            (.., Mode::Learn) => self.learning_panel(voice),
            (.., Mode::Puzzles) => self.puzzle_panel(),
            (.., Mode::Progress) => self.progress_panel(voice),
        };
        view
    }
}
