//! Choosing who plays a side.

use std::time::Duration;

use connect4_app::session::{Seat, Session};
use connect4_app::{Command, seat_name as name};
use connect4_core::Side;
use connect4_solver::{Level, SearchSettings, Strategy, Weight};
use eframe::egui::{Atom, Button, CollapsingHeader, Context, Id, Slider, Ui, vec2};

use super::sheet;
use crate::board;
use crate::theme::VOICE;

/// Under this, egui's memory holds the side whose player is being chosen.
fn choosing() -> Id {
    Id::unique("choosing a player")
}

pub(crate) fn ask(context: &Context, side: Side) {
    context.data_mut(|data| data.insert_temp(choosing(), side));
}

/// Shows the list of players while one is asked for, and gives the choice.
pub(crate) fn dialog(context: &Context, session: &Session) -> Option<Command> {
    let side: Side = context.data(|data| data.get_temp(choosing()))?;
    let title = format!("Who plays {}?", VOICE.side(side));
    let (chosen, is_closed) = sheet::show(context, &title, |ui| list(ui, session.seat(side)));
    if is_closed || chosen.is_some() {
        context.data_mut(|data| data.remove::<Side>(choosing()));
    }
    chosen.map(|seat| Command::Seat(side, seat))
}

fn list(ui: &mut Ui, present: &Seat) -> Option<Seat> {
    let strategies = [Strategy::Adaptive]
        .into_iter()
        .chain(Level::all().map(Strategy::Level))
        .chain(Strategy::LEVELS.iter().copied())
        .chain([Strategy::Search(SearchSettings::default())]);
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    for seat in [Seat::Human].into_iter().chain(strategies.map(Seat::Computer)) {
        let text = match seat {
            Seat::Computer(Strategy::Level(level)) => {
                format!("level {level}: {}", level.description())
            }
            Seat::Computer(Strategy::Adaptive) => "adaptive: Follows your results".to_owned(),
            _ => name(&seat),
        };
        let is_present = name(&seat) == name(present);
        let button = Button::selectable(is_present, (text, Atom::grow())).wrap();
        if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() {
            // A search keeps its settings.
            chosen = Some(if is_present { present.clone() } else { seat });
        }
    }
    chosen
}

/// Seats the player anew if their settings are changed.
pub(super) fn show(ui: &mut Ui, side: Side, seat: &Seat) -> Option<Command> {
    ui.horizontal(|ui| {
        board::small_disc(ui, side);
        if ui.button(format!("{} is played by: {}", VOICE.side(side), name(seat))).clicked() {
            ask(ui.ctx(), side);
        }
    });
    let mut changed = seat.clone();
    if let Seat::Computer(Strategy::Search(settings)) = &mut changed {
        let header = CollapsingHeader::new(format!("{}'s search", VOICE.side(side)));
        header.default_open(true).show(ui, |ui| edit_search(ui, settings));
    }
    (changed != *seat).then_some(Command::Seat(side, changed))
}

fn edit_search(ui: &mut Ui, settings: &mut SearchSettings) {
    ui.spacing_mut().slider_width = (ui.available_width() - 140.0).max(40.0);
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
