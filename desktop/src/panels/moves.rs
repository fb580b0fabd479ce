//! The move list, and the buttons that step through it.

use connect4_app::Command;
use connect4_app::view::{Control, MoveItem};
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align, Button, Grid, Rect, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};

use super::describe;
use crate::theme;

/// The list keeps this many points of height, even where the panel then has to scroll.
const LEAST_HEIGHT: f32 = 110.0;
/// A new grid learns its size over this many passes, and a scroll before that falls short.
const SETTLING_PASSES: u64 = 4;

/// First, back, forward and last. They stand above whatever changes height, so that they stay under
/// the pointer.
pub(crate) fn steps(ui: &mut Ui, steps: &[Control]) -> Vec<Command> {
    let mut pressed = Vec::new();
    if steps.is_empty() {
        return pressed;
    }
    ui.columns(steps.len(), |columns| {
        for (ui, step) in columns.iter_mut().zip(steps) {
            let button = Button::new(RichText::new(symbol(step)).size(18.0));
            let added =
                ui.vertical_centered_justified(|ui| ui.add_enabled(step.is_enabled, button));
            describe(&added.inner, Role::Button, &step.label);
            if added.inner.on_hover_text(&step.label).clicked() {
                pressed.push(step.command.clone());
            }
        }
    });
    pressed
}

pub(crate) fn symbol(step: &Control) -> &'static str {
    match step.command {
        Command::Browse(0) => "«",
        Command::StepBack => "‹",
        Command::StepForward => "›",
        _ => "»",
    }
}

/// Marks the ply on show, and goes to the one that is clicked.
pub(super) fn show(ui: &mut Ui, items: &[MoveItem], shown: usize) -> Option<Command> {
    // A list that scrolled by itself would swallow the swipe that is meant for the panel.
    if theme::is_for_fingers(ui) {
        return grid(ui, items, shown, false);
    }
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 8.0).max(LEAST_HEIGHT);
    let list =
        ScrollArea::vertical().id_salt("moves").max_height(height).auto_shrink([false, true]);
    list.show(ui, |ui| grid(ui, items, shown, true)).inner
}

fn grid(ui: &mut Ui, items: &[MoveItem], shown: usize, follows: bool) -> Option<Command> {
    // The list follows the move on show, but otherwise stays where the player scrolls it.
    let state = (shown, ui.ctx().content_rect(), items.iter().any(|item| item.grade.is_some()));
    let id = ui.scope_id().with("shown");
    let pass = ui.ctx().cumulative_pass_nr();
    let last: Option<((usize, Rect, bool), u64)> = ui.data(|data| data.get_temp(id));
    let since = last.filter(|(old, _)| *old == state).map_or(pass, |(_, since)| since);
    ui.data_mut(|data| data.insert_temp(id, (state, since)));
    let has_moved = follows && pass < since + SETTLING_PASSES;
    if has_moved {
        ui.ctx().request_repaint();
    }
    let width = (ui.available_width() - 16.0) / 2.0;
    let mut wanted = None;
    Grid::new("moves").striped(true).spacing([4.0, 1.0]).show(ui, |ui| {
        for (index, MoveItem { ply, short, label, grade }) in items.iter().enumerate() {
            let is_shown = *ply == shown;
            let text = RichText::new(short);
            let text = if is_shown { text } else { text.color(theme::grade(ui, *grade)) };
            let button = Button::selectable(is_shown, text).right_text("");
            let response = ui.add(button.min_size(vec2(width, 0.0)));
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_shown, label));
            if has_moved && *ply == shown.max(items[0].ply) {
                // A glide could outlast the passes that are asked for.
                response.scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
            }
            wanted = wanted.or(response.on_hover_text(label).clicked().then_some(*ply));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    wanted.map(Command::Browse)
}
