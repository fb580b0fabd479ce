//! Choosing who plays a side.

use std::time::Duration;

use connect4_app::seat_name as name;
use connect4_core::Side;
use connect4_solver::session::Seat;
use connect4_solver::{Level, SearchSettings, Strategy, Weight};
use eframe::egui::{CollapsingHeader, ComboBox, Sense, Slider, TextWrapMode, Ui, Vec2};

use crate::board;
use crate::theme::VOICE;

/// Gives the new seat, if one was chosen.
pub(super) fn show(ui: &mut Ui, side: Side, seat: &Seat) -> Option<Seat> {
    let mut chosen = seat.clone();
    edit(ui, side, &mut chosen);
    (chosen != *seat).then_some(chosen)
}

fn edit(ui: &mut Ui, side: Side, seat: &mut Seat) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        board::disc(ui.painter(), rect.center(), 11.0, side);
        ComboBox::from_label(format!("plays {}", VOICE.side(side)))
            .height(400.0)
            .selected_text(name(seat))
            .show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                ui.set_width(290.0);
                let strategies = Strategy::LEVELS
                    .iter()
                    .copied()
                    .chain([Strategy::Search(SearchSettings::default()), Strategy::Adaptive])
                    .chain(Level::all().map(Strategy::Level));
                for choice in [Seat::Human].into_iter().chain(strategies.map(Seat::Computer)) {
                    let is_current = name(&choice) == name(seat);
                    let text = match choice {
                        Seat::Computer(Strategy::Level(level)) => {
                            format!("level {level}: {}", level.description())
                        }
                        _ => name(&choice),
                    };
                    if ui.selectable_label(is_current, text).clicked() && !is_current {
                        *seat = choice;
                    }
                }
            });
    });
    if let Seat::Computer(Strategy::Search(settings)) = seat {
        CollapsingHeader::new(format!("{}'s search", VOICE.side(side)))
            .default_open(true)
            .show(ui, |ui| edit_search(ui, settings));
    }
}

fn edit_search(ui: &mut Ui, settings: &mut SearchSettings) {
    ui.spacing_mut().slider_width = (ui.available_width() - 140.0).max(40.0);
    let mut depth = settings.depth();
    let mut seconds = settings.time().as_secs_f64();
    if ui
        .add(Slider::new(&mut depth, SearchSettings::DEPTHS).logarithmic(true).text("depth"))
        .changed()
    {
        *settings = settings.with_depth(depth);
    }
    if ui
        .add(
            Slider::new(&mut seconds, SearchSettings::SECONDS)
                .logarithmic(true)
                .max_decimals(3)
                .text("seconds"),
        )
        .changed()
    {
        *settings = settings.with_time(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    }
    for &weight in Weight::ALL {
        let mut value = settings.weight(weight);
        if ui
            .add(Slider::new(&mut value, Weight::RANGE).logarithmic(true).text(weight.name()))
            .changed()
        {
            *settings = settings.with_weight(weight, value);
        }
    }
}
