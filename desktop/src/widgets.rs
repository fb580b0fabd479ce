//! Small things that several parts of the window draw alike.

use eframe::egui::{Response, Role, Ui, WidgetInfo};

/// Says what a widget is to those who listen, where its own text does not.
pub(crate) fn describe(response: &Response, role: Role, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), label));
}

pub(crate) fn title(ui: &mut Ui, text: &str) {
    describe(&ui.heading(text), Role::Heading, text);
}
