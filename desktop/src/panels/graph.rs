//! The graph of who is winning, move by move.

use connect4_coach::review::{Grade, Move, Review};
use connect4_core::Side;
use eframe::egui::{Role, Sense, Ui, WidgetInfo};
use egui_plot::{Bar, BarChart, GridMark, HLine, Plot, Points, VLine};

use crate::theme;

/// Above 0 if X wins after this move, and below if O does; the further, the sooner.
fn height(played: &Move) -> Option<f64> {
    let sign = f64::from(played.outcome()? as i32)
        * if played.board.to_move() == Side::X { 1.0 } else { -1.0 };
    let nearness = played
        .judgement
        .as_ref()
        .map_or(0.0, |judgement| 1.0 / (judgement.score.moves(&played.board).max(1) as f64).sqrt());
    Some(sign * (0.35 + 0.65 * nearness))
}

/// Marks the ply on show, and returns the one that was clicked.
pub(crate) fn show(ui: &mut Ui, review: &Review, shown: usize) -> Option<usize> {
    let first = review.moves().first()?.ply();
    let last = review.moves().last()?.ply();
    let ink = ui.visuals().strong_text_color();
    let faint = ui.visuals().weak_text_color();
    let bar = |played: &Move| {
        let height = height(played)?;
        let (colour, size) = match height {
            0.0 => (faint, 0.1),
            _ => (theme::disc(if height > 0.0 { Side::X } else { Side::O })[0], height),
        };
        Some(
            Bar::new(played.ply() as f64, size)
                .base_offset(if height == 0.0 { -0.05 } else { 0.0 })
                .width(0.85)
                .fill(colour)
                .stroke((0.0, colour)),
        )
    };
    let errors = review.moves().iter().filter(|played| played.grade().is_some_and(Grade::is_error));
    let errors: Vec<_> =
        errors.filter_map(|played| Some([played.ply() as f64, height(played)?])).collect();
    let plot = Plot::new("outcome")
        .height(96.0)
        // A drag is left to the panel, which scrolls.
        .sense(Sense::click())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false)
        .show_axes([false, true])
        .y_grid_spacer(|_| [-0.7, 0.0, 0.7].map(|value| GridMark { value, step_size: 10.0 }).into())
        .y_axis_formatter(|mark, _| {
            ["Yellow", "draw", "Red"][(mark.value.round() + 1.0) as usize % 3].to_owned()
        })
        .show(ui, |plot| {
            plot.set_plot_bounds_x(first as f64 - 1.3..=last as f64 + 0.8);
            plot.set_plot_bounds_y(-1.1..=1.1);
            plot.hline(HLine::new("", 0.0).color(faint).width(0.5));
            plot.bar_chart(
                BarChart::new("", review.moves().iter().filter_map(bar).collect())
                    .allow_hover(false),
            );
            plot.vline(VLine::new("", shown as f64).color(ink).width(1.5));
            plot.points(Points::new("", errors).radius(3.0).color(ink).allow_hover(false));
            plot.pointer_coordinate()
        });
    plot.response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, "Graph of the outcome over the moves")
    });
    plot.inner
        .filter(|_| plot.response.clicked())
        .map(|point| (point.x.round() as usize).clamp(first - 1, last))
}
