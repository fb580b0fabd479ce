//! The headline, the bar of modes, and the bar of the present mode's actions.

use connect4_app::view::Control;
use connect4_app::{Command, Mode, seat_name};
use connect4_core::Side;
use eframe::egui::{
    Align, Button, Label, Layout, Response, RichText, Role, Sense, Spinner, TextStyle, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::actions::Action;
use super::layout::Shape;
use super::menus::Sheet;
use super::state::Window;
use crate::board;
use crate::panels::blocks::{self, steady};
use crate::panels::{moves, seats};
use crate::theme;

const MODES: [Mode; 5] = [Mode::Play, Mode::Review, Mode::Learn, Mode::Puzzles, Mode::Progress];
const CAPTION_HEIGHT: f32 = 16.0;
/// The least width of anything that a finger has to hit.
const FINGER: f32 = 42.0;
const GAP: f32 = 4.0;

/// A button in a phone's bar of actions.
enum Key {
    Step(Control),
    Action(Control),
    Next(Control),
    Opponent(Side),
    NewGame,
    More,
}

fn leading(control: &Control) -> Button<'static> {
    Button::new(RichText::new(&control.label).color(theme::ON_ACCENT)).fill(theme::FRAME)
}

impl Window {
    pub(super) fn headline(&mut self, ui: &mut Ui) {
        let is_wide = self.shape == Shape::Wide;
        let room = vec2(ui.available_width(), if is_wide { 30.0 } else { FINGER });
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            if let Some(side) = self.view.side {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
                board::disc(ui.painter(), rect.center(), 11.0, side);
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
                let label = ui.add(Label::new(text).wrap());
                label.widget_info(|| WidgetInfo::labeled(Role::Heading, true, &self.view.headline));
            });
            if self.view.is_busy {
                let spinner = ui.add(Spinner::new().size(13.0));
                spinner
                    .widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, "Thinking"));
            }
            if is_upright {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.menu_key(ui, Vec2::splat(FINGER))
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

    fn menu_key(&mut self, ui: &mut Ui, size: Vec2) {
        steady(ui, "menu", |ui| {
            ui.spacing_mut().button_padding = Vec2::ZERO;
            let response = ui.add_sized(size, Button::new("").frame(false));
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Menu"));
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

    fn mode(&mut self, ui: &mut Ui, mode: Mode, size: Vec2) {
        let button = Button::selectable(self.view.mode == Some(mode), format!("{mode:?}"));
        if !ui.add_sized(size, button).clicked() {
            return;
        }
        if mode == Mode::Review && self.app.is_rated_game_under_way() {
            self.sheet = Some(Sheet::EarlyReview);
        } else {
            self.run(Command::Show(mode));
        }
    }

    pub(super) fn modes_in_a_row(&mut self, ui: &mut Ui) {
        let size = vec2(0.0, ui.spacing().interact_size.y.max(28.0));
        MODES.into_iter().for_each(|mode| self.mode(ui, mode, size));
    }

    pub(super) fn modes_across(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 0.0;
        let size = vec2(ui.available_width() / MODES.len() as f32, FINGER);
        ui.horizontal(|ui| MODES.into_iter().for_each(|mode| self.mode(ui, mode, size)));
    }

    pub(super) fn modes_down(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 0.0;
        let size = ui.available_size() / vec2(1.0, (MODES.len() + 1) as f32);
        self.menu_key(ui, size);
        MODES.into_iter().for_each(|mode| self.mode(ui, mode, size));
    }

    /// All of a mode's controls, for a window that has the room.
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let mut pressed = Vec::new();
        ui.horizontal_wrapped(|ui| {
            let bars = &self.view.bars;
            let buttons = bars.all().map(|control| (control, blocks::button(control)));
            for (control, button) in
                bars.next.iter().map(|next| (next, leading(next))).chain(buttons)
            {
                if blocks::press(ui, control, button) {
                    pressed.push(control.command.clone());
                }
            }
            if self.view.mode == Some(Mode::Play) {
                self.button(ui, Action::New, false);
            }
        });
        self.run_all(pressed);
    }

    fn keys(&self) -> Vec<Key> {
        let bars = &self.view.bars;
        let mut keys = Vec::new();
        if let [_, back, forward, _] = &bars.steps[..]
            && bars.is_stepping
        {
            keys.extend([back, forward].map(|step| Key::Step(step.clone())));
        }
        keys.extend(bars.opponent.map(Key::Opponent));
        keys.extend(bars.actions.iter().cloned().map(Key::Action));
        keys.extend(bars.opponent.map(|_| Key::NewGame));
        keys.extend(bars.next.clone().map(Key::Next));
        keys.extend((!self.view.is_page && !bars.tools.is_empty()).then_some(Key::More));
        keys
    }

    fn label_of(&self, key: &Key) -> String {
        match key {
            Key::Step(step) => moves::symbol(step).to_owned(),
            Key::Action(control) | Key::Next(control) => control.label.clone(),
            Key::Opponent(side) => format!("vs {}", seat_name(self.app.session().seat(*side))),
            Key::NewGame => "New".to_owned(),
            Key::More => "More".to_owned(),
        }
    }

    /// A phone's few actions, in one row. Each has its label's width, and a like share of what is left.
    pub(super) fn action_bar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        let keys = self.keys();
        let font = TextStyle::Button.resolve(ui.style());
        let width_of = |key| {
            let text =
                ui.painter().layout_no_wrap(self.label_of(key), font.clone(), theme::ON_ACCENT);
            text.size().x.max(FINGER - 2.0 * GAP)
        };
        let widths = Vec::from_iter(keys.iter().map(width_of));
        let spare = ui.available_width() + GAP - widths.iter().sum::<f32>();
        let share = spare / keys.len() as f32 - GAP;
        ui.horizontal(|ui| {
            for (key, width) in keys.iter().zip(widths) {
                let size = vec2(width + share, FINGER);
                steady(ui, ("key", self.label_of(key)), |ui| self.key(ui, key, size));
            }
        });
    }

    fn key(&mut self, ui: &mut Ui, key: &Key, size: Vec2) {
        let label = self.label_of(key);
        let add = |ui: &mut Ui, button: Button<'_>, is_enabled| -> Response {
            ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button.truncate())).inner
        };
        let (control, response) = match key {
            Key::Step(step) => {
                let response =
                    add(ui, Button::new(RichText::new(label).size(18.0)), step.is_enabled);
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, step.is_enabled, &step.label)
                });
                (step, response)
            }
            Key::Action(action) => (action, add(ui, blocks::button(action), action.is_enabled)),
            Key::Next(next) => (next, add(ui, leading(next), next.is_enabled)),
            Key::Opponent(_) | Key::NewGame | Key::More => {
                if add(ui, Button::new(label), true).clicked() {
                    match key {
                        Key::Opponent(side) => seats::ask(ui.ctx(), *side),
                        Key::NewGame => self.act(Action::New, ui.ctx()),
                        _ => self.sheet = Some(Sheet::More),
                    }
                }
                return;
            }
        };
        if response.clicked() {
            self.run(control.command.clone());
        }
    }
}
