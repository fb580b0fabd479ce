//! Files as uploads and downloads, and the clipboard.

use std::rc::Rc;
use std::sync::mpsc::Receiver;

use connect4_app::Export;
use connect4_app::session::SavedGame;
use connect4_core::text::printable;
use eframe::egui::{ColorImage, Context};
use wasm_bindgen::JsValue;
use wasm_bindgen::closure::Closure;

use super::page;
use crate::platform::{Arrival, COPIED, COPIED_PICTURE, MOST_BYTES, channel};

const CLOSED: &str = "The browser keeps the clipboard closed.";

pub(crate) struct Files {
    context: Context,
    deliver: Rc<dyn Fn(Arrival)>,
    arrivals: Receiver<Arrival>,
}

impl Files {
    pub(crate) fn new(context: &Context) -> Self {
        let (deliver, arrivals) = channel(context);
        Self { context: context.clone(), deliver: Rc::new(deliver), arrivals }
    }
    /// A page's dialogs can be opened at any time.
    pub(crate) fn is_busy(&self) -> bool {
        false
    }

    pub(crate) fn open(&mut self) {
        let deliver = Rc::clone(&self.deliver);
        let then =
            move |name: String, bytes| deliver(Arrival::File { name: printable(&name), bytes });
        page::pick_file(MOST_BYTES, Closure::once_into_js(then));
    }

    pub(crate) fn save_game(&mut self, name: &str, saved: SavedGame) {
        (self.deliver)(match saved.to_bytes() {
            Ok(bytes) => {
                page::download(name, &bytes);
                Arrival::SavedGame(name.to_owned())
            }
            Err(error) => Arrival::Message(Err(format!("Cannot save {name}: {error}"))),
        });
    }

    pub(crate) fn save_export(&mut self, name: &str, export: Export) {
        page::download(name, export.text().as_bytes());
    }

    pub(crate) fn save_picture(&mut self, name: &str, png: Vec<u8>) {
        page::download(name, &png);
    }

    pub(crate) fn copy(&mut self, text: String) {
        let then = self.after_copy(COPIED, "The page's address holds the position.");
        page::write_clipboard(&text, then);
    }

    /// Safari allows a copy only during the press that asks for it, which is frames before the picture.
    pub(crate) fn begin_copying_picture(&self) {
        page::promise_picture(self.after_copy(COPIED_PICTURE, "Save the picture instead."));
    }

    pub(crate) fn copy_picture(&mut self, _: ColorImage, png: &[u8]) {
        page::deliver_picture(png);
    }

    /// What the page calls with whether the browser allowed the copy.
    fn after_copy(&self, success: &'static str, advice: &'static str) -> JsValue {
        let deliver = Rc::clone(&self.deliver);
        Closure::once_into_js(move |is_done: bool| {
            let refusal = format!("{CLOSED} {advice}");
            deliver(Arrival::Message(if is_done { Ok(success.to_owned()) } else { Err(refusal) }));
        })
    }

    pub(crate) fn paste(&self) {
        let deliver = Rc::clone(&self.deliver);
        let refusal = || Arrival::Message(Err(format!("{CLOSED} With a keyboard, try Ctrl+V.")));
        page::read_clipboard(Closure::once_into_js(move |text: Option<String>| {
            deliver(text.map_or_else(refusal, Arrival::Pasted))
        }));
    }

    pub(crate) fn poll(&mut self) -> Option<Arrival> {
        if let Some(file) = self.context.input_mut(|input| input.raw.dropped_files.pop()) {
            let deliver = Rc::clone(&self.deliver);
            wasm_bindgen_futures::spawn_local(async move {
                let name = printable(&file.path().to_string_lossy());
                deliver(match file.bytes_async().await {
                    Ok(bytes) => Arrival::File { name, bytes },
                    Err(cause) => Arrival::Message(Err(format!("Cannot open {name}: {cause}"))),
                });
            });
        }
        self.arrivals.try_recv().ok()
    }
}
