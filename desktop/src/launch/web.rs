//! Starting in a page, and keeping its address, storage and spoken status in step with the app.

use std::process::ExitCode;

use connect4_core::Game;
use connect4_core::format::{link_query, read_link};
use connect4_solver::session::progress::Progress;
use eframe::egui::{Context, Ui};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::app::App;
use crate::platform::{LocalShelf, Tab, page};
use crate::words::coloured;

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
    app: App,
    tab: Tab,
    /// Whether the player has been told that the storage fails.
    has_warned: bool,
}

impl Site {
    fn new(context: &Context) -> Self {
        let tab = Tab::open();
        let mut app = App::new(context, Some(&tab), Progress::on(LocalShelf), page::seed().into());
        match read_link(&format!("?{}", page::address().trim_start_matches('?'))).transpose() {
            _ if tab.is_reload => {}
            Ok(None) => {}
            Ok(Some(game)) => app.study(game),
            Err(error) => {
                let cause = error.cause();
                app.study(Game::default());
                app.tell(Err(format!("This link holds no position: {cause}.")));
            }
        }
        Self { app, tab, has_warned: false }
    }

    /// A canvas is blank to a screen reader, so the page also holds what it shows, in words.
    fn status(&mut self) -> String {
        let view = self.app.view();
        let verdicts = view
            .scene
            .board
            .size()
            .columns()
            .filter_map(|column| view.scene.verdict_in_words(column));
        let message = self.app.message.clone().map(|message| message.unwrap_or_else(|error| error));
        let sentences =
            [view.headline.clone()].into_iter().chain(message).chain(view.remark.clone());
        sentences
            .chain(view.why.as_ref().map(coloured))
            .chain(verdicts)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl eframe::App for Site {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
        self.app.save(&mut self.tab);
        let address = link_query(self.app.play.session.game());
        if let Err(error) = self.tab.keep(&address)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.app.tell(Err(format!(
                "Games cannot be stored here: {error}. Save keeps one as a file."
            )));
            ui.ctx().request_repaint();
        }
        let area = self.app.board.area.map(|area| area * ui.ctx().zoom_factor());
        let area = area.map(|area| [area.left(), area.top(), area.width(), area.height()]);
        let status = self.status();
        page::publish(&address, &self.app.title, &status, &area.unwrap_or_default());
    }
}
