//! The menu, and the list of keys.

use connect4_app::Command;
use eframe::egui::{Context, Grid, OpenUrl, Rect, ThemePreference, Ui};

use super::actions::{Action, MENU};
use super::state::Window;
use crate::design::sheet::{Reply, Sheet};
use crate::design::{self, Button, GAP, Icon, TIGHT, Type, across, palette, strip};
use crate::panels::controls::{self, ROW, choose, heading, icon_of};
use crate::platform;

const THEMES: [(&str, ThemePreference); 3] = [
    ("Like my device", ThemePreference::System),
    ("Light", ThemePreference::Light),
    ("Dark", ThemePreference::Dark),
];
const OTHER_KEYS: [(&str, &str); 4] = [
    ("Drop a disc", "1 to 9, and 0"),
    ("Pick a column, and drop", "Left, Right, Enter"),
    ("Step through a review", "Left, Right"),
    ("Reach any control", "Tab, arrows"),
];
const MENU_HEIGHT: f32 = 392.0;
const SHORTCUTS_HEIGHT: f32 = 520.0;

/// What has been pressed in the menu.
enum Chosen {
    Tool(Command),
    Action(&'static Action),
}

/// Room for so many buttons, in two columns.
fn pairs(ui: &mut Ui, buttons: usize) -> Vec<Rect> {
    ui.spacing_mut().item_spacing.y = TIGHT;
    let rows = Vec::from_iter((0..buttons.div_ceil(2)).map(|_| strip(ui, ROW)));
    ui.add_space(TIGHT);
    rows.into_iter().flat_map(|row| across(row, 2, TIGHT)).collect()
}

impl Window {
    pub(super) fn menu(&mut self, context: &Context) {
        let tools = if self.shows_tools { 0 } else { self.view.bars.tools.len() };
        let height = MENU_HEIGHT + tools.div_ceil(2) as f32 * (ROW + TIGHT);
        let mut chosen = None;
        let reply = Sheet { title: "Menu", height, main: None }.show(context, |ui| {
            let tool = (tools > 0).then(|| self.menu_tools(ui)).flatten();
            chosen = self.menu_actions(ui).or(tool);
            self.preferences(ui);
        });
        if reply.is_some() || chosen.is_some() {
            self.close_sheet();
        }
        match chosen {
            Some(Chosen::Tool(command)) => self.press(command),
            Some(Chosen::Action(action)) => self.act(action),
            None => {}
        }
    }

    fn menu_tools(&self, ui: &mut Ui) -> Option<Chosen> {
        let tools = &self.view.bars.tools;
        let places = pairs(ui, tools.len());
        design::list(ui, "tools", |ui, list| {
            let mut pressed = None;
            for (tool, rect) in tools.iter().zip(places) {
                let button = Button::plain(&tool.label).with_icon(icon_of(tool)).in_list(list);
                pressed = controls::press(ui, rect, tool, button).or(pressed);
            }
            pressed.map(Chosen::Tool)
        })
    }

    fn menu_actions(&self, ui: &mut Ui) -> Option<Chosen> {
        heading(ui, "Games and positions");
        let places = pairs(ui, MENU.len());
        design::list(ui, "actions", |ui, list| {
            let mut pressed = None;
            for ((icon, action), rect) in MENU.iter().zip(places) {
                let button = Button::plain(action.label).with_icon(*icon).enabled(self.can(action));
                if button.in_list(list).show(ui, rect) {
                    pressed = Some(Chosen::Action(action));
                }
            }
            pressed
        })
    }

    fn preferences(&mut self, ui: &mut Ui) {
        heading(ui, "Settings");
        choose(ui, "theme", &mut self.settings.theme, &THEMES);
        let mut switches = vec![("Animation", &mut self.settings.animation)];
        switches.extend(platform::HAS_SOUND.then_some(("Sound", &mut self.settings.sound)));
        let mut places = pairs(ui, switches.len() + 2).into_iter();
        for ((label, is_on), rect) in switches.into_iter().zip(&mut places) {
            let words = format!("{label}: {}", if *is_on { "on" } else { "off" });
            *is_on ^= Button::plain(&words).named(label).selected(*is_on).show(ui, rect);
        }
        let mut is_pressed = |label, icon| {
            places.next().is_some_and(|rect| Button::plain(label).with_icon(icon).show(ui, rect))
        };
        if is_pressed("Keys", Icon::Keyboard) {
            self.sheet = Some(super::sheets::Sheet::Shortcuts);
        }
        if let Some(address) = platform::NOTICES.filter(|_| is_pressed("Licences", Icon::FileText))
        {
            self.context.open_url(OpenUrl::new_tab(address));
        }
    }
}

pub(super) fn shortcuts(context: &Context) -> Option<Reply> {
    Sheet { title: "Keys", height: SHORTCUTS_HEIGHT, main: None }.show(context, |ui| {
        let colours = palette(ui);
        let width = ui.available_width() / 2.0 - GAP;
        Grid::new("shortcuts").min_col_width(width).min_row_height(0.0).show(ui, |ui| {
            let actions = Action::all().map(|own| (own.label, context.format_shortcut(&own.keys)));
            let others = OTHER_KEYS.map(|(label, keys)| (label, keys.to_owned()));
            for (label, keys) in others.into_iter().chain(actions) {
                Type::Small.paragraph(ui, label, colours.ink);
                Type::Small.paragraph(ui, &keys, colours.muted);
                ui.end_row();
            }
        });
    })
}
