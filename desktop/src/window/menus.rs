//! The menus, the toolbar and the list of shortcuts.

use eframe::egui::{Button, Context, Grid, Id, MenuBar, Modal, ScrollArea, Ui};

use super::actions::{Action, MENUS};
use super::state::Window;
use crate::settings::THEMES;

const OTHER_KEYS: [(&str, &str); 4] = [
    ("Drop a disc", "1 to 9, and 0"),
    ("Pick a column, and drop", "Left, Right, Enter"),
    ("Step through a review", "Left, Right"),
    ("Reach any control", "Tab"),
];

impl Window {
    fn button(&mut self, ui: &mut Ui, action: Action, in_menu: bool) {
        let (label, keys) = action.label_and_keys();
        let keys = ui.ctx().format_shortcut(&keys);
        let is_selected =
            action.command().and_then(|command| self.app.control(label, command).is_selected);
        let button = is_selected.into_iter().fold(Button::new(label), Button::selected);
        let response = if in_menu {
            ui.add_enabled(self.can(action), button.shortcut_text(keys))
        } else {
            ui.add_enabled(self.can(action), button).on_hover_text(keys)
        };
        if response.clicked() {
            self.act(action, ui.ctx());
        }
    }

    fn menu(&mut self, ui: &mut Ui, (title, actions): (&str, &[Action])) {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                actions
                    .iter()
                    .filter(|action| action.exists())
                    .for_each(|&action| self.button(ui, action, true));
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
        use Action::*;

        let is_roomy = ui.available_width() > 480.0;
        ui.horizontal_wrapped(|ui| {
            for action in [New, Undo, Redo, Hint, Why, Analysis, Threats] {
                if is_roomy || ![New, Redo].contains(&action) {
                    self.button(ui, action, false);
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
                        let actions = Action::all()
                            .map(Action::label_and_keys)
                            .map(|(label, keys)| (label, context.format_shortcut(&keys)));
                        for (label, keys) in OTHER_KEYS
                            .map(|(label, keys)| (label, keys.to_owned()))
                            .into_iter()
                            .chain(actions)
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
