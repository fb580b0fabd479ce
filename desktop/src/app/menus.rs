//! The menus, the toolbar and the list of shortcuts.

use eframe::egui::{Button, Context, Grid, Id, MenuBar, Modal, ScrollArea, Ui};

use super::App;
use super::commands::{Command, MENUS};
use crate::settings::THEMES;

const OTHER_KEYS: [(&str, &str); 4] = [
    ("Drop a disc", "1 to 9, and 0"),
    ("Pick a column, and drop", "Left, Right, Enter"),
    ("Step through a review", "Left, Right"),
    ("Reach any control", "Tab"),
];

impl App {
    fn button(&mut self, ui: &mut Ui, command: Command, in_menu: bool) {
        let (label, keys) = command.label_and_keys();
        let keys = ui.ctx().format_shortcut(&keys);
        let button = match command {
            Command::Analysis => Button::new(label).selected(self.settings.analysis),
            Command::Threats => Button::new(label).selected(self.shows_threats),
            _ => Button::new(label),
        };
        let response = match in_menu {
            true => ui.add_enabled(self.can(command), button.shortcut_text(keys)),
            false => ui.add_enabled(self.can(command), button).on_hover_text(keys),
        };
        if response.clicked() {
            self.run(command, ui.ctx());
        }
    }

    fn menu(&mut self, ui: &mut Ui, (title, commands): (&str, &[Command])) {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                commands
                    .iter()
                    .filter(|command| command.exists())
                    .for_each(|&command| self.button(ui, command, true));
            });
        });
    }

    pub(super) fn menus(&mut self, ui: &mut Ui) {
        let [others @ .., help] = MENUS;
        let padding = ui.spacing().button_padding;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = padding.x;
            others.into_iter().for_each(|menu| self.menu(ui, menu));
            ui.menu_button("View", |ui| {
                for (theme, _) in THEMES {
                    ui.radio_value(&mut self.settings.theme, theme, format!("{theme:?} theme"));
                }
                ui.separator();
                ui.checkbox(&mut self.settings.animation, "Animation");
            });
            self.menu(ui, help);
        });
    }

    /// Where there is little room, New game and Redo are left to the menus.
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        use Command::*;

        let is_roomy = ui.available_width() > 480.0;
        ui.horizontal_wrapped(|ui| {
            for command in [New, Undo, Redo, Hint, Why, Analysis, Threats] {
                if is_roomy || ![New, Redo].contains(&command) {
                    self.button(ui, command, false);
                }
            }
        });
    }

    pub(super) fn help(&mut self, context: &Context) {
        if !self.shows_help {
            return;
        }
        let modal = Modal::new(Id::unique("help")).show(context, |ui| {
            ui.heading("Shortcuts");
            ScrollArea::vertical().max_height(context.content_rect().height() - 150.0).show(
                ui,
                |ui| {
                    Grid::new("shortcuts").striped(true).min_row_height(0.0).show(ui, |ui| {
                        let commands = Command::all()
                            .map(Command::label_and_keys)
                            .map(|(label, keys)| (label, context.format_shortcut(&keys)));
                        for (label, keys) in OTHER_KEYS
                            .map(|(label, keys)| (label, keys.to_owned()))
                            .into_iter()
                            .chain(commands)
                        {
                            ui.label(label);
                            ui.strong(keys);
                            ui.end_row();
                        }
                    });
                },
            );
            ui.button("Close").clicked()
        });
        self.shows_help = !modal.inner && !modal.should_close();
    }
}
