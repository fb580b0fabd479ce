//! The application's controls as buttons, and the rows that buttons stand in.

use std::ops::RangeInclusive;

use connect4_app::learning::{Page, Series};
use connect4_app::view::Control;
use connect4_app::{Command, Mode, Request};
use eframe::egui::{Align2, Rect, Role, Sense, Ui, Vec2, vec2};

use crate::design::{self, Button, FINGER, Icon, TIGHT, Type, across, describe, palette, strip};

/// The height of a button among text.
pub(crate) const ROW: f32 = 40.0;

pub(crate) fn icon_of(control: &Control) -> Icon {
    match &control.command {
        _ if control.label == "Skip" => Icon::SkipForward,
        Command::NewGame(_) => Icon::Plus,
        Command::Undo => Icon::Undo2,
        Command::Redo => Icon::Redo2,
        Command::Resign => Icon::Flag,
        Command::Pause => Icon::Pause,
        Command::Step => Icon::StepForward,
        Command::StepBack | Command::Fewer => Icon::ChevronLeft,
        Command::StepForward | Command::More => Icon::ChevronRight,
        Command::Ask(Request::Hint) => Icon::Lightbulb,
        Command::Ask(_) => Icon::CircleQuestionMark,
        Command::ToggleFullReason => Icon::TextAlignStart,
        Command::ToggleAnalysis => Icon::ChartNoAxesColumn,
        Command::ToggleThreats => Icon::Crosshair,
        Command::Show(Mode::Review) | Command::StudyPuzzle => Icon::Search,
        Command::PreviousScreen | Command::Reveal => Icon::Eye,
        Command::SetUp => Icon::Pencil,
        Command::ClearSetUp => Icon::Eraser,
        Command::ImportProgress => Icon::Upload,
        Command::ExportProgress => Icon::Download,
        Command::Delete(_) => Icon::Trash2,
        Command::Undelete(_) => Icon::Undo2,
        Command::Explore(_) | Command::Turn(Page::Openings) => Icon::Compass,
        Command::Practise(Series::Daily) => Icon::Calendar,
        Command::Practise(Series::Due) => Icon::Repeat,
        Command::Practise(Series::NewCards(_) | Series::Card(_)) => Icon::Layers,
        Command::Practise(_) | Command::Turn(_) => Icon::Puzzle,
        Command::Drill(..) => Icon::Target,
        _ => Icon::Play,
    }
}

/// Draws `button` for `control`, and gives its command if it is pressed.
pub(crate) fn press(ui: &Ui, rect: Rect, control: &Control, button: Button<'_>) -> Option<Command> {
    let repeats = matches!(
        control.command,
        Command::StepBack
            | Command::StepForward
            | Command::Fewer
            | Command::More
            | Command::Undo
            | Command::Redo
    );
    let button =
        button.enabled(control.is_enabled).selected(control.is_selected).repeating(repeats);
    button.show(ui, rect).then(|| control.command.clone())
}

/// Buttons that are as wide as their labels, and wrap.
pub(crate) fn flow(ui: &mut Ui, controls: &[Control]) -> Option<Command> {
    let row = ui.horizontal_wrapped(|ui| {
        design::list(ui, "flow", |ui, list| {
            let mut pressed = None;
            for control in controls {
                let width = Button::width_for(ui, &control.label).min(ui.max_rect().width());
                let (_, rect) = ui.allocate_space(vec2(width, ROW));
                pressed = press(ui, rect, control, Button::plain(&control.label).in_list(list))
                    .or(pressed);
            }
            pressed
        })
    });
    row.inner
}

/// One of several, in a row. Gives the value of the one that is pressed.
pub(crate) fn choices<T: Clone>(ui: &mut Ui, name: &str, options: &[Choice<'_, T>]) -> Option<T> {
    let row = strip(ui, ROW);
    let mut own = design::region(ui, name, row);
    design::list(&mut own, name, |ui, list| {
        let mut chosen = None;
        for (option, rect) in options.iter().zip(across(row, options.len(), TIGHT)) {
            let button =
                Button::plain(option.label).selected(option.is_chosen).enabled(option.is_enabled);
            if button.in_list(list).show(ui, rect) {
                chosen = Some(option.value.clone());
            }
        }
        chosen
    })
}

pub(crate) struct Choice<'a, T> {
    pub label: &'a str,
    pub value: T,
    pub is_chosen: bool,
    pub is_enabled: bool,
}

/// Lets the player set `value` to one of `options`.
pub(crate) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[(&str, T)],
) {
    let choice =
        |&(label, own)| Choice { label, value: own, is_chosen: own == *value, is_enabled: true };
    *value = choices(ui, name, &Vec::from_iter(options.iter().map(choice))).unwrap_or(*value);
}

/// A value in words, between the buttons that lower and raise it. Each has a name, and may be enabled.
/// Gives the place of the one that is pressed.
pub(crate) fn stepper(ui: &mut Ui, words: &str, steps: [(&str, bool); 2]) -> Option<usize> {
    let row = strip(ui, ROW);
    let colours = palette(ui);
    ui.painter().rect_filled(row, design::CORNER, colours.raised);
    let place = (Align2::CENTER_CENTER, row.center());
    let text = Type::Strong.line(ui, place, row.width() - 2.0 * FINGER, words, colours.ink);
    describe(
        &ui.interact(text, ui.scope_id().with(("value", steps[0].0)), Sense::hover()),
        Role::Label,
        words,
    );
    let mut pressed = None;
    let ends = [(Icon::Minus, Align2::LEFT_CENTER), (Icon::Plus, Align2::RIGHT_CENTER)];
    for (at, ((name, is_enabled), (icon, end))) in steps.into_iter().zip(ends).enumerate() {
        let rect = end.align_size_within_rect(Vec2::new(1.5 * FINGER, ROW), row);
        if Button::icon(icon, name).enabled(is_enabled).repeating(true).show(ui, rect) {
            pressed = Some(at);
        }
    }
    pressed
}

/// Lets the player step `value` within `range`.
pub(crate) fn step(
    ui: &mut Ui,
    words: &str,
    names: [&str; 2],
    value: &mut usize,
    range: RangeInclusive<usize>,
) {
    let neighbours = [value.saturating_sub(1), *value + 1];
    let steps = [0, 1].map(|at| (names[at], range.contains(&neighbours[at])));
    *value = stepper(ui, words, steps).map_or(*value, |at| neighbours[at]);
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    describe(&Type::Strong.paragraph(ui, text, palette(ui).muted), Role::Heading, text);
}
