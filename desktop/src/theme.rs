//! Colours and spacing.

use connect4_coach::review::Grade;
use connect4_core::{Base, Side, Voice};
use connect4_solver::Verdict;
use eframe::egui::style::Widgets;
use eframe::egui::{Color32, Context, CornerRadius, FontId, TextStyle, Theme, Ui, vec2};

/// People here see colours, and no letters.
pub(crate) const VOICE: Voice = Voice::new(["Red", "Yellow"], Base::One);

const FINGER_HEIGHT: f32 = 40.0;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(crate) const FRAME: Color32 = rgb(0x2563c9);
pub(crate) const FRAME_SHADE: Color32 = rgb(0x17428c);
pub(crate) const FRAME_LIGHT: Color32 = rgb(0x5b90ea);
pub(crate) const ON_ACCENT: Color32 = Color32::WHITE;
pub(crate) const FAULT: Color32 = rgb(0xc2570c);
pub(crate) const GOOD: Color32 = rgb(0x1e8a4c);

/// A disc's face, and the darker shade of its rim and its mark.
pub(crate) fn disc(side: Side) -> [Color32; 2] {
    [[rgb(0xe5443c), rgb(0x9e211c)], [rgb(0xfccb2e), rgb(0xb8860b)]][side.index()]
}

/// A background for white text.
pub(crate) fn verdict(verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Win => GOOD,
        Verdict::Draw => rgb(0x667085),
        Verdict::Loss => rgb(0xb5403a),
    }
}

pub(crate) fn grade(ui: &Ui, grade: Option<Grade>) -> Color32 {
    let [light, dark] = match grade {
        Some(Grade::Inaccuracy) => [0x1769aa, 0x6cb6ff],
        Some(Grade::Mistake) => [0xa85a00, 0xffab4d],
        Some(Grade::Blunder) => [0xc62828, 0xff7b72],
        Some(Grade::Best) | None => return ui.visuals().text_color(),
    };
    rgb(if ui.visuals().dark_mode { dark } else { light })
}

/// What lies behind the board.
pub(crate) fn backdrop(ui: &Ui) -> Color32 {
    rgb(if ui.visuals().dark_mode { 0x14171d } else { 0xe9edf4 })
}

pub(crate) fn is_for_fingers(ui: &Ui) -> bool {
    ui.spacing().interact_size.y == FINGER_HEIGHT
}

/// Makes every control tall enough for a finger, or only for a pointer.
pub(crate) fn size_controls(context: &Context, for_fingers: bool) {
    let (height, padding) = if for_fingers { (FINGER_HEIGHT, 8.0) } else { (24.0, 4.0) };
    if context.global_style().spacing.interact_size.y != height {
        context.all_styles_mut(|style| {
            style.spacing.interact_size.y = height;
            style.spacing.button_padding.y = padding;
        });
    }
}

pub(crate) fn install(context: &Context) {
    for (theme, panel, button, text) in
        [(Theme::Light, 0xfafbfd, 0xd8dee9, 0x232833), (Theme::Dark, 0x1e222a, 0x333a47, 0xd9dde5)]
    {
        context.style_mut_of(theme, |style| {
            let mut size = |kind, size| style.text_styles.insert(kind, FontId::proportional(size));
            size(TextStyle::Body, 14.5);
            size(TextStyle::Button, 14.5);
            size(TextStyle::Small, 11.5);
            size(TextStyle::Heading, 21.0);
            style.spacing.button_padding = vec2(9.0, 4.0);
            style.spacing.item_spacing = vec2(7.0, 6.0);
            style.spacing.interact_size.y = 24.0;
            // A scroll bar that is always faintly there shows that there is more.
            style.spacing.scroll.dormant_handle_opacity = 0.5;
            style.spacing.scroll.floating_width = 3.0;
            style.spacing.scroll.floating_allocated_width = 5.0;
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill) = (rgb(panel), rgb(panel));
            visuals.weak_text_alpha = 0.75;
            visuals.error_fg_color = rgb(if visuals.dark_mode { 0xff7b72 } else { 0xc62828 });
            let Widgets { noninteractive, inactive, hovered, active, open } = &mut visuals.widgets;
            (inactive.weak_bg_fill, inactive.bg_fill) = (rgb(button), rgb(button));
            (noninteractive.fg_stroke.color, inactive.fg_stroke.color) = (rgb(text), rgb(text));
            for widget in [inactive, hovered, active, open] {
                widget.corner_radius = CornerRadius::same(5);
            }
        });
    }
}
