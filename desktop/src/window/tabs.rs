//! The four tabs.

use connect4_app::{Command, Mode};
use eframe::egui::{Rect, Ui, vec2};

use crate::design::{self, Button, Icon, TIGHT, across, palette};

const TABS: [(Mode, Icon, &str); 4] = [
    (Mode::Play, Icon::Grid3x3, "Play"),
    (Mode::Puzzles, Icon::Puzzle, "Puzzles"),
    (Mode::Learn, Icon::GraduationCap, "Learn"),
    (Mode::Progress, Icon::TrendingUp, "Progress"),
];
/// The height of a tab that stands over another.
const STACKED_HEIGHT: f32 = 60.0;

/// They stand side by side if `bar` is wide, and otherwise one over another.
pub(super) fn show(ui: &mut Ui, bar: Rect, mode: Mode) -> Option<Command> {
    let colours = palette(ui);
    ui.painter().rect_filled(bar, 0.0, colours.surface);
    let inner = bar.shrink(TIGHT);
    let places = if bar.width() > bar.height() {
        Vec::from_iter(across(inner, TABS.len(), TIGHT))
    } else {
        let first = inner.with_max_y(inner.top() + STACKED_HEIGHT);
        (0..TABS.len())
            .map(|at| first.translate(vec2(0.0, at as f32 * (STACKED_HEIGHT + TIGHT))))
            .collect()
    };
    // A review is of the game in play.
    let lit = if mode == Mode::Review { Mode::Play } else { mode };
    design::list(ui, "tabs", |ui, list| {
        let mut pressed = None;
        for ((mode, icon, label), rect) in TABS.into_iter().zip(places) {
            if Button::quiet(icon, label).selected(mode == lit).in_list(list).show(ui, rect) {
                pressed = Some(Command::Show(mode));
            }
        }
        pressed
    })
}
