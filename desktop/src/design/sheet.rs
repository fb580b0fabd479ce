//! A dialog. On a phone it rises from the foot of the screen.

use eframe::egui::{
    Align2, Color32, Context, CornerRadius, Frame, Id, InputState, Key, Margin, Modal, Rect, Role,
    ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::{Button, FINGER, GAP, Icon, MARGIN, Type, describe, region, steady, strip, taps};

const WIDTH: f32 = 400.0;
const CORNER: u8 = 16;
/// This much of the screen is left above it.
const HEADROOM: f32 = 16.0;

pub(crate) struct Sheet<'a> {
    pub title: &'a str,
    /// The height of its contents, which scroll. It is fixed, so that nothing moves when they change.
    pub height: f32,
    /// The label of a button that stays in view at its foot.
    pub main: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reply {
    Main,
    Close,
}

/// How far the keys of this frame move the contents down, in a sheet of this `height`.
fn scrolling(input: &InputState, height: f32) -> f32 {
    let steps = [(Key::PageUp, 0.8), (Key::PageDown, -0.8)];
    let pressed = steps.into_iter().filter(|&(key, _)| input.key_pressed(key));
    pressed.map(|(_, share)| share * height).sum()
}

impl Sheet<'_> {
    pub(crate) fn show(self, context: &Context, add: impl FnOnce(&mut Ui)) -> Option<Reply> {
        let screen = context.content_rect().size();
        let id = Id::unique(("sheet", self.title));
        let is_narrow = screen.x < WIDTH + 4.0 * MARGIN;
        let (anchor, width, corners) = if is_narrow {
            (Align2::CENTER_BOTTOM, screen.x, CornerRadius { nw: CORNER, ne: CORNER, sw: 0, se: 0 })
        } else {
            (Align2::CENTER_CENTER, WIDTH, CornerRadius::same(CORNER))
        };
        let fill = context.global_style().visuals.window_fill;
        let modal = Modal::new(id)
            .area(Modal::default_area(id).anchor(anchor, Vec2::ZERO))
            .backdrop_color(Color32::from_black_alpha(130))
            .frame(Frame::new().fill(fill).corner_radius(corners).inner_margin(MARGIN));
        let shown = modal.show(context, |ui| {
            ui.set_width(width - 2.0 * MARGIN);
            steady(ui, id, |ui| self.contents(ui, screen.y, add))
        });
        let is_escaped = context.input(|input| input.key_pressed(Key::Escape));
        let is_dismissed = is_escaped || taps::is_pressed(&shown.backdrop_response, false);
        shown.inner.or(is_dismissed.then_some(Reply::Close))
    }

    fn contents(
        &self,
        ui: &mut Ui,
        screen_height: f32,
        add: impl FnOnce(&mut Ui),
    ) -> Option<Reply> {
        let top = strip(ui, FINGER - GAP);
        let ink = super::palette(ui).ink;
        let title = Type::Title.line(
            ui,
            (Align2::LEFT_CENTER, top.left_center()),
            top.width() - FINGER,
            self.title,
            ink,
        );
        describe(
            &ui.interact(title, ui.scope_id().with("title"), Sense::hover()),
            Role::Heading,
            self.title,
        );
        let close = Rect::from_center_size(
            top.right_center() - vec2(FINGER / 2.0 - GAP, 0.0),
            Vec2::splat(FINGER),
        );
        let is_closed = Button::icon(Icon::X, "Close").show(ui, close);

        let foot = if self.main.is_some() { FINGER + GAP } else { 0.0 };
        let height = self.height.min(screen_height - HEADROOM - 2.0 * MARGIN - FINGER - foot);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        // The scroll bar stands in the margin, clear of the contents.
        let room = strip(ui, height).expand2(vec2(MARGIN, 0.0));
        let area = area.content_margin(Margin::symmetric(MARGIN as i8, 0)).auto_shrink(false);
        area.show(&mut region(ui, &format!("{} contents", self.title), room), |ui| {
            ui.scroll_with_delta(Vec2::Y * ui.input(|input| scrolling(input, height)));
            add(ui);
        });
        let is_confirmed = self.main.is_some_and(|label| {
            let rect = strip(ui, FINGER);
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            Button::main(label).show(ui, rect) || is_entered && !ui.is_sizing_pass()
        });
        is_confirmed.then_some(Reply::Main).or(is_closed.then_some(Reply::Close))
    }
}
