//! A player's card: who they are, whether the turn is theirs, and their time.

use std::time::Duration;

use connect4_app::clock_face;
use connect4_app::view::PlayerCard;
use eframe::egui::{Align2, Color32, Rect, Role, Sense, Ui, pos2, vec2};

use crate::board;
use crate::design::{BOARD, GAP, MARGIN, Target, Type, describe, palette};

const DISC: f32 = 15.0;
const TAG_HEIGHT: f32 = 26.0;
/// With less time than this, the clock warns.
const LITTLE_TIME: Duration = Duration::from_secs(10);

/// One that `is_choice` can be pressed to choose another opponent. Says whether it was.
pub(crate) fn show(
    ui: &Ui,
    rect: Rect,
    card: &PlayerCard,
    time: Option<Duration>,
    is_choice: bool,
) -> bool {
    let colours = palette(ui);
    let centre = rect.left_center() + vec2(GAP + DISC, 0.0);
    let name = [Some(card.name.as_str()), Some(&card.detail), card.turn];
    let name =
        Vec::from_iter(name.into_iter().flatten().filter(|part| !part.is_empty())).join(". ");
    let mut is_pressed = false;
    if is_choice {
        let name = format!("Opponent: {name}");
        let touch = Target { key: Some("opponent"), ..Target::new(&name) }.sense(ui, rect);
        touch.paint_ground(ui, Color32::TRANSPARENT);
        is_pressed = touch.is_pressed;
    } else {
        describe(
            &ui.interact(rect, ui.scope_id().with("player"), Sense::hover()),
            Role::Label,
            &name,
        );
    }
    board::disc(ui.painter(), centre, DISC, card.side);

    let mut right = rect.right() - GAP;
    if let Some(time) = time {
        let ink = if time < LITTLE_TIME { colours.bad } else { colours.ink };
        let face = clock_face(time);
        let place = (Align2::RIGHT_CENTER, pos2(right, centre.y));
        let written = Type::Title.line(ui, place, rect.width(), &face, ink);
        let response = ui.interact(written, ui.scope_id().with("clock"), Sense::hover());
        describe(&response, Role::Label, &format!("Clock: {face} left"));
        right -= Type::Title.width(ui, "00:00") + GAP;
    }
    if let Some(turn) = card.turn {
        let size = vec2(Type::Small.width(ui, turn) + 2.0 * MARGIN, TAG_HEIGHT);
        let tag = Align2::RIGHT_CENTER.anchor_size(pos2(right, centre.y), size);
        let (fill, ink) = if card.is_person {
            (BOARD.frame, Color32::WHITE)
        } else {
            (colours.raised, colours.ink)
        };
        ui.painter().rect_filled(tag, TAG_HEIGHT / 2.0, fill);
        Type::Small.line(ui, (Align2::CENTER_CENTER, tag.center()), tag.width(), turn, ink);
        right = tag.left() - GAP;
    }
    let left = centre.x + DISC + GAP + 2.0;
    let line = |drop: f32| (Align2::LEFT_CENTER, pos2(left, centre.y + drop));
    let has_detail = !card.detail.is_empty();
    Type::Strong.line(
        ui,
        line(if has_detail { -9.0 } else { 0.0 }),
        right - left,
        &card.name,
        colours.ink,
    );
    Type::Small.line(ui, line(9.0), right - left, &card.detail, colours.muted);
    is_pressed
}
