//! Giving each key a frame of its own.

use std::collections::VecDeque;

use eframe::egui::{Context, Event};

#[derive(Default)]
pub(super) struct Keys {
    /// Keys that came in one frame with an earlier one, and get a frame each.
    waiting: VecDeque<Event>,
}

impl Keys {
    /// Leaves this frame one key, since a frame acts on a key once however often it came.
    pub(super) fn begin_frame(&mut self, context: &Context) {
        if context.text_edit_focused() {
            return;
        }
        let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
        context.input_mut(|input| {
            for press in input.events.extract_if(.., is_press) {
                // A held key must stop when it is let go, so its repeats do not pile up.
                if self.waiting.is_empty() || !is_repeat(&press) {
                    self.waiting.push_back(press);
                }
            }
            input.events.extend(self.waiting.pop_front());
        });
        if !self.waiting.is_empty() {
            context.request_repaint();
        }
    }
}
