//! Anything that can be pressed, apart from how it looks.

use eframe::egui::{Color32, CursorIcon, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo};

use super::focus::{self, List, Member};
use super::{CORNER, palette, taps};

pub(crate) struct Target<'a> {
    /// What it is called to those who listen.
    pub name: &'a str,
    /// What tells it from the others in its scope, if its name changes or is not its own.
    pub key: Option<&'a str>,
    pub is_enabled: bool,
    /// Whether it is on, if it is a switch or one of several choices.
    pub is_selected: Option<bool>,
    /// Whether people press it several times in a row, as they do a step through a game.
    pub repeats: bool,
    pub list: Option<&'a mut List>,
}

/// What has been done to a target in this frame.
pub(crate) struct Touch {
    pub response: Response,
    pub is_pressed: bool,
    is_enabled: bool,
}

impl<'a> Target<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        Self { name, key: None, is_enabled: true, is_selected: None, repeats: false, list: None }
    }

    pub(crate) fn sense(self, ui: &Ui, rect: Rect) -> Touch {
        let Self { name, key, is_enabled, is_selected, repeats, list } = self;
        let id = ui.scope_id().with(key.unwrap_or(name));
        let is_stop = list.as_ref().is_none_or(|list| list.stop.is_none_or(|stop| stop == id));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let response =
            ui.interact(rect, id, if is_stop || has_focus { Sense::click() } else { Sense::CLICK });
        response.widget_info(|| WidgetInfo {
            selected: is_selected,
            ..WidgetInfo::labeled(Role::Button, is_enabled, name)
        });
        let member = Member { id, rect, is_selected: is_selected == Some(true) };
        focus::note(ui.ctx(), member);
        if let Some(list) = list {
            list.members.push(member);
            // This tells the site's mirror which list it is in.
            ui.ctx().accesskit_node_builder(id, |node| {
                node.set_class_name(list.id.value().to_string())
            });
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if is_enabled && response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        Touch {
            is_pressed: taps::is_pressed(&response, repeats) && is_enabled,
            response,
            is_enabled,
        }
    }
}

impl Touch {
    /// Paints its ground, which answers the pointer and shows the focus.
    pub(crate) fn paint_ground(&self, ui: &Ui, fill: Color32) {
        let Self { response, is_enabled, .. } = self;
        // A finger that has been lifted is over nothing.
        let is_hovered = response.hovered() && !ui.input(|input| input.has_touch_screen());
        let shade = match (response.is_pointer_button_down_on(), is_hovered) {
            _ if !is_enabled => 0.0,
            (true, _) => 0.12,
            (false, true) => 0.05,
            (false, false) => 0.0,
        };
        ui.painter().rect_filled(response.rect, CORNER, fill);
        ui.painter().rect_filled(response.rect, CORNER, palette(ui).ink.gamma_multiply(shade));
        if response.has_focus() {
            ui.painter().rect_stroke(
                response.rect,
                CORNER,
                (2.5, palette(ui).ink),
                StrokeKind::Inside,
            );
        }
    }
}

/// Says what a painted thing is to those who listen.
pub(crate) fn describe(response: &Response, role: Role, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, true, label));
}
