//! The graph of who is winning, move by move.

use connect4_app::Command;
use connect4_coach::review::{Move, Review};
use connect4_core::Side;
use eframe::egui::{Color32, Rect, Role, Sense, StrokeKind, Ui, pos2, vec2};

use crate::board;
use crate::design::{CORNER, GAP, TIGHT, across, describe, disc_colours, palette, strip};

const HEIGHT: f32 = 64.0;
/// The room on the left for the discs that say whose each half is.
const KEY_WIDTH: f32 = 18.0;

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
pub(super) fn show(ui: &mut Ui, review: &Review, shown: usize) -> Option<Command> {
    let colours = palette(ui);
    let card = strip(ui, HEIGHT);
    ui.painter().rect_filled(card, CORNER, colours.surface);
    let inner = card.shrink(GAP - 2.0);
    for (side, share) in [(Side::X, 0.25), (Side::O, 0.75)] {
        board::disc(
            ui.painter(),
            pos2(inner.left() + 7.0, inner.top() + share * inner.height()),
            6.0,
            side,
        );
    }
    let area = inner.with_min_x(inner.left() + KEY_WIDTH + TIGHT);
    // A drag is left to the panel, which scrolls. The list of moves serves the keyboard.
    let response = ui.interact(card, ui.scope_id().with("graph"), Sense::CLICK);
    describe(&response, Role::Image, "Graph of who is winning, move by move");
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    let mut wanted = None;
    for (played, slot) in review.moves().iter().zip(across(area, review.moves().len(), 0.0)) {
        if played.ply() == shown {
            ui.painter().rect(
                slot.expand(1.0),
                3.0,
                colours.chosen,
                (1.0, colours.accent),
                StrokeKind::Outside,
            );
        }
        bar(ui, slot, played);
        if click.is_some_and(|point| slot.x_range().contains(point.x)) {
            wanted = Some(Command::Browse(played.ply()));
        }
    }
    ui.painter().hline(area.x_range(), area.center().y, (1.0, colours.muted));
    wanted
}

/// An estimate is hollow, in the bar and in the dot that marks an error.
fn bar(ui: &Ui, slot: Rect, played: &Move) {
    let proved = height(played);
    let Some(height) = proved.or_else(|| estimated_height(played)) else { return };
    let tip = slot.center() - vec2(0.0, height as f32 * slot.height() / 2.0);
    let half = (0.4 * slot.width()).min(7.0);
    let rect = Rect::from_two_pos(pos2(tip.x - half, slot.center().y), pos2(tip.x + half, tip.y));
    let [face, shade] = disc_colours(if height > 0.0 { Side::X } else { Side::O });
    let solid = |colour| if proved.is_some() { colour } else { Color32::TRANSPARENT };
    ui.painter().rect(rect, 1.0, solid(face), (1.0, shade), StrokeKind::Inside);
    if played.is_error() {
        let ink = palette(ui).ink;
        ui.painter().circle(tip, 2.5, solid(ink), (1.0, ink));
    }
}
