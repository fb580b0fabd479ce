//! Word of what was just done, or of what went wrong.

use connect4_app::Command;
use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Order, RichText, Ui};

use super::state::Window;

/// The seconds for which word of something done stays.
const MESSAGE_TIME: f64 = 4.0;
/// The same, if it offers a way back.
const OFFER_TIME: f64 = 12.0;
const WIDTH: f32 = 300.0;

/// A fault stays until it is dismissed or play goes on.
#[derive(Clone)]
pub(crate) struct Notice {
    pub text: String,
    pub is_fault: bool,
    /// What undoes the thing that it tells of, and its label.
    pub undo: Option<(&'static str, Command)>,
    /// When it was first drawn.
    pub since: Option<f64>,
}

impl Window {
    /// In a window it floats over the foot of the panel, so that it displaces nothing.
    pub(super) fn floating_notice(&mut self, context: &Context) {
        let Some(notice) = self.present_notice(context) else { return };
        let area = Area::new(Id::unique("notice"))
            .anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0])
            .order(Order::Foreground);
        area.show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(WIDTH);
                self.notice_itself(ui, notice);
            });
        });
    }

    /// On a phone it would cover a control, so it stands among the words.
    pub(super) fn notice_in_line(&mut self, ui: &mut Ui) {
        let Some(notice) = self.present_notice(ui.ctx()) else { return };
        Frame::group(ui.style()).show(ui, |ui| {
            ui.set_width(ui.available_width());
            self.notice_itself(ui, notice);
        });
    }

    fn present_notice(&mut self, context: &Context) -> Option<Notice> {
        let now = context.input(|input| input.time);
        let notice = self.notice.as_mut()?;
        let time = if notice.undo.is_some() { OFFER_TIME } else { MESSAGE_TIME };
        let left = *notice.since.get_or_insert(now) + time - now;
        if !notice.is_fault {
            self.notice.take_if(|_| left <= 0.0);
            context.request_repaint_after_secs(left.max(0.0) as f32);
        }
        self.notice.clone()
    }

    fn notice_itself(&mut self, ui: &mut Ui, Notice { text, is_fault, undo, .. }: Notice) {
        let colour = if is_fault { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
        ui.add(Label::new(RichText::new(text).color(colour)).wrap());
        if !is_fault && undo.is_none() {
            return;
        }
        ui.horizontal(|ui| {
            if ui.button("OK").clicked() {
                self.notice = None;
            }
            if let Some((label, undo)) = undo
                && ui.button(label).clicked()
            {
                self.run(undo);
            }
        });
    }
}
