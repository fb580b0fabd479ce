//! The window: what happens in each frame.

mod action_bar;
mod actions;
mod camera;
mod header;
mod input;
mod keys;
mod layout;
mod menu;
mod notice;
mod sheets;
mod state;
mod tabs;

use std::time::Duration;

use eframe::Storage;
use eframe::egui::Ui;
pub(crate) use state::Window;

use crate::design;
use crate::settings::VISIT;

const VERSION_1_KEYS: [&str; 3] = ["game", "ply", "paused"];

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.set_theme(self.settings.theme);
        design::begin_frame(&context);
        self.keys.begin_frame(&context);
        self.read_shortcuts();
        self.attend(&context);
        self.attend_to_camera();
        // A command changes the view, and what is drawn in one frame must be of one view.
        let headline = self.view.headline.clone();
        let pressed = self.lay_out(ui);
        self.show_sheet(&context);
        design::end_frame(&context, &headline);
        pressed.into_iter().for_each(|command| self.press(command));
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        self.settings.save(storage);
        storage.set_string(VISIT, self.app.visit());
        VERSION_1_KEYS.into_iter().for_each(|key| storage.remove_string(key));
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
