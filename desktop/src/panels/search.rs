//! The settings of the search player.

use std::time::Duration;

use connect4_solver::{SearchSettings, Weight};
use eframe::egui::{Slider, Ui};

/// The room beside a slider, for its value and its name.
const LABEL_WIDTH: f32 = 150.0;

pub(super) fn edit(ui: &mut Ui, settings: &mut SearchSettings) {
    ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH).max(40.0);
    ui.spacing_mut().interact_size.y = 30.0;
    let mut is_moved = |slider: Slider<'_>| ui.add(slider.logarithmic(true)).changed();
    let mut depth = settings.depth();
    let mut seconds = settings.time().as_secs_f64();
    if is_moved(Slider::new(&mut depth, SearchSettings::DEPTHS).text("depth")) {
        *settings = settings.with_depth(depth);
    }
    let time = Slider::new(&mut seconds, SearchSettings::SECONDS);
    if is_moved(time.max_decimals(3).text("seconds")) {
        *settings = settings.with_time(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    }
    for &weight in Weight::ALL {
        let mut value = settings.weight(weight);
        if is_moved(Slider::new(&mut value, Weight::RANGE).text(weight.name())) {
            *settings = settings.with_weight(weight, value);
        }
    }
}
