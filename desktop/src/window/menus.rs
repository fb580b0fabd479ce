//! A window's menus, a phone's two sheets, and the list of shortcuts.

use connect4_app::{Command, Mode};
use eframe::egui::{Button, Context, Grid, OpenUrl, ScrollArea, Ui};

use super::actions::{Action, Kind, MENUS, PHONES_MENU};
use super::state::{Sheet, Window};
use crate::panels::blocks::{self, steady};
use crate::panels::{moves, sheet};
use crate::platform;
use crate::settings::THEMES;

const OTHER_KEYS: [(&str, &str); 4] = [
    ("Drop a disc", "1 to 9, and 0"),
    ("Pick a column, and drop", "Left, Right, Enter"),
    ("Step through a review", "Left, Right"),
    ("Reach any control", "Tab"),
];
const EARLY_REVIEW: &str =
    "This game is not over. If you review it now, it will not count toward your rating.";
const MENUS_WIDTH: f32 = 232.0;

impl Window {
    pub(super) fn button(&mut self, ui: &mut Ui, action: &Action, in_menu: bool) {
        let keys = ui.ctx().format_shortcut(&action.keys);
        let mut button = Button::new(action.label);
        if let Kind::Run(command) = &action.kind {
            button = self.app.is_on(command).into_iter().fold(button, Button::selected);
        }
        let response = if in_menu {
            ui.add_enabled(self.can(action), button.shortcut_text(keys))
        } else {
            ui.add_enabled(self.can(action), button).on_hover_text(keys)
        };
        if response.clicked() {
            self.sheet = None;
            self.act(action);
        }
    }

    fn menu(&mut self, ui: &mut Ui, (title, actions): (&str, &[Action])) {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                for action in actions.iter().filter(|action| action.exists()) {
                    self.button(ui, action, true);
                }
            });
        });
    }

    /// They stand at the right of the row.
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        let [others @ .., help] = MENUS;
        ui.visuals_mut().button_frame = false;
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.add_space((ui.available_width() - MENUS_WIDTH).max(0.0));
        others.into_iter().for_each(|menu| self.menu(ui, menu));
        ui.menu_button("View", |ui| self.choices(ui));
        self.menu(ui, help);
    }

    fn choices(&mut self, ui: &mut Ui) {
        for (theme, _) in THEMES {
            ui.radio_value(&mut self.settings.theme, theme, format!("{theme:?} theme"));
        }
        ui.checkbox(&mut self.settings.animation, "Animation");
        if platform::HAS_SOUND {
            ui.checkbox(&mut self.settings.sound, "Sound");
        }
        if let Some(address) = platform::NOTICES
            && ui.button("Licences").clicked()
        {
            ui.ctx().open_url(OpenUrl::new_tab(address));
        }
    }

    pub(super) fn sheets(&mut self, context: &Context) {
        let ((), is_closed) = match self.sheet {
            None => return,
            Some(Sheet::EarlyReview) => sheet::show(context, "Review it now?", |ui| self.warn(ui)),
            Some(Sheet::Menu) => sheet::show(context, "Menu", |ui| self.phones_menu(ui)),
            Some(Sheet::More) => sheet::show(context, "More", |ui| self.more(ui)),
            Some(Sheet::Shortcuts) => sheet::show(context, "Shortcuts", shortcuts),
        };
        self.sheet.take_if(|_| is_closed);
    }

    /// Asks whether an early review is meant.
    fn warn(&mut self, ui: &mut Ui) {
        ui.label(EARLY_REVIEW);
        if ui.button("Review it anyway").clicked() {
            self.sheet = None;
            self.run(Command::Show(Mode::Review));
        }
    }

    fn phones_menu(&mut self, ui: &mut Ui) {
        for pair in PHONES_MENU.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, action) in columns.iter_mut().zip(pair) {
                    ui.vertical_centered_justified(|ui| self.button(ui, action, false));
                }
            });
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| self.choices(ui));
    }

    fn more(&mut self, ui: &mut Ui) {
        let mut pressed = Vec::new();
        let bars = &self.view.bars;
        steady(ui, "more tools", |ui| blocks::row(ui, &bars.tools, &mut pressed));
        if !bars.is_stepping {
            pressed.extend(steady(ui, "more steps", |ui| moves::steps(ui, &bars.steps)));
        }
        blocks::show(ui, "more", &self.view.panel, &mut pressed);
        // Anything but a slider has its effect on the board, which the sheet hides.
        let is_done =
            |command: &Command| !matches!(command, Command::Seat(..) | Command::PuzzleLength(_));
        self.sheet.take_if(|_| pressed.iter().any(is_done));
        self.run_all(pressed);
    }
}

fn shortcuts(ui: &mut Ui) {
    Grid::new("shortcuts").striped(true).min_row_height(0.0).show(ui, |ui| {
        let context = ui.ctx().clone();
        let actions = Action::all().map(|own| (own.label, context.format_shortcut(&own.keys)));
        let others = OTHER_KEYS.map(|(label, keys)| (label, keys.to_owned()));
        for (label, keys) in others.into_iter().chain(actions) {
            ui.label(label);
            ui.strong(keys);
            ui.end_row();
        }
    });
}
