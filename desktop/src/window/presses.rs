//! What must be remembered of presses from one frame to the next.

use std::collections::VecDeque;

use eframe::egui::{Context, Event};

#[derive(Default)]
pub(super) struct Presses {
    /// Keys that came in one frame with an earlier one, and get a frame each.
    waiting_keys: VecDeque<Event>,
    /// Whether a menu was open at the end of the last frame, and whether one was at the last press.
    was_menu_open: bool,
    is_for_menu: bool,
}

impl Presses {
    /// Leaves this frame one key, since a frame acts on a key once however often it came.
    pub(super) fn begin_frame(&mut self, context: &Context) {
        if context.input(|input| input.pointer.any_pressed()) {
            self.is_for_menu = self.was_menu_open;
        }
        if context.text_edit_focused() {
            return;
        }
        let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
        context.input_mut(|input| {
            for press in input.events.extract_if(.., is_press) {
                // A held key must stop when it is let go, so its repeats do not pile up.
                if self.waiting_keys.is_empty() || !is_repeat(&press) {
                    self.waiting_keys.push_back(press);
                }
            }
            input.events.extend(self.waiting_keys.pop_front());
        });
        if !self.waiting_keys.is_empty() {
            context.request_repaint();
        }
    }

    pub(super) fn end_frame(&mut self, context: &Context) {
        self.was_menu_open = context.any_popup_open();
    }

    pub(super) fn closes_menu(&self, context: &Context) -> bool {
        self.is_for_menu && context.input(|input| input.pointer.any_released())
    }
}
