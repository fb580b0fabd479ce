//! Starting in a page, and keeping its address, storage and spoken status in step with the app.

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;

use connect4_app::{App, Command};
use eframe::egui::{Context, Ui};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::design::VOICE;
use crate::platform::{Mirror, Tab, page, stores};
use crate::settings::Settings;
use crate::window::Window;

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
    /// The same for a clock that runs.
    seconds_left: Option<u64>,
    /// Whether something has happened outside the app since the last frame.
    is_behind: Rc<Cell<bool>>,
}

impl Site {
    fn new(context: &Context) -> Self {
        context.add_plugin(Mirror::default());
        let tab = Tab::open();
        // The address of a page that has its own visit is no link, and may be a move behind.
        let address = tab.own_visit.is_none().then(page::address);
        let entropy = u64::from(page::seed()) << 32 | u64::from(page::seed());
        let app = App::new(stores(), entropy);
        let window = Window::new(context, app, Some(&tab), address.as_deref(), entropy);
        let is_behind = Rc::new(Cell::new(false));
        let (flag, context) = (Rc::clone(&is_behind), context.clone());
        let wake = Closure::<dyn Fn()>::new(move || {
            flag.set(true);
            context.request_repaint();
        });
        let wake = wake.into_js_value();
        page::on_game_stored(&wake);
        page::on_back(&wake);
        Self { settings: window.settings, seconds_left: None, window, tab, is_behind }
    }

    /// What has just happened, for a screen reader to say unasked.
    fn status(&self) -> String {
        let view = &self.window.view;
        let last_move = self.window.last_sound.and_then(|_| view.scene.last_move_in_words(VOICE));
        let mut sentences = Vec::from_iter(last_move);
        let last_set_up = self.window.last_set_up;
        sentences.extend(last_set_up.map(|column| view.scene.column_in_words(column, VOICE)));
        sentences.push(view.headline.clone());
        sentences.extend(self.window.notice.as_ref().map(|notice| notice.text.replace('`', "\"")));
        sentences.extend(view.said().map(str::to_owned));
        sentences.join("\n")
    }
}

impl eframe::App for Site {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if self.is_behind.take() {
            self.window.run(Command::Refresh);
        }
        (0..page::take_backs()).for_each(|_| self.window.go_back());
        self.window.ui(ui, frame);
        page::set_depth(self.window.depth());
        let app = &self.window.app;
        let seconds = app.side_on_the_clock().and_then(|side| Some(app.time_left(side)?.as_secs()));
        let has_ticked = std::mem::replace(&mut self.seconds_left, seconds) != seconds;
        let has_changed = std::mem::take(&mut self.window.has_changed);
        if has_changed || has_ticked || self.settings != self.window.settings {
            self.settings = self.window.settings;
            self.tab.is_on_link = self.window.app.is_on_link();
            self.window.save(&mut self.tab);
            let visit = self.tab.own_visit.as_deref().unwrap_or_default();
            page::remember(visit, &self.window.app.address());
        }
        page::publish(&self.window.title, &self.status());
    }
}
