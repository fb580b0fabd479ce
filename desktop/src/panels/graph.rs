//! The graph of who is winning, move by move.

use connect4_app::Command;
use connect4_coach::review::{Grade, Move, Review};
use connect4_core::Side;
use eframe::egui::{Color32, Role, Sense, Ui};
use egui_plot::{Bar, BarChart, GridMark, HLine, Plot, Points, VLine};

use super::describe;
use crate::theme;

/// Above 0 if X wins after this move, and below if O does; the further, the sooner.
fn height(played: &Move) -> Option<f64> {
    let for_mover = f64::from(played.outcome()? as i32);
    let sign = if played.board.to_move() == Side::X { for_mover } else { -for_mover };
    let moves = played.judgement.as_ref().map(|judgement| judgement.score.moves(&played.board));
    let nearness = moves.map_or(0.0, |moves| 1.0 / (moves.max(1) as f64).sqrt());
    Some(sign * (0.35 + 0.65 * nearness))
}

/// The same from an estimate, for a move whose outcome is not proved.
fn estimated_height(played: &Move) -> Option<f64> {
    let for_mover = 2.0 * played.estimated.as_ref()?.chance.share() - 1.0;
    Some(0.7 * if played.board.to_move() == Side::X { for_mover } else { -for_mover })
}

/// Marks the ply on show, and goes to the one that is clicked.
pub(crate) fn show(ui: &mut Ui, review: &Review, shown: usize) -> Option<Command> {
    let first = review.moves().first()?.ply();
    let last = review.moves().last()?.ply();
    let ink = ui.visuals().strong_text_color();
    let faint = ui.visuals().weak_text_color();
    let bar = |played: &Move| {
        let proved = height(played);
        let height = proved.or_else(|| estimated_height(played))?;
        let ([face, shade], size, base) = match height {
            0.0 => ([faint; 2], 0.1, -0.05),
            _ => (theme::disc(if height > 0.0 { Side::X } else { Side::O }), height, 0.0),
        };
        let bar = Bar::new(played.ply() as f64, size).base_offset(base);
        // An estimate is hollow, here and in the dots.
        let (fill, rim) = if proved.is_some() { (face, 0.0) } else { (Color32::TRANSPARENT, 1.3) };
        Some(bar.width(0.85).fill(fill).stroke((rim, shade)))
    };
    let errors = review.moves().iter().filter(|played| played.grade().is_some_and(Grade::is_error));
    let errors: Vec<_> =
        errors.filter_map(|played| Some([played.ply() as f64, height(played)?])).collect();
    let likely_errors = review.moves().iter().filter(|played| played.likely_error().is_some());
    let likely_errors: Vec<_> = likely_errors
        .filter_map(|played| Some([played.ply() as f64, estimated_height(played)?]))
        .collect();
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
            let bars = review.moves().iter().filter_map(bar).collect();
            plot.bar_chart(BarChart::new("", bars).allow_hover(false));
            plot.vline(VLine::new("", shown as f64).color(ink).width(1.5));
            plot.points(Points::new("", errors).radius(3.0).color(ink).allow_hover(false));
            let rings = Points::new("", likely_errors).radius(3.0).filled(false);
            plot.points(rings.color(ink).allow_hover(false));
            plot.pointer_coordinate()
        });
    describe(&plot.response, Role::Image, "Graph of the outcome over the moves");
    let point = plot.inner.filter(|_| plot.response.clicked())?;
    Some(Command::Browse((point.x.round() as usize).clamp(first - 1, last)))
}
