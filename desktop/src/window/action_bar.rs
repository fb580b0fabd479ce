//! The row of a screen's actions, and the row of its tools.

use connect4_app::view::{Bars, Control};
use connect4_app::{Command, Mode};
use eframe::egui::{Rect, Ui};

use crate::design::{self, Button, FINGER, GAP, TIGHT, across};
use crate::panels::controls::{icon_of, press};

/// The most width of a quiet button that stands beside the main one.
const QUIET_WIDTH: f32 = 64.0;
/// The main button keeps this much, however many stand beside it.
const LEAST_MAIN_WIDTH: f32 = 150.0;

fn quiet(control: &Control) -> Button<'_> {
    Button::quiet(icon_of(control), &control.label)
}

/// The quiet actions stand on the left, and the main one has the rest.
pub(super) fn show(ui: &Ui, row: Rect, bars: &Bars) -> Option<Command> {
    // After a game, its review and another game are nearly as much wanted as each other.
    let is_second =
        |own: &&Control| matches!(own.command, Command::Show(Mode::Review) | Command::Rematch);
    let (second, others): (Vec<_>, Vec<_>) = bars.actions.iter().partition(is_second);
    let quiet_width = match &bars.main {
        Some(_) => (QUIET_WIDTH * others.len() as f32).min(row.width() - LEAST_MAIN_WIDTH),
        None => row.width(),
    };
    let (left, right) = row.split_left_right_at_x(row.left() + quiet_width);
    let mut pressed = None;
    for (control, rect) in others.iter().zip(across(left, others.len(), 0.0)) {
        pressed = press(ui, rect, control, quiet(control)).or(pressed);
    }
    let gap = if others.is_empty() { 0.0 } else { TIGHT };
    let right =
        right.with_min_x(right.left() + gap).shrink2([0.0, (row.height() - FINGER) / 2.0].into());
    let plain = second.into_iter().map(|control| (control, Button::plain(&control.label)));
    let main = bars.main.iter().map(|control| (control, Button::main(&control.label)));
    let buttons = Vec::from_iter(plain.chain(main));
    for (rect, (control, button)) in across(right, buttons.len(), GAP).zip(buttons) {
        pressed = press(ui, rect, control, button).or(pressed);
    }
    pressed
}

pub(super) fn tools(ui: &mut Ui, row: Rect, tools: &[Control]) -> Option<Command> {
    design::list(ui, "tools", |ui, list| {
        let mut pressed = None;
        for (tool, rect) in tools.iter().zip(across(row, tools.len(), 0.0)) {
            pressed = press(ui, rect, tool, quiet(tool).in_list(list)).or(pressed);
        }
        pressed
    })
}
