//! Numbers that stand out, and the graph of a rating.

use connect4_app::view::Figure;
use eframe::egui::{Align2, Rect, Role, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::board;
use crate::design::{CORNER, GAP, MARGIN, TIGHT, Type, across, describe, palette, strip};

const FIGURE_HEIGHT: f32 = 50.0;
const RATING_HEIGHT: f32 = 150.0;
/// The least range of ratings that the graph spans, so that a small change looks small.
const LEAST_SPAN: f64 = 100.0;
const NO_RESULTS: &str = "Play a level with no help, and this will follow your results.";

pub(super) fn show(ui: &mut Ui, figures: &[Figure]) {
    let colours = palette(ui);
    let row = strip(ui, FIGURE_HEIGHT);
    for (Figure { label, value, side }, rect) in
        figures.iter().zip(across(row, figures.len(), TIGHT))
    {
        ui.painter().rect_filled(rect, CORNER, colours.surface);
        let inner = rect.shrink2(vec2(GAP + 2.0, 0.0));
        let mut start = inner.left_center() - vec2(0.0, 9.0);
        if let Some(side) = side {
            board::disc(ui.painter(), start + vec2(7.0, 0.0), 7.0, *side);
            start.x += 14.0 + TIGHT;
        }
        let kind = if side.is_some() { Type::Strong } else { Type::Title };
        kind.line(ui, (Align2::LEFT_CENTER, start), inner.right() - start.x, value, colours.ink);
        let below = (Align2::LEFT_CENTER, inner.left_center() + vec2(0.0, 11.0));
        Type::Caption.line(ui, below, inner.width(), label, colours.muted);
        let response = ui.interact(rect, ui.scope_id().with(label), Sense::hover());
        describe(&response, Role::Label, &format!("{label}: {value}"));
    }
}

/// `course` has the rating at the start, and after each result.
pub(super) fn rating(ui: &mut Ui, name: &str, course: &[f64]) {
    let colours = palette(ui);
    let Some(present) = course.last() else { return };
    let has_results = course.len() > 1;
    let card = strip(ui, if has_results { RATING_HEIGHT } else { RATING_HEIGHT / 2.0 });
    ui.painter().rect_filled(card, CORNER, colours.surface);
    let inner = card.shrink(MARGIN);
    let value = Type::Display.line(
        ui,
        (Align2::LEFT_TOP, inner.min),
        inner.width(),
        &format!("{present:.0}"),
        colours.ink,
    );
    let beside = (Align2::LEFT_BOTTOM, value.right_bottom() + vec2(GAP, -3.0));
    Type::Small.line(ui, beside, inner.width(), name, colours.muted);
    let words = format!("{name}: {present:.0}, from {:.0} at the start", course[0]);
    describe(&ui.interact(card, ui.scope_id().with(name), Sense::hover()), Role::Image, &words);
    if has_results {
        plot(ui, inner.with_min_y(value.bottom() + MARGIN), course);
    } else {
        Type::Small.line(
            ui,
            (Align2::LEFT_BOTTOM, inner.left_bottom()),
            inner.width(),
            NO_RESULTS,
            colours.muted,
        );
    }
}

fn plot(ui: &Ui, room: Rect, course: &[f64]) {
    const LABELS_WIDTH: f32 = 36.0;

    let colours = palette(ui);
    let area = room.with_min_x(room.left() + LABELS_WIDTH);
    let rounded = |value: f64, round: fn(f64) -> f64| round(value / 50.0) * 50.0;
    let low = rounded(course.iter().copied().fold(f64::MAX, f64::min), f64::floor);
    let high = rounded(course.iter().copied().fold(low + LEAST_SPAN, f64::max), f64::ceil);
    let y = |value: f64| area.bottom() - area.height() * ((value - low) / (high - low)) as f32;
    for value in [low, high] {
        ui.painter().hline(area.x_range(), y(value), (1.0, colours.line));
        let place = (Align2::LEFT_CENTER, pos2(room.left(), y(value)));
        Type::Caption.line(ui, place, LABELS_WIDTH, &format!("{value:.0}"), colours.muted);
    }
    let x = |at: usize| area.left() + area.width() * at as f32 / (course.len() - 1) as f32;
    let points =
        Vec::from_iter(course.iter().enumerate().map(|(at, &value)| pos2(x(at), y(value))));
    ui.painter().extend(points.last().map(|&last| Shape::circle_filled(last, 4.0, colours.accent)));
    ui.painter().line(points, Stroke::new(2.5, colours.accent));
}
