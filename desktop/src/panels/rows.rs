//! The rows of a list: something to do, a step of the course, or a game.

use std::f32::consts::TAU;

use connect4_app::Command;
use connect4_app::view::{GameRow, Item};
use eframe::egui::{Align2, Color32, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::controls::{self, icon_of};
use crate::board;
use crate::design::{
    BOARD, Button, CORNER, FINGER, GAP, Icon, List, MARGIN, TIGHT, Target, Type, describe, palette,
    strip,
};

/// The radius of the sign at the start of a row.
const SIGN: f32 = 17.0;
const INDENT: f32 = 2.0 * (MARGIN + SIGN);
const TITLE_HEIGHT: f32 = 19.0;
const GAME_HEIGHT: f32 = 64.0;

/// What is in the sign at the start of a row.
enum Sign {
    Icon(Icon),
    /// The number of a step, and whether it is the one to take next.
    Step(usize, bool),
}

pub(super) fn item(ui: &mut Ui, list: &mut List, item: &Item) -> Option<Command> {
    row(ui, list, item, &item.control.label, Sign::Icon(icon_of(&item.control))).1
}

/// The steps, with a line from each to the next.
pub(super) fn path(ui: &mut Ui, list: &mut List, items: &[Item]) -> Option<Command> {
    let next = items.iter().position(|item| !item.is_done);
    let mut pressed = None;
    let mut above: Option<(Pos2, bool)> = None;
    for (at, item) in items.iter().enumerate() {
        let label = &item.control.label;
        let title = label.split_once(": ").map_or(label.as_str(), |(_, title)| title);
        let (centre, own) = row(ui, list, item, title, Sign::Step(at + 1, next == Some(at)));
        if let Some((from, is_done)) = above.replace((centre, item.is_done)) {
            let colour = if is_done { BOARD.good } else { palette(ui).line };
            ui.painter().vline(
                centre.x,
                from.y + SIGN + TIGHT..=centre.y - SIGN - TIGHT,
                (3.0, colour),
            );
        }
        pressed = own.or(pressed);
    }
    pressed
}

/// Gives the centre of its sign, and its command if it is pressed.
fn row(
    ui: &mut Ui,
    list: &mut List,
    item: &Item,
    title: &str,
    sign: Sign,
) -> (Pos2, Option<Command>) {
    let Item { control, detail, is_done, .. } = item;
    let colours = palette(ui);
    let width = ui.available_width() - INDENT - MARGIN;
    let words = Type::Small.fitted(ui, detail, width, 4);
    let rect = strip(ui, TITLE_HEIGHT + words.size().y + 2.0 * (GAP + 2.0));
    let name = format!("{}. {detail}{}", control.label, if *is_done { ". Done" } else { "" });
    let key = Some(control.label.as_str());
    let target =
        Target { key, is_enabled: control.is_enabled, list: Some(list), ..Target::new(&name) };
    let touch = target.sense(ui, rect);
    let ground = match sign {
        Sign::Icon(_) => colours.surface,
        Sign::Step(_, true) => colours.chosen,
        Sign::Step(_, false) => Color32::TRANSPARENT,
    };
    touch.paint_ground(ui, ground);
    let start = rect.min + vec2(INDENT, GAP + 2.0);
    Type::Strong.line(ui, (Align2::LEFT_TOP, start), width, title, colours.ink);
    ui.painter().galley(start + vec2(0.0, TITLE_HEIGHT), words, colours.muted);
    let centre = rect.left_center() + vec2(MARGIN + SIGN, 0.0);
    paint_sign(ui, centre, item, &sign);
    (centre, touch.is_pressed.then(|| control.command.clone()))
}

/// A disc with a ring that fills with the item's progress, and a tick once it is done.
fn paint_sign(ui: &Ui, centre: Pos2, item: &Item, sign: &Sign) {
    const STEPS: usize = 40;

    let (painter, colours) = (ui.painter(), palette(ui));
    let (fill, ink) = match sign {
        _ if item.is_done => (BOARD.good, Color32::WHITE),
        Sign::Step(_, true) => (BOARD.frame, Color32::WHITE),
        Sign::Step(_, false) => (colours.raised, colours.muted),
        Sign::Icon(_) => (colours.chosen, colours.accent),
    };
    painter.circle_filled(centre, SIGN, fill);
    match sign {
        _ if item.is_done => return Icon::Check.paint(painter, centre, 19.0, ink),
        Sign::Icon(icon) => icon.paint(painter, centre, 18.0, ink),
        Sign::Step(number, _) => {
            Type::Strong.line(
                ui,
                (Align2::CENTER_CENTER, centre),
                2.0 * SIGN,
                &number.to_string(),
                ink,
            );
        }
    }
    if let Some([done, all]) = item.progress.filter(|&[done, _]| done > 0) {
        let angle = |step| TAU * (step as f32 / STEPS as f32 * done as f32 / all as f32 - 0.25);
        let points = (0..=STEPS).map(|step| centre + (SIGN + 2.0) * Vec2::angled(angle(step)));
        painter.line(points.collect(), Stroke::new(3.0, colours.good));
    }
}

pub(super) fn game(ui: &mut Ui, list: &mut List, game: &GameRow) -> Option<Command> {
    let colours = palette(ui);
    let rect = strip(ui, GAME_HEIGHT);
    let (main, end) = rect.split_left_right_at_x(rect.right() - FINGER);
    let (text, id) = (game.text(), game.game.to_string());
    ui.painter().rect_filled(rect, CORNER, colours.surface);
    let mut pressed = None;
    if let Some(open) = &game.open {
        let name = format!("Open: {text}");
        let touch =
            Target { key: Some(&id), list: Some(list), ..Target::new(&name) }.sense(ui, main);
        touch.paint_ground(ui, colours.surface);
        pressed = touch.is_pressed.then(|| open.clone());
    } else {
        describe(
            &ui.interact(main, ui.scope_id().with(("deleted", &id)), Sense::hover()),
            Role::Label,
            &text,
        );
    }
    let picture = Rect::from_min_size(
        rect.min + Vec2::splat(GAP - 2.0),
        vec2(60.0, GAME_HEIGHT - 2.0 * (GAP - 2.0)),
    );
    if ui.is_rect_visible(rect) {
        board::thumbnail(ui, picture, &game.board);
        let left = picture.right() + MARGIN;
        let width = main.right() - left;
        let line = |drop: f32| (Align2::LEFT_CENTER, pos2(left, rect.center().y + drop));
        let ink = if game.open.is_some() { colours.ink } else { colours.muted };
        Type::Strong.line(
            ui,
            line(-10.0),
            width,
            &format!("{} · {}", game.result, game.opponent),
            ink,
        );
        Type::Small.line(
            ui,
            line(10.0),
            width,
            &format!("{} · {}", game.date, game.extent),
            colours.muted,
        );
    }
    let name = format!("{}: {text}", game.deletion.label);
    let key = format!("deletion {id}");
    let button =
        Button::icon(icon_of(&game.deletion), &game.deletion.label).named(&name).keyed(&key);
    controls::press(ui, end, &game.deletion, button.in_list(list)).or(pressed)
}
