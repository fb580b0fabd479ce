//! Nothing takes the second tap of a double tap.
//!
//! The first tap may close a sheet, set a puzzle or change a button, so the second would land on something
//! that the player has not seen.

use eframe::egui::{Context, Id, PointerButton, Pos2, Response};

/// A tap that comes within these seconds and points of another belongs to it.
const SECONDS: f64 = 0.45;
const REACH: f32 = 24.0;

#[derive(Clone, Copy)]
struct Tap {
    /// What took the first tap of the run.
    taker: Id,
    place: Pos2,
    /// The start of the frame after it. A slow frame keeps the next tap waiting, and must not count.
    time: Option<f64>,
}

fn key() -> Id {
    Id::unique("last tap")
}

pub(super) fn begin_frame(context: &Context) {
    let now = context.input(|input| input.time);
    context.data_mut(|data| {
        if let Some(tap @ Tap { time: None, .. }) = data.get_temp(key()) {
            data.insert_temp(key(), Tap { time: Some(now), ..tap });
        }
    });
}

/// Whether `response` has a press that is meant for it. One that `repeats` takes any run of taps that began on it.
pub(super) fn is_pressed(response: &Response, repeats: bool) -> bool {
    let tapped =
        response.interact_pointer_pos().filter(|_| response.clicked_by(PointerButton::Primary));
    let Some(place) = tapped else { return response.clicked() };
    let context = &response.ctx;
    let now = context.input(|input| input.time);
    let is_near = |last: &Tap| {
        last.place.distance(place) <= REACH && last.time.is_none_or(|time| now - time <= SECONDS)
    };
    let earlier = context.data(|data| data.get_temp(key())).filter(is_near);
    let taker = earlier.map_or(response.id, |earlier| earlier.taker);
    context.data_mut(|data| data.insert_temp(key(), Tap { taker, place, time: None }));
    context.request_repaint();
    earlier.is_none() || repeats && taker == response.id
}
