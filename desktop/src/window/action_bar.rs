//! A phone's one row of the present mode's actions.

use connect4_app::seat_name;
use connect4_app::view::Control;
use connect4_core::Side;
use eframe::egui::{Button, Response, RichText, Role, TextStyle, Ui, Vec2, WidgetInfo, vec2};

use super::actions::Action;
use super::bars::{FINGER, leading};
use super::menus::Sheet;
use super::state::Window;
use crate::panels::blocks::{self, steady};
use crate::panels::{moves, seats};
use crate::theme;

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

impl Window {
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
