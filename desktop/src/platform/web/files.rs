//! Files as uploads and downloads, and the clipboard.

use std::sync::mpsc::{self, Receiver, Sender};

use connect4_app::Export;
use connect4_app::session::SavedGame;
use connect4_core::text::printable;
use eframe::egui::{ColorImage, Context};
use wasm_bindgen::JsValue;
use wasm_bindgen::closure::Closure;

use super::page;
use crate::platform::{Arrival, COPIED, COPIED_PICTURE, MOST_BYTES};

pub(crate) struct Files {
    sender: Sender<Arrival>,
    arrivals: Receiver<Arrival>,
}

impl Default for Files {
    fn default() -> Self {
        let (sender, arrivals) = mpsc::channel();
        Self { sender, arrivals }
    }
}

impl Files {
    /// A page's dialogs can be opened at any time.
    pub(crate) fn is_busy(&self) -> bool {
        false
    }

    pub(crate) fn open(&mut self, context: &Context) {
        let deliver = self.delivery(context);
        let then =
            move |name: String, bytes| deliver(Arrival::File { name: printable(&name), bytes });
        page::pick_file(MOST_BYTES, Closure::once_into_js(then));
    }

    pub(crate) fn save_game(&mut self, context: &Context, name: &str, saved: SavedGame) {
        self.delivery(context)(match saved.to_bytes() {
            Ok(bytes) => {
                page::download(name, &bytes);
                Arrival::SavedGame(name.to_owned())
            }
            Err(error) => Arrival::Message(Err(format!("Cannot save {name}: {error}"))),
        });
    }

    pub(crate) fn save_export(&mut self, _: &Context, name: &str, export: Export) {
        page::download(name, export.text().as_bytes());
    }

    pub(crate) fn save_picture(&mut self, _: &Context, name: &str, png: Vec<u8>) {
        page::download(name, &png);
    }

    pub(crate) fn copy(&mut self, context: &Context, text: String) {
        page::write_clipboard(
            &text,
            self.after_copy(context, COPIED, "The page's address holds the position."),
        );
    }

    /// Safari allows a copy only during the press that asks for it, which is frames before the picture.
    pub(crate) fn begin_copying_picture(&self, context: &Context) {
        page::promise_picture(self.after_copy(
            context,
            COPIED_PICTURE,
            "Save the picture instead.",
        ));
    }

    pub(crate) fn copy_picture(&mut self, _: &Context, _: ColorImage, png: &[u8]) {
        page::deliver_picture(png);
    }

    /// What the page calls with whether the browser allowed the copy.
    fn after_copy(
        &self,
        context: &Context,
        success: &'static str,
        advice: &'static str,
    ) -> JsValue {
        let deliver = self.delivery(context);
        Closure::once_into_js(move |is_done: bool| {
            let refusal = format!("The browser keeps the clipboard closed. {advice}");
            deliver(Arrival::Message(if is_done { Ok(success.to_owned()) } else { Err(refusal) }));
        })
    }

    pub(crate) fn paste(&self, context: &Context) {
        let deliver = self.delivery(context);
        let refusal = || {
            Arrival::Message(Err(
                "The browser keeps the clipboard closed. With a keyboard, try Ctrl+V.".to_owned(),
            ))
        };
        page::read_clipboard(Closure::once_into_js(move |text: Option<String>| {
            deliver(text.map_or_else(refusal, Arrival::Pasted))
        }));
    }

    pub(crate) fn poll(&mut self, context: &Context) -> Option<Arrival> {
        if let Some(file) = context.input_mut(|input| input.raw.dropped_files.pop()) {
            let deliver = self.delivery(context);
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

    fn delivery(&self, context: &Context) -> impl Fn(Arrival) + use<> {
        let sender = self.sender.clone();
        let context = context.clone();
        move |arrival| {
            let _ = sender.send(arrival);
            context.request_repaint();
        }
    }
}
