//! What is remembered between runs besides the game. Each setting is text under a key of its own,
//! and one that is missing or unreadable takes its default.

use connect4_coach::puzzle::WIN_IN;
use eframe::Storage;
use eframe::egui::ThemePreference;

/// The key of the place in the application.
pub(crate) const VISIT: &str = "visit";

pub(crate) const THEMES: [(ThemePreference, &str); 3] = [
    (ThemePreference::System, "system"),
    (ThemePreference::Light, "light"),
    (ThemePreference::Dark, "dark"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub theme: ThemePreference,
    pub animation: bool,
    pub sound: bool,
    pub analysis: bool,
    pub puzzle_length: usize,
}

pub(crate) fn read<T: std::str::FromStr>(storage: Option<&dyn Storage>, key: &str) -> Option<T> {
    storage?.get_string(key)?.parse().ok()
}

impl Settings {
    pub(crate) fn load(storage: Option<&dyn Storage>) -> Self {
        let theme: String = read(storage, "theme").unwrap_or_default();
        Self {
            theme: THEMES
                .iter()
                .find(|(_, name)| *name == theme)
                .map_or(ThemePreference::System, |(theme, _)| *theme),
            animation: read(storage, "animation").unwrap_or(true),
            sound: read(storage, "sound").unwrap_or(true),
            analysis: read(storage, "analysis").unwrap_or(false),
            puzzle_length: read(storage, "puzzle_length")
                .filter(|length| WIN_IN.contains(length))
                .unwrap_or(3),
        }
    }

    pub(crate) fn save(&self, storage: &mut dyn Storage) {
        let theme = THEMES
            .iter()
            .find(|(theme, _)| *theme == self.theme)
            .map_or("system", |(_, name)| name);
        storage.set_string("theme", theme.to_owned());
        storage.set_string("animation", self.animation.to_string());
        storage.set_string("sound", self.sound.to_string());
        storage.set_string("analysis", self.analysis.to_string());
        storage.set_string("puzzle_length", self.puzzle_length.to_string());
    }
}
