//! Drawing the application's blocks and controls. What is pressed comes back as commands.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::mem::discriminant;

use connect4_app::Command;
use connect4_app::view::{Block, Control, GameRow, Item};
use connect4_coach::puzzle::WIN_IN;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Atom, Button, CollapsingHeader, Color32, Direction, FontId, Id, Label, Layout, RichText, Role,
    Slider, TextFormat, TextStyle, TextWrapMode, Ui, UiBuilder, vec2,
};

use super::{describe, graph, moves, seats};

/// Gives the widgets that `add` draws ids that do not depend on what stands above them. Otherwise a
/// click is lost when an answer arrives between the press and the release.
pub(crate) fn steady<T>(ui: &mut Ui, name: impl Hash + Debug, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(name)), add).inner
}

/// `section` names this list of blocks among those on the screen.
pub(crate) fn show(ui: &mut Ui, section: &str, blocks: &[Block], pressed: &mut Vec<Command>) {
    let mut counts = HashMap::new();
    for block in blocks {
        let name = match block {
            Block::Game(row) => row.game.to_string(),
            Block::Item(item) => item.control.label.clone(),
            Block::Controls(row) => {
                format!("{:?}", row.first().map(|own| discriminant(&own.command)))
            }
            _ => format!("{:?}", discriminant(block)),
        };
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(0);
        steady(ui, (section, name, *count), |ui| one(ui, block, pressed));
    }
}

fn one(ui: &mut Ui, block: &Block, pressed: &mut Vec<Command>) {
    match block {
        Block::Heading(text) => describe(&ui.strong(text), Role::Heading, text),
        Block::Text(text) => _ = ui.add(Label::new(text).wrap()),
        Block::Note(text) => _ = ui.add(Label::new(RichText::new(text).weak()).wrap()),
        Block::Folded { title, text } => {
            _ = CollapsingHeader::new(title).show(ui, |ui| ui.label(text))
        }
        Block::Controls(controls) => row(ui, controls, pressed),
        Block::Divider => _ = ui.separator(),
        Block::Seat(side, seat) => pressed.extend(seats::show(ui, *side, seat)),
        Block::PuzzleLength(length) => {
            let mut chosen = *length;
            ui.spacing_mut().slider_width = (ui.available_width() - 150.0).max(40.0);
            if ui.add(Slider::new(&mut chosen, WIN_IN).text("moves to win")).changed() {
                pressed.push(Command::PuzzleLength(chosen));
            }
        }
        Block::Graph(review, shown) => pressed.extend(graph::show(ui, review, *shown)),
        Block::Moves(items, shown) => pressed.extend(moves::show(ui, items, *shown)),
        Block::Item(own) => item(ui, own, pressed),
        Block::Game(game) => stored_game(ui, game, pressed),
    }
}

pub(crate) fn button(control: &Control) -> Button<'_> {
    let button = Button::new(&control.label);
    control.is_selected.into_iter().fold(button, Button::selected)
}

/// Adds `button`, which gives the command of `control`. Its id goes by its label, so that a press cannot
/// fall to another that has taken its place.
pub(crate) fn press(
    ui: &mut Ui,
    control: &Control,
    button: Button<'_>,
    pressed: &mut Vec<Command>,
) {
    let font = TextStyle::Button.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(control.label.clone(), font, Color32::PLACEHOLDER);
    let padded = text.size() + 2.0 * ui.spacing().button_padding;
    let size =
        padded.max(ui.spacing().interact_size).min(vec2(ui.max_rect().width(), f32::INFINITY));
    // A wrapping row must know the size first.
    let (_, room) = ui.allocate_space(size);
    let builder = UiBuilder::new().scope_id(ui.scope_id().with(&control.label)).max_rect(room);
    let mut own = ui.new_child(builder.layout(Layout::centered_and_justified(Direction::TopDown)));
    if own.add_enabled(control.is_enabled, button.wrap_mode(TextWrapMode::Extend)).clicked() {
        pressed.push(control.command.clone());
    }
}

pub(crate) fn row(ui: &mut Ui, controls: &[Control], pressed: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        for control in controls {
            press(ui, control, button(control), pressed);
        }
    });
}

/// One wide button, with the title over the detail.
fn item(ui: &mut Ui, Item { control, detail, is_done }: &Item, pressed: &mut Vec<Command>) {
    let visuals = ui.visuals();
    let tick = if *is_done { " \u{2714}" } else { "" };
    let mut text = LayoutJob::default();
    let format = |size, colour| TextFormat::simple(FontId::proportional(size), colour);
    let title = format!("{}{tick}\n", control.label);
    text.append(&title, 0.0, format(15.5, visuals.strong_text_color()));
    text.append(detail, 0.0, format(13.5, visuals.text_color()));
    let button = Button::new((text, Atom::grow())).wrap().min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add_enabled(control.is_enabled, button);
    describe(&response, Role::Button, &format!("{}. {detail}", control.label));
    if response.clicked() {
        pressed.push(control.command.clone());
    }
}

fn stored_game(ui: &mut Ui, game: &GameRow, pressed: &mut Vec<Command>) {
    ui.label(&game.text);
    ui.horizontal(|ui| {
        for control in &game.controls {
            let response = ui.add(button(control));
            describe(&response, Role::Button, &format!("{}: {}", control.label, game.text));
            if response.clicked() {
                pressed.push(control.command.clone());
            }
        }
    });
}
