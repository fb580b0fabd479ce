//! Choosing who plays each side, and pacing two computers.

use std::time::Duration;

use connect4_core::Side;
use connect4_solver::session::{Seat, Session};
use connect4_solver::{Level, SearchSettings, Strategy, Weight};
use eframe::egui::{Button, CollapsingHeader, ComboBox, Sense, Slider, TextWrapMode, Ui, Vec2};

use crate::board;
use crate::words::{colour, coloured, seat as name};

pub(crate) fn show(ui: &mut Ui, session: &mut Session, adaptive: Level) {
    for side in Side::BOTH {
        let mut seat = session.seat(side).clone();
        ui.push_id(side, |ui| edit(ui, side, &mut seat));
        match seat {
            Seat::Computer(Strategy::Level(level)) => _ = ui.weak(describe(level)),
            Seat::Computer(Strategy::Adaptive) => {
                _ = ui.weak(format!("Follows your results. Now at level {adaptive}."))
            }
            _ => {}
        }
        if seat != *session.seat(side) {
            session.set_seat(side, seat);
        }
    }
    let computer_acts = session.to_act().is_some_and(|seat| *seat != Seat::Human);
    let is_waiting = session.is_paused() && computer_acts;
    if is_waiting || !session.has_human() {
        ui.horizontal(|ui| {
            let label = if session.is_paused() { "Resume" } else { "Pause" };
            if ui.add_enabled(computer_acts, Button::new(label)).clicked() {
                if session.is_paused() { session.resume() } else { session.pause() }
            }
            if ui.add_enabled(is_waiting, Button::new("Step")).clicked() {
                session.step();
            }
        });
    }
    ui.label(format!("Games so far: {}", coloured(session.tally())));
}

fn describe(level: Level) -> String {
    format!("{} (Elo {})", level.description(), level.elo())
}

fn edit(ui: &mut Ui, side: Side, seat: &mut Seat) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        board::disc(ui.painter(), rect.center(), 11.0, side);
        ComboBox::from_label(format!("plays {}", colour(side)))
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
        CollapsingHeader::new(format!("{}'s search", colour(side)))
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
