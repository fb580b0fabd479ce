//! A dialog. On a phone it rises from the foot of the screen.

use eframe::egui::{
    Align, Align2, Context, Frame, Id, Layout, Modal, Role, ScrollArea, Ui, Vec2, WidgetInfo,
};

const WIDTH: f32 = 400.0;
const MARGIN: f32 = 10.0;
/// This much of the screen is left above it, for its title and for a tap that closes it.
const HEADROOM: f32 = 110.0;

/// Gives what `contents` does, and whether the player has closed the sheet.
pub(crate) fn show<T>(
    context: &Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let screen = context.content_rect().size();
    let id = Id::unique(("sheet", title));
    let anchor =
        if screen.x < WIDTH + 4.0 * MARGIN { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER };
    let modal = Modal::new(id)
        .area(Modal::default_area(id).anchor(anchor, Vec2::ZERO))
        .frame(Frame::popup(&context.global_style()).inner_margin(MARGIN));
    let response = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(screen.x - 2.0 * MARGIN - 2.0));
        let is_closed = ui.horizontal(|ui| {
            ui.heading(title).widget_info(|| WidgetInfo::labeled(Role::Heading, true, title));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked())
                .inner
        });
        let height = screen.y - HEADROOM;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        (area.auto_shrink([false, true]).show(ui, contents).inner, is_closed.inner)
    });
    let should_close = response.should_close();
    let (result, is_closed) = response.inner;
    (result, is_closed || should_close)
}
