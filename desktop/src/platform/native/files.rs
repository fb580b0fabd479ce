//! Files, through the system's dialogs or dropped on the window, and the clipboard.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use connect4_app::Export;
use connect4_app::session::SavedGame;
use connect4_core::text::printable;
use connect4_files::FileKind;
use eframe::egui::{ColorImage, Context, ViewportCommand};
use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{Arrival, COPIED, COPIED_PICTURE, MOST_BYTES};

/// A dialog that ends sooner than this was not closed by a person: the system has none to show.
const TOO_SOON: Duration = Duration::from_millis(300);
const NO_DIALOG: &str = "No file dialog appeared. On Linux it needs xdg-desktop-portal or zenity.";
const PICTURE: FileKind =
    FileKind { name: "a picture", includes: |file| FileKind::starts_with(file, b"\x89PNG") };

#[derive(Default)]
pub(crate) struct Files {
    /// What will come of the dialog that is open. The channel closes if it is cancelled.
    dialog: Option<Receiver<Arrival>>,
    /// What to say of a copy that has just been made.
    copied: Option<&'static str>,
}

fn name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn failure(verb: &str, path: &Path, error: &std::io::Error) -> Arrival {
    Arrival::Message(Err(format!("Cannot {verb} {}: {error}", name(path))))
}

pub(crate) fn read(path: &Path) -> Arrival {
    let mut bytes = Vec::new();
    match std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64).read_to_end(&mut bytes))
    {
        Ok(_) => Arrival::File { name: name(path), bytes },
        Err(error) => failure("open", path, &error),
    }
}

fn games_dialog() -> AsyncFileDialog {
    AsyncFileDialog::new()
        .add_filter("Connect Four games and progress", &["c4", "json"])
        .add_filter("All files", &["*"])
}

impl Files {
    pub(crate) fn is_busy(&self) -> bool {
        self.dialog.is_some()
    }

    pub(crate) fn open(&mut self, context: &Context) {
        self.wait_for(context, games_dialog().pick_file(), read);
    }

    pub(crate) fn save_game(&mut self, context: &Context, suggested: &str, saved: SavedGame) {
        self.wait_for(context, games_dialog().set_file_name(suggested).save_file(), move |path| {
            saved.save(path).map_or_else(
                |error| failure("save", path, &error),
                |()| Arrival::SavedGame(name(path)),
            )
        });
    }

    pub(crate) fn save_export(&mut self, context: &Context, suggested: &str, export: Export) {
        self.save(context, suggested, move |path| export.save(path));
    }

    pub(crate) fn save_picture(&mut self, context: &Context, suggested: &str, png: Vec<u8>) {
        self.save(context, suggested, move |path| PICTURE.write(path, &png));
    }

    fn save(
        &mut self,
        context: &Context,
        suggested: &str,
        write: impl FnOnce(&Path) -> std::io::Result<()> + Send + 'static,
    ) {
        let dialog = AsyncFileDialog::new().set_file_name(suggested);
        self.wait_for(context, dialog.save_file(), move |path| match write(path) {
            Ok(()) => Arrival::Message(Ok(format!("Saved {}.", name(path)))),
            Err(error) => failure("save", path, &error),
        });
    }

    pub(crate) fn copy(&mut self, context: &Context, text: String) {
        context.copy_text(text);
        self.copied = Some(COPIED);
    }

    /// Only a browser must be told before the picture is ready.
    pub(crate) fn begin_copying_picture(&self, _: &Context) {}

    pub(crate) fn copy_picture(&mut self, context: &Context, image: ColorImage, _png: &[u8]) {
        context.copy_image(image);
        self.copied = Some(COPIED_PICTURE);
        context.request_repaint();
    }

    pub(crate) fn paste(&self, context: &Context) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub(crate) fn poll(&mut self, context: &Context) -> Option<Arrival> {
        if let Some(text) = self.copied.take() {
            return Some(Arrival::Message(Ok(text.to_owned())));
        } else if let Some(file) = context.input_mut(|input| input.raw.dropped_files.pop()) {
            return Some(read(file.path()));
        }
        let arrival = self.dialog.as_ref()?.try_recv();
        self.dialog.take_if(|_| !matches!(arrival, Err(TryRecvError::Empty)));
        arrival.ok()
    }

    /// Some systems want a dialog made on the UI thread, though any thread may wait for it.
    fn wait_for(
        &mut self,
        context: &Context,
        dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
        then: impl FnOnce(&Path) -> Arrival + Send + 'static,
    ) {
        let (sender, arrival) = mpsc::channel();
        let context = context.clone();
        std::thread::spawn(move || {
            let started = Instant::now();
            let chosen = pollster::block_on(dialog).map(|file| then(file.path()));
            let missing = || {
                (started.elapsed() < TOO_SOON).then(|| Arrival::Message(Err(NO_DIALOG.to_owned())))
            };
            let _ = chosen.or_else(missing).map(|arrival| sender.send(arrival));
            drop(sender);
            context.request_repaint();
        });
        self.dialog = Some(arrival);
    }
}
