//! The headline, the bar of modes, and a window's toolbar.

use connect4_app::view::Control;
use connect4_app::{Command, Mode};
use eframe::egui::{Align, Button, Label, Layout, RichText, Role, Sense, Spinner, Ui, Vec2, vec2};

use super::actions::NEW;
use super::state::{Shape, Sheet, Window};
use crate::board;
use crate::panels::blocks::{self, steady};
use crate::panels::describe;
use crate::theme;

const MODES: [Mode; 5] = [Mode::Play, Mode::Review, Mode::Learn, Mode::Puzzles, Mode::Progress];
const CAPTION_HEIGHT: f32 = 16.0;
/// The least width of anything that a finger has to hit.
pub(super) const FINGER: f32 = 42.0;

pub(super) fn leading(control: &Control) -> Button<'static> {
    Button::new(RichText::new(&control.label).color(theme::ON_ACCENT)).fill(theme::FRAME)
}

impl Window {
    pub(super) fn headline(&mut self, ui: &mut Ui) {
        let is_wide = self.shape == Shape::Wide;
        let room = vec2(ui.available_width(), if is_wide { 30.0 } else { FINGER });
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            if let Some(side) = self.view.side {
                board::small_disc(ui, side);
            }
            let size = match self.shape {
                Shape::Wide if room.x > 500.0 => 21.0,
                Shape::Sideways if !self.view.is_page => 14.5,
                _ => 16.0,
            };
            let is_upright = self.shape == Shape::Upright;
            let for_text = ui.available_width() - if is_upright { FINGER + 28.0 } else { 20.0 };
            ui.allocate_ui(vec2(for_text, room.y), |ui| {
                let text = RichText::new(&self.view.headline).strong().size(size);
                describe(&ui.add(Label::new(text).wrap()), Role::Heading, &self.view.headline);
            });
            if self.view.is_busy {
                describe(&ui.add(Spinner::new().size(13.0)), Role::ProgressIndicator, "Thinking");
            }
            if is_upright {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.menu_button(ui, Vec2::splat(FINGER))
                });
            }
        });
    }

    /// The room is kept even when empty, so that the board does not jump.
    pub(super) fn caption(&self, ui: &mut Ui) {
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), CAPTION_HEIGHT), Sense::hover());
        if let Some(caption) = &self.view.caption {
            ui.place(room, Label::new(RichText::new(caption).size(12.5)).truncate());
        }
    }

    fn menu_button(&mut self, ui: &mut Ui, size: Vec2) {
        steady(ui, "menu", |ui| {
            ui.spacing_mut().button_padding = Vec2::ZERO;
            let response = ui.add_sized(size, Button::new("").frame(false));
            describe(&response, Role::Button, "Menu");
            let centre = response.rect.center();
            for height in [-6.0, 0.0, 6.0] {
                let ink = ui.visuals().text_color();
                ui.painter().hline(centre.x - 9.0..=centre.x + 9.0, centre.y + height, (2.0, ink));
            }
            if response.clicked() {
                self.sheet = Some(Sheet::Menu);
            }
        });
    }

    pub(super) fn modes(&mut self, ui: &mut Ui, size: Vec2) {
        for mode in MODES {
            let button = Button::selectable(self.view.mode == Some(mode), format!("{mode:?}"));
            if !ui.add_sized(size, button).clicked() {
                continue;
            }
            if mode == Mode::Review && self.app.is_rated_game_under_way() {
                self.sheet = Some(Sheet::EarlyReview);
            } else {
                self.run(Command::Show(mode));
            }
        }
    }

    pub(super) fn modes_across(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 0.0;
        let size = vec2(ui.available_width() / MODES.len() as f32, FINGER);
        ui.horizontal(|ui| self.modes(ui, size));
    }

    pub(super) fn modes_down(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 0.0;
        let size = ui.available_size() / vec2(1.0, (MODES.len() + 1) as f32);
        self.menu_button(ui, size);
        self.modes(ui, size);
    }

    /// All of a mode's controls, for a window that has the room.
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let mut pressed = Vec::new();
        ui.horizontal_wrapped(|ui| {
            let bars = &self.view.bars;
            if let Some(next) = &bars.next {
                blocks::press(ui, next, leading(next), &mut pressed);
            }
            for control in bars.all() {
                blocks::press(ui, control, blocks::button(control), &mut pressed);
            }
            if self.view.mode == Some(Mode::Play) {
                self.button(ui, &NEW, false);
            }
        });
        self.run_all(pressed);
    }
}
