//! Choosing who plays each side, and pacing two computers.

use std::time::Duration;

use connect4_core::Side;
use connect4_solver::session::Seat;
use connect4_solver::{SearchSettings, Strategy, Weight};
use eframe::egui::{Button, CollapsingHeader, ComboBox, Sense, Slider, Ui, Vec2};

use crate::board;
use crate::play::Play;

fn name(seat: &Seat) -> String {
    match seat {
        Seat::Computer(strategy) => strategy.name().to_owned(),
        other => other.to_string(),
    }
}

pub(crate) fn show(ui: &mut Ui, play: &mut Play) {
    for side in Side::BOTH {
        let mut seat = play.session().seat(side).clone();
        ui.push_id(side, |ui| edit(ui, side, &mut seat));
        if seat != *play.session().seat(side) {
            play.set_seat(side, seat);
        }
    }
    let waiting = play.paused && play.computer_to_act().is_some();
    if waiting || !play.session().has_human() {
        ui.horizontal(|ui| {
            let label = if play.paused { "Resume" } else { "Pause" };
            play.paused ^=
                ui.add_enabled(play.computer_to_act().is_some(), Button::new(label)).clicked();
            play.stepping |= ui.add_enabled(waiting, Button::new("Step")).clicked();
        });
    }
    ui.label(format!("Games so far: {}", play.standing().tally()));
}

fn edit(ui: &mut Ui, side: Side, seat: &mut Seat) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        board::disc(ui.painter(), rect.center(), 11.0, side);
        ComboBox::from_label(format!("plays {side}"))
            .height(400.0)
            .selected_text(name(seat))
            .show_ui(ui, |ui| {
                let strategies = Strategy::LEVELS
                    .iter()
                    .copied()
                    .chain([Strategy::Search(SearchSettings::default())]);
                for choice in [Seat::Human].into_iter().chain(strategies.map(Seat::Computer)) {
                    let is_current = name(&choice) == name(seat);
                    if ui.selectable_label(is_current, name(&choice)).clicked() && !is_current {
                        *seat = choice;
                    }
                }
            });
    });
    if let Seat::Computer(Strategy::Search(settings)) = seat {
        CollapsingHeader::new(format!("{side}'s search"))
            .default_open(true)
            .show(ui, |ui| edit_search(ui, settings));
    }
}

fn edit_search(ui: &mut Ui, settings: &mut SearchSettings) {
    ui.spacing_mut().slider_width = (ui.available_width() - 140.0).max(40.0);
    let (mut depth, mut seconds) = (settings.depth(), settings.time().as_secs_f64());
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
