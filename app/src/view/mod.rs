//! What is on show, in words and controls that any front end can draw.

mod advice;
mod bars;
mod board;
mod cards;
mod explorer;
mod games;
mod learning;
mod moves;
mod pages;
mod panels;
mod parts;
mod progress;
mod review;
mod scene;

pub use cards::PlayerCard;
use connect4_core::Voice;
pub use games::{GameRow, Group};
pub use moves::MoveItem;
pub use parts::{Bars, Block, Control, Figure, Item, View};
pub use scene::{Marks, Scene};

use crate::screens::Screen;
use crate::state::App;
use crate::thinking::JobKind;

impl App {
    pub fn view(&self, voice: Voice) -> View {
        let mut view = self.board_view(voice);
        view.mode = self.mode;
        view.screen = self.screen();
        let is_awaited = |kind| kind != JobKind::Mistakes && self.jobs.is_busy(kind);
        view.is_busy = JobKind::ALL.into_iter().any(is_awaited);
        view.bars = self.bars();
        view.panel = match view.screen {
            Screen::SetUp => self.set_up_panel(voice),
            Screen::Retry => Vec::new(),
            Screen::Play => self.play_panel(voice),
            Screen::Review => self.review_panel(voice),
            Screen::Page(page) => self.page_blocks(page, voice),
            Screen::Exercise => self.exercise_panel(),
            Screen::Puzzles => self.puzzle_panel(),
            Screen::Progress => self.progress_panel(voice),
        };
        view
    }
}
