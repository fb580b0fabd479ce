//! The chart of the player's ratings.

use connect4_app::progress::Summary;
use eframe::egui::{Role, Sense, Ui};
use egui_plot::{Legend, Line, Plot, Points};

use super::describe;
use crate::theme;

const HEIGHT: f32 = 190.0;
const NO_RATINGS: &str =
    "Play a level with no help, or try a puzzle, and your ratings will be drawn here.";

pub(crate) fn show(ui: &mut Ui, summary: &Summary) {
    let ratings = [
        ("Games", &summary.game_rating, theme::FRAME_LIGHT),
        ("Puzzles", &summary.puzzle_rating, theme::FAULT),
    ];
    if ratings.iter().all(|(_, rating, _)| rating.history().is_empty()) {
        ui.label(NO_RATINGS);
        return;
    }
    let plot = Plot::new("ratings")
        .height(HEIGHT)
        .sense(Sense::hover())
        .show_grid(false)
        .legend(Legend::default())
        .x_axis_label("results")
        .y_axis_label("rating");
    let plot = plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
    let plot = plot.include_x(0.0).include_x(10.0).include_y(800.0).include_y(1000.0);
    let plot = plot.show(ui, |plot| {
        for (name, rating, colour) in ratings {
            let points: Vec<_> =
                (1..).zip(rating.history()).map(|(at, &value)| [f64::from(at), value]).collect();
            plot.line(Line::new(name, points.clone()).color(colour).width(2.5));
            plot.points(Points::new(name, points).color(colour).radius(3.0));
        }
    });
    describe(&plot.response, Role::Image, "Chart of your ratings");
}
