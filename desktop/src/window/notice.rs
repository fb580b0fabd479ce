//! Word of what was just done, or of what went wrong. It floats, so that it displaces nothing.

use connect4_app::Command;
use eframe::egui::{Align2, Area, Frame, Id, Order, Rect, Ui, Vec2, vec2};

use crate::design::{self, Button, CORNER, GAP, Icon, MARGIN, TIGHT, Type, palette};
use crate::panels::controls::ROW;

/// The seconds for which word of something done stays.
const MESSAGE_TIME: f64 = 4.0;
/// The same, if it offers a way back.
const OFFER_TIME: f64 = 8.0;
const ICON_WIDTH: f32 = 26.0;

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
    /// Shows the notice, if there is one, at the foot of `room`. Gives its way back if that is pressed.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui, room: Rect) -> Option<Command> {
        slot.take_if(|notice| notice.has_expired(ui));
        let notice = slot.as_ref()?;
        let colours = palette(ui);
        let area = Area::new(Id::unique("notice"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(room.center_bottom());
        let frame = Frame::new().fill(colours.ink).corner_radius(CORNER);
        let shown = area
            .order(Order::Middle)
            .show(ui.ctx(), |ui| frame.show(ui, |ui| notice.contents(ui, room.width())).inner);
        let pressed = shown.inner.then(|| slot.take())??;
        pressed.undo.map(|(_, command)| command)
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

    /// Says whether its one button was pressed.
    fn contents(&self, ui: &mut Ui, width: f32) -> bool {
        let colours = palette(ui);
        let label = self.undo.as_ref().map(|(label, _)| *label).or(self.is_fault.then_some("OK"));
        let button_width = label.map_or(0.0, |label| Button::width_for(ui, label) + TIGHT);
        let left = MARGIN + if self.is_fault { ICON_WIDTH } else { 0.0 };
        let text_width = width - left - button_width - GAP;
        let text_height = Type::Small.height(ui, &self.text, text_width);
        let least = if label.is_some() { ROW } else { 0.0 };
        let (_, rect) = ui.allocate_space(vec2(width, (text_height + 2.0 * GAP).max(least)));
        if self.is_fault {
            Icon::TriangleAlert.paint(
                ui.painter(),
                rect.left_center() + vec2(MARGIN + 9.0, 0.0),
                18.0,
                colours.page,
            );
        }
        let text = Align2::LEFT_CENTER
            .anchor_size(rect.left_center() + vec2(left, 0.0), vec2(text_width, text_height));
        Type::Small.paragraph(
            &mut design::region(ui, "notice text", text),
            &self.text,
            colours.page,
        );
        let size = Vec2::new(button_width - TIGHT, ROW - GAP);
        let place = Align2::RIGHT_CENTER.align_size_within_rect(size, rect.shrink(TIGHT));
        label.is_some_and(|label| Button::plain(label).show(ui, place))
    }
}
