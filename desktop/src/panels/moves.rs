//! The move list, and the buttons that step through it.

use connect4_app::Command;
use connect4_app::view::{Control, MoveItem};
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align, Button, Grid, Rect, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};

use crate::theme;

/// The list keeps this many points of height, even where the panel then has to scroll.
const LEAST_HEIGHT: f32 = 110.0;
/// A new grid learns its size over this many passes, and a scroll before that falls short.
const SETTLING_PASSES: u64 = 4;

/// First, back, forward and last. They stand above whatever changes height, so that they stay under
/// the pointer.
pub(crate) fn steps(ui: &mut Ui, steps: &[Control], pressed: &mut Vec<Command>) {
    if steps.is_empty() {
        return;
    }
    ui.columns(steps.len(), |columns| {
        for (ui, step) in columns.iter_mut().zip(steps) {
            let button = Button::new(RichText::new(symbol(step)).size(18.0));
            let response =
                ui.vertical_centered_justified(|ui| ui.add_enabled(step.is_enabled, button)).inner;
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, step.is_enabled, &step.label));
            if response.on_hover_text(&step.label).clicked() {
                pressed.push(step.command.clone());
            }
        }
    });
}

pub(crate) fn symbol(step: &Control) -> &'static str {
    match step.command {
        Command::Browse(0) => "«",
        Command::StepBack => "‹",
        Command::StepForward => "›",
        _ => "»",
    }
}

/// Marks the ply on show, and gives the one that was clicked.
pub(super) fn show(ui: &mut Ui, items: &[MoveItem], shown: usize) -> Option<usize> {
    // A list that scrolled by itself would swallow the swipe that is meant for the panel.
    if theme::is_for_fingers(ui) {
        return grid(ui, items, shown, false);
    }
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 8.0).max(LEAST_HEIGHT);
    let list =
        ScrollArea::vertical().id_salt("moves").max_height(height).auto_shrink([false, true]);
    list.show(ui, |ui| grid(ui, items, shown, true)).inner
}

fn grid(ui: &mut Ui, items: &[MoveItem], shown: usize, follows: bool) -> Option<usize> {
    // The list follows the move on show, but otherwise stays where the player scrolls it.
    let state = (shown, ui.ctx().content_rect(), items.iter().any(|item| item.grade.is_some()));
    let id = ui.scope_id().with("shown");
    let pass = ui.ctx().cumulative_pass_nr();
    let since = ui
        .data(|data| data.get_temp(id))
        .filter(|(old, _)| *old == state)
        .map_or(pass, |(_, since): ((usize, Rect, bool), u64)| since);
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
            let response = ui
                .add(Button::selectable(is_shown, text).right_text("").min_size(vec2(width, 0.0)));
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
    wanted
}
