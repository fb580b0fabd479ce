//! Word of what was just done, or of what went wrong.

use connect4_app::Command;
use eframe::egui::{Align2, Area, Frame, Id, Label, Order, RichText, Ui};

/// The seconds for which word of something done stays.
const MESSAGE_TIME: f64 = 4.0;
/// The same, if it offers a way back.
const OFFER_TIME: f64 = 12.0;
const WIDTH: f32 = 300.0;

/// A fault stays until it is dismissed or play goes on.
pub(crate) struct Notice {
    pub text: String,
    pub is_fault: bool,
    /// What undoes the thing that it tells of, and its label.
    pub undo: Option<(&'static str, Command)>,
    /// When it was first drawn.
    pub since: Option<f64>,
}

impl Notice {
    /// Shows the notice if there is one, and gives its way back if that is pressed.
    ///
    /// In a window it `floats` over the foot of the panel, so that it displaces nothing. On a phone it
    /// would cover a control, so it stands among the words.
    pub(super) fn show(slot: &mut Option<Self>, ui: &mut Ui, floats: bool) -> Option<Command> {
        slot.take_if(|notice| notice.has_expired(ui));
        slot.as_ref()?;
        if !floats {
            let group = Frame::group(ui.style()).show(ui, |ui| {
                ui.set_width(ui.available_width());
                Self::contents(slot, ui)
            });
            return group.inner;
        }
        let area = Area::new(Id::unique("notice")).anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0]);
        let popup = area.order(Order::Foreground).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(WIDTH);
                Self::contents(slot, ui)
            })
        });
        popup.inner.inner
    }

    fn has_expired(&mut self, ui: &Ui) -> bool {
        if self.is_fault {
            return false;
        }
        let now = ui.input(|input| input.time);
        let time = if self.undo.is_some() { OFFER_TIME } else { MESSAGE_TIME };
        let left = *self.since.get_or_insert(now) + time - now;
        ui.ctx().request_repaint_after_secs(left.max(0.0) as f32);
        left <= 0.0
    }

    fn contents(slot: &mut Option<Self>, ui: &mut Ui) -> Option<Command> {
        let Self { text, is_fault, undo, .. } = slot.as_ref()?;
        let colour =
            if *is_fault { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
        ui.add(Label::new(RichText::new(text).color(colour)).wrap());
        if !is_fault && undo.is_none() {
            return None;
        }
        let undo = undo.clone();
        let row = ui.horizontal(|ui| {
            if ui.button("OK").clicked() {
                *slot = None;
            }
            undo.filter(|(label, _)| ui.button(*label).clicked())
        });
        row.inner.map(|(_, command)| command)
    }
}
