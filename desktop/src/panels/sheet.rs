//! A dialog. On a phone it rises from the foot of the screen.

use eframe::egui::{
    Align, Align2, Context, Frame, Id, InputState, Key, Layout, Modal, ScrollArea, Ui, Vec2,
};

const WIDTH: f32 = 400.0;
const MARGIN: f32 = 10.0;
/// This much of the screen is left above it, for its title and for a tap that closes it.
const HEADROOM: f32 = 110.0;

/// How far the keys of this frame move the contents down, in a sheet of this `height`.
fn scrolling(input: &InputState, height: f32) -> f32 {
    let steps =
        [(Key::PageUp, 0.8), (Key::ArrowUp, 0.2), (Key::ArrowDown, -0.2), (Key::PageDown, -0.8)];
    let pressed = steps.into_iter().filter(|&(key, _)| input.key_pressed(key));
    pressed.map(|(_, share)| share * height).sum()
}

/// Gives what `add` does with its contents, and whether the player has closed the sheet.
pub(crate) fn show<T>(context: &Context, title: &str, add: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let screen = context.content_rect().size();
    let id = Id::unique(("sheet", title));
    let anchor =
        if screen.x < WIDTH + 4.0 * MARGIN { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER };
    let modal = Modal::new(id)
        .area(Modal::default_area(id).anchor(anchor, Vec2::ZERO))
        .frame(Frame::popup(&context.global_style()).inner_margin(MARGIN));
    let response = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(screen.x - 2.0 * MARGIN - 2.0));
        let close = ui.horizontal(|ui| {
            super::title(ui, title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close")).inner
        });
        let height = screen.y - HEADROOM;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let shown = area.auto_shrink([false, true]).show(ui, |ui| {
            ui.scroll_with_delta(Vec2::Y * ui.input(|input| scrolling(input, height)));
            add(ui)
        });
        (shown.inner, close.inner.clicked())
    });
    let should_close = response.should_close();
    let (result, is_closed) = response.inner;
    (result, is_closed || should_close)
}
