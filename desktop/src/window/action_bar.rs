//! A phone's one row of the present mode's actions.

use connect4_app::seat_name;
use connect4_app::view::Control;
use connect4_core::Side;
use eframe::egui::{Button, RichText, Role, TextStyle, Ui, Vec2, vec2};

use super::actions::NEW;
use super::bars::{FINGER, leading};
use super::state::{Sheet, Window};
use crate::panels::blocks::{self, steady};
use crate::panels::{moves, seats};
use crate::theme;
use crate::widgets::describe;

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
        let (button, is_enabled) = match key {
            Key::Step(step) => (Button::new(RichText::new(label).size(18.0)), step.is_enabled),
            Key::Action(action) => (blocks::button(action), action.is_enabled),
            Key::Next(next) => (leading(next), next.is_enabled),
            Key::Opponent(_) | Key::NewGame | Key::More => (Button::new(label), true),
        };
        let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button.truncate()));
        if let Key::Step(step) = key {
            describe(&response.inner, Role::Button, &step.label);
        }
        match key {
            _ if !response.inner.clicked() => {}
            Key::Step(own) | Key::Action(own) | Key::Next(own) => self.run(own.command.clone()),
            Key::Opponent(side) => seats::ask(ui.ctx(), *side),
            Key::NewGame => self.act(&NEW),
            Key::More => self.sheet = Some(Sheet::More),
        }
    }
}
