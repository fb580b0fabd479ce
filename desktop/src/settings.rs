//! What is remembered between runs besides the game. Each setting is text under a key of its own,
//! and one that is missing or unreadable takes its default.

use connect4_coach::puzzle::WIN_IN;
use eframe::Storage;
use eframe::egui::ThemePreference;

/// The key of the place in the application.
pub(crate) const VISIT: &str = "visit";

const THEMES: [(ThemePreference, &str); 3] = [
    (ThemePreference::System, "system"),
    (ThemePreference::Light, "light"),
    (ThemePreference::Dark, "dark"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub theme: ThemePreference,
    pub animation: bool,
    pub sound: bool,
    /// A copy of the application's own.
    pub app: connect4_app::Settings,
}

pub(crate) fn read<T: std::str::FromStr>(storage: Option<&dyn Storage>, key: &str) -> Option<T> {
    storage?.get_string(key)?.parse().ok()
}

impl Settings {
    pub(crate) fn load(storage: Option<&dyn Storage>) -> Self {
        let theme: String = read(storage, "theme").unwrap_or_default();
        let theme = THEMES.into_iter().find(|(_, name)| *name == theme);
        let usual = connect4_app::Settings::default();
        let length = read(storage, "puzzle_length").filter(|length| WIN_IN.contains(length));
        let last_choice: String = read(storage, "new_game").unwrap_or_default();
        Self {
            theme: theme.map_or(ThemePreference::System, |(theme, _)| theme),
            animation: read(storage, "animation").unwrap_or(true),
            sound: read(storage, "sound").unwrap_or(true),
            app: connect4_app::Settings {
                analysis: read(storage, "analysis").unwrap_or(usual.analysis),
                puzzle_length: length.unwrap_or(usual.puzzle_length),
                last_choice: serde_json::from_str(&last_choice).unwrap_or_default(),
            },
        }
    }

    pub(crate) fn save(&self, storage: &mut dyn Storage) {
        let theme = THEMES.into_iter().find(|(theme, _)| *theme == self.theme);
        storage.set_string("theme", theme.map_or("system", |(_, name)| name).to_owned());
        storage.set_string("animation", self.animation.to_string());
        storage.set_string("sound", self.sound.to_string());
        storage.set_string("analysis", self.app.analysis.to_string());
        storage.set_string("puzzle_length", self.app.puzzle_length.to_string());
        storage.set_string(
            "new_game",
            serde_json::to_string(&self.app.last_choice).unwrap_or_default(),
        );
    }
}
