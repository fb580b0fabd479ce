//! The design system: every colour, size of type, gap, icon and kind of button, and how they take a press.

mod button;
mod focus;
mod icons;
mod palette;
pub(crate) mod sheet;
mod taps;
mod target;
mod text;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use button::Button;
use connect4_core::Voice;
use eframe::egui::{Context, Id, Rect, Stroke, TextStyle, Theme, Ui, UiBuilder, vec2};
pub(crate) use focus::{List, list};
pub(crate) use icons::Icon;
pub(crate) use palette::{BOARD, Palette, disc_colours, palette};
pub(crate) use target::{Target, describe};
pub(crate) use text::Type;

/// People here see colours, and no letters.
pub(crate) const VOICE: Voice = Voice::new(["Red", "Yellow"]);

/// Every gap is one of these, in points.
pub(crate) const TIGHT: f32 = 4.0;
pub(crate) const GAP: f32 = 8.0;
pub(crate) const MARGIN: f32 = 12.0;
pub(crate) const CORNER: f32 = 10.0;
/// The side of what a finger has to hit.
pub(crate) const FINGER: f32 = 44.0;

pub(crate) fn install(context: &Context) {
    context.set_fonts(text::fonts());
    for (theme, palette) in [(Theme::Light, &Palette::LIGHT), (Theme::Dark, &Palette::DARK)] {
        context.style_mut_of(theme, |style| {
            style.text_styles.values_mut().for_each(|font| *font = Type::Small.font());
            style.text_styles.insert(TextStyle::Body, Type::Body.font());
            style.spacing.item_spacing = vec2(GAP, GAP);
            // A scroll bar that is always faintly there shows that there is more.
            style.spacing.scroll.dormant_handle_opacity = 0.5;
            style.spacing.scroll.floating_width = 3.0;
            style.spacing.scroll.bar_width = 6.0;
            style.interaction.selectable_labels = false;
            style.animation_time = 0.0;
            let visuals = &mut style.visuals;
            visuals.window_fill = palette.surface;
            visuals.window_stroke = Stroke::new(1.0, palette.line);
            visuals.override_text_color = Some(palette.ink);
        });
    }
}

/// To be called before anything is drawn.
pub(crate) fn begin_frame(context: &Context) {
    taps::begin_frame(context);
    focus::begin_frame(context);
}

/// To be called after everything is drawn. `headline` tells whether the screen is still the same.
pub(crate) fn end_frame(context: &Context, headline: &str) {
    focus::end_frame(context, headline);
}

/// The id of the headline, which takes the focus when there is nothing better.
pub(crate) fn headline_id() -> Id {
    Id::unique("headline")
}

/// Whether no control has the focus, so that the arrow keys and Enter are the board's.
pub(crate) fn has_no_focus(context: &Context) -> bool {
    context.memory(|memory| memory.focused()).is_none_or(|focused| focused == headline_id())
}

/// Gives the widgets that `add` draws ids that do not depend on what stands above them. Otherwise a
/// click is lost when an answer arrives between the press and the release.
pub(crate) fn steady<T>(ui: &mut Ui, name: impl Hash + Debug, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(name)), add).inner
}

/// A part of the screen, which keeps its place whatever it holds.
pub(crate) fn region(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().scope_id(Id::unique(name)).max_rect(rect))
}

/// Takes the next `height` of `ui`, at its whole width.
pub(crate) fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// `rect` as so many equal parts side by side, with `gap` between them.
pub(crate) fn across(rect: Rect, parts: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let step = (rect.width() + gap) / parts.max(1) as f32;
    let size = vec2(step - gap, rect.height());
    (0..parts).map(move |at| Rect::from_min_size(rect.min + vec2(at as f32 * step, 0.0), size))
}
