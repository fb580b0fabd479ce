//! The window: what happens in each frame.

mod action_bar;
mod actions;
mod bars;
mod camera;
mod input;
mod layout;
mod menus;
mod notice;
mod presses;
mod state;

use std::time::Duration;

use connect4_app::Command;
use eframe::Storage;
use eframe::egui::Ui;
pub(crate) use state::Window;

use crate::panels::new_game::NewGame;
use crate::panels::seats;
use crate::settings::VISIT;

const VERSION_1_KEYS: [&str; 3] = ["game", "ply", "paused"];

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.set_theme(self.settings.theme);
        self.presses.begin_frame(&context);
        self.read_shortcuts();
        self.attend(&context);
        self.attend_to_camera();
        self.lay_out(ui);
        if self.new_game.is_some() {
            if let Some(board) = NewGame::show(&mut self.new_game, &context) {
                self.run(Command::new_game(board));
            }
            if self.new_game.is_none() {
                self.run(Command::Hold(false));
            }
        }
        self.sheets(&context);
        if let Some(command) = seats::dialog(&context, self.app.session()) {
            self.sheet = None;
            self.run(command);
        }
        self.presses.end_frame(&context);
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
