//! A phone's one row of the present mode's actions.

use connect4_app::seat_name;
use connect4_app::view::Control;
use connect4_core::Side;
use eframe::egui::{Button, RichText, Role, TextStyle, Ui, Vec2, vec2};

use super::actions::NEW;
use super::bars::{FINGER, leading};
use super::state::{Sheet, Window};
use crate::panels::blocks::{self, steady};
use crate::panels::{describe, moves, seats};
use crate::theme;

const GAP: f32 = 4.0;

/// A button in a phone's bar of actions.
enum BarButton {
    Step(Control),
    Action(Control),
    Next(Control),
    Opponent(Side),
    NewGame,
    More,
}

impl Window {
    fn buttons(&self) -> Vec<BarButton> {
        let bars = &self.view.bars;
        let mut buttons = Vec::new();
        if let [_, back, forward, _] = &bars.steps[..]
            && bars.is_stepping
        {
            buttons.extend([back, forward].map(|step| BarButton::Step(step.clone())));
        }
        buttons.extend(bars.opponent.map(BarButton::Opponent));
        buttons.extend(bars.actions.iter().cloned().map(BarButton::Action));
        buttons.extend(bars.opponent.map(|_| BarButton::NewGame));
        buttons.extend(bars.next.clone().map(BarButton::Next));
        buttons.extend((!self.view.is_page && !bars.tools.is_empty()).then_some(BarButton::More));
        buttons
    }

    fn label_of(&self, kind: &BarButton) -> String {
        match kind {
            BarButton::Step(step) => moves::symbol(step).to_owned(),
            BarButton::Action(control) | BarButton::Next(control) => control.label.clone(),
            BarButton::Opponent(side) => {
                format!("vs {}", seat_name(self.app.session().seat(*side)))
            }
            BarButton::NewGame => "New".to_owned(),
            BarButton::More => "More".to_owned(),
        }
    }

    /// A phone's few actions, in one row. Each has its label's width, and a like share of what is left.
    pub(super) fn action_bar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        let buttons = self.buttons();
        let font = TextStyle::Button.resolve(ui.style());
        let width_of = |kind| {
            let text =
                ui.painter().layout_no_wrap(self.label_of(kind), font.clone(), theme::ON_ACCENT);
            text.size().x.max(FINGER - 2.0 * GAP)
        };
        let widths = Vec::from_iter(buttons.iter().map(width_of));
        let spare = ui.available_width() + GAP - widths.iter().sum::<f32>();
        let share = spare / buttons.len() as f32 - GAP;
        ui.horizontal(|ui| {
            for (kind, width) in buttons.iter().zip(widths) {
                let size = vec2(width + share, FINGER);
                steady(ui, ("key", self.label_of(kind)), |ui| self.bar_button(ui, kind, size));
            }
        });
    }

    fn bar_button(&mut self, ui: &mut Ui, kind: &BarButton, size: Vec2) {
        let label = self.label_of(kind);
        let (button, is_enabled) = match kind {
            BarButton::Step(step) => {
                (Button::new(RichText::new(label).size(18.0)), step.is_enabled)
            }
            BarButton::Action(action) => (blocks::button(action), action.is_enabled),
            BarButton::Next(next) => (leading(next), next.is_enabled),
            BarButton::Opponent(_) | BarButton::NewGame | BarButton::More => {
                (Button::new(label), true)
            }
        };
        let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button.truncate()));
        if let BarButton::Step(step) = kind {
            describe(&response.inner, Role::Button, &step.label);
        }
        match kind {
            _ if !response.inner.clicked() => {}
            BarButton::Step(own) | BarButton::Action(own) | BarButton::Next(own) => {
                self.run(own.command.clone())
            }
            BarButton::Opponent(side) => seats::ask(ui.ctx(), *side),
            BarButton::NewGame => self.act(&NEW),
            BarButton::More => self.sheet = Some(Sheet::More),
        }
    }
}
