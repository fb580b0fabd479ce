//! Drawing the application's blocks. What is pressed comes back as a command.

use std::collections::HashMap;
use std::mem::discriminant;

use connect4_app::Command;
use connect4_app::view::{Block, Control};
use eframe::egui::Ui;

use super::controls::{self, Choice};
use super::{figures, graph, moves, rows};
use crate::design::{self, List, TIGHT, Type, palette, steady};

/// `section` names this list of blocks among those on the screen. Where there `is_room`, moves take several lines.
pub(crate) fn show(ui: &mut Ui, section: &str, blocks: &[Block], is_room: bool) -> Option<Command> {
    let is_row = |block: &Block| matches!(block, Block::Item(_) | Block::Game(_));
    let mut counts = HashMap::new();
    let mut pressed = None;
    for run in blocks.chunk_by(|one, next| is_row(one) && is_row(next)) {
        let kind = discriminant(&run[0]);
        let count = counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
        let own = steady(ui, (section, kind, *count), |ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            design::list(ui, "rows", |ui, list| {
                run.iter()
                    .filter_map(|block| one(ui, list, block, is_room))
                    .fold(None, |_, own| Some(own))
            })
        });
        pressed = own.or(pressed);
    }
    pressed
}

fn one(ui: &mut Ui, list: &mut List, block: &Block, is_room: bool) -> Option<Command> {
    let colours = palette(ui);
    match block {
        Block::Heading(text) => {
            ui.add_space(TIGHT);
            controls::heading(ui, text);
        }
        Block::Text(text) => _ = Type::Body.paragraph(ui, text, colours.ink),
        Block::Note(text) => _ = Type::Small.paragraph(ui, text, colours.muted),
        Block::Figures(own) => figures::show(ui, own),
        Block::Rating(name, course) => figures::rating(ui, name, course),
        Block::Controls(own) => return controls::flow(ui, own),
        Block::Choices(own) => {
            return controls::choices(ui, &own[0].label, &Vec::from_iter(own.iter().map(choice)));
        }
        Block::Stepper(words, steps) => {
            let names = steps.each_ref().map(|step| (step.label.as_str(), step.is_enabled));
            return controls::stepper(ui, words, names).map(|at| steps[at].command.clone());
        }
        Block::Graph(review, shown) => return graph::show(ui, review, *shown),
        Block::Moves(items, shown) => return moves::show(ui, list, items, *shown, is_room),
        Block::Item(item) => return rows::item(ui, list, item),
        Block::Path(items) => return rows::path(ui, list, items),
        Block::Game(game) => return rows::game(ui, list, game),
    }
    None
}

fn choice(control: &Control) -> Choice<'_, Command> {
    Choice {
        label: &control.label,
        value: control.command.clone(),
        is_chosen: control.is_selected == Some(true),
        is_enabled: control.is_enabled,
    }
}
