//! The parts of the side panel, the dialogs, and the small things that they draw alike.

pub(crate) mod blocks;
pub(crate) mod chart;
mod graph;
pub(crate) mod moves;
pub(crate) mod new_game;
pub(crate) mod seats;
pub(crate) mod sheet;

use eframe::egui::{Response, Role, Ui, WidgetInfo};

/// Says what a widget is to those who listen, where its own text does not.
pub(crate) fn describe(response: &Response, role: Role, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), label));
}

fn title(ui: &mut Ui, text: &str) {
    describe(&ui.heading(text), Role::Heading, text);
}
