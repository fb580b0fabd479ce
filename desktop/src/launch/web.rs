//! Starting in a page, and keeping its address, storage and spoken status in step with the app.

use std::process::ExitCode;

use connect4_app::view::Block;
use eframe::egui::{Context, Ui};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::platform::{Tab, page, shelves};
use crate::settings::Settings;
use crate::theme::VOICE;
use crate::window::{Launch, Window};

/// Workers load this module too, so nothing starts until the page calls [`start`].
pub(crate) fn main() -> ExitCode {
    ExitCode::SUCCESS
}

#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let create: eframe::AppCreator<'_> =
        Box::new(|context| Ok(Box::new(Site::new(&context.egui_ctx))));
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await
}

struct Site {
    window: Window,
    tab: Tab,
    /// The settings as they were last stored.
    settings: Settings,
}

impl Site {
    fn new(context: &Context) -> Self {
        let tab = Tab::default();
        let address = page::address();
        let entropy = u64::from(page::seed()) << 32 | u64::from(page::seed());
        let launch = Launch {
            storage: Some(&tab),
            shelves: shelves(),
            address: Some(&address),
            seed: entropy,
            entropy,
        };
        let window = Window::new(context, launch);
        Self { settings: window.settings, window, tab }
    }

    /// A canvas is blank to a screen reader, so the page also holds what it shows, in words.
    fn status(&self) -> String {
        let view = &self.window.view;
        let mut sentences = vec![view.headline.clone()];
        sentences.extend(self.window.toast.as_ref().map(|toast| toast.text.clone()));
        for block in &view.coach {
            if let Block::Text(text) = block {
                sentences.push(text.clone());
            }
        }
        sentences.extend(
            view.scene
                .board
                .size()
                .columns()
                .filter_map(|column| view.scene.verdict_in_words(column, VOICE)),
        );
        sentences.join("\n")
    }
}

impl eframe::App for Site {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.window.ui(ui, frame);
        if std::mem::take(&mut self.window.has_changed) || self.settings != self.window.settings {
            self.settings = self.window.settings;
            self.window.keep(&mut self.tab);
        }
        let area = self.window.board.area.map(|area| area * ui.ctx().zoom_factor());
        let area = area.map(|area| [area.left(), area.top(), area.width(), area.height()]);
        page::publish(
            &self.window.app.address(),
            &self.window.title,
            &self.status(),
            &area.unwrap_or_default(),
        );
    }
}
