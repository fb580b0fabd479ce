//! The list of moves.

use connect4_app::Command;
use connect4_app::view::MoveItem;
use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align, Align2, Color32, ScrollArea, Ui, Vec2, vec2};

use crate::design::{List, Target, Type, palette};

const HEIGHT: f32 = 32.0;
const PADDING: f32 = 6.0;
/// In a table, this many moves stand side by side.
const MOVES_ACROSS: f32 = 6.0;

/// Marks the ply on show, and goes to the one that is clicked. Where there `is_room` it is a table, and
/// elsewhere one line that follows the move on show.
pub(super) fn show(
    ui: &mut Ui,
    list: &mut List,
    items: &[MoveItem],
    shown: usize,
    is_room: bool,
) -> Option<Command> {
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    if is_room {
        let width = (ui.available_width() / MOVES_ACROSS).floor();
        return ui.horizontal_wrapped(|ui| chips(ui, list, items, shown, Some(width))).inner;
    }
    let area = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    area.show(ui, |ui| ui.horizontal(|ui| chips(ui, list, items, shown, None)).inner).inner
}

fn chips(
    ui: &mut Ui,
    list: &mut List,
    items: &[MoveItem],
    shown: usize,
    width: Option<f32>,
) -> Option<Command> {
    let colours = palette(ui);
    // The line follows the move on show, but otherwise stays where the player scrolls it.
    let id = ui.scope_id().with("shown");
    let state = (shown, items.iter().any(|item| item.grade.is_some()));
    let has_moved = ui.data_mut(|data| {
        let before = data.get_temp(id);
        data.insert_temp(id, state);
        before != Some(state)
    });
    let mut wanted = None;
    for MoveItem { ply, short, label, grade } in items {
        let is_shown = *ply == shown;
        let own_width = width.unwrap_or_else(|| Type::Small.width(ui, short) + 2.0 * PADDING);
        let (_, rect) = ui.allocate_space(vec2(own_width, HEIGHT));
        let key = ply.to_string();
        let target = Target {
            key: Some(&key),
            is_selected: Some(is_shown),
            list: Some(list),
            ..Target::new(label)
        };
        let touch = target.sense(ui, rect);
        touch.paint_ground(ui, if is_shown { colours.chosen } else { Color32::TRANSPARENT });
        let place = (Align2::LEFT_CENTER, rect.left_center() + vec2(PADDING, 0.0));
        let text = Type::Small.line(ui, place, own_width - PADDING, short, colours.grade(*grade));
        if is_shown {
            ui.painter().hline(text.x_range(), text.bottom() + 1.0, (1.5, colours.accent));
        }
        if is_shown && has_moved && width.is_none() {
            touch.response.scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
        }
        wanted = wanted.or(touch.is_pressed.then_some(Command::Browse(*ply)));
    }
    wanted
}
