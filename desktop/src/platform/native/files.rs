//! Files, through the system's dialogs or dropped on the window, and the clipboard.

use std::fs::File;
use std::io::{self, Read};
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

pub(crate) struct Files {
    context: Context,
    /// What will come of the dialog that is open. The channel closes if it is cancelled.
    dialog: Option<Receiver<Arrival>>,
    /// What to say of a copy that has just been made.
    copied: Option<&'static str>,
}

fn name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Arrival {
    Arrival::Message(Err(format!("Cannot {verb} {}: {error}", name(path))))
}

pub(crate) fn read(path: &Path) -> Arrival {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES as u64).read_to_end(&mut bytes)) {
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
    pub(crate) fn new(context: &Context) -> Self {
        Self { context: context.clone(), dialog: None, copied: None }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.dialog.is_some()
    }

    pub(crate) fn open(&mut self) {
        self.wait_for(games_dialog().pick_file(), read);
    }

    pub(crate) fn save_game(&mut self, suggested: &str, saved: SavedGame) {
        let dialog = games_dialog().set_file_name(suggested);
        self.wait_for(dialog.save_file(), move |path| match saved.save(path) {
            Ok(()) => Arrival::SavedGame(name(path)),
            Err(error) => failure("save", path, &error),
        });
    }

    pub(crate) fn save_export(&mut self, suggested: &str, export: Export) {
        self.save(suggested, move |path| export.save(path));
    }

    pub(crate) fn save_picture(&mut self, suggested: &str, png: Vec<u8>) {
        self.save(suggested, move |path| PICTURE.write(path, &png));
    }

    fn save(&mut self, suggested: &str, write: impl Fn(&Path) -> io::Result<()> + Send + 'static) {
        let dialog = AsyncFileDialog::new().set_file_name(suggested);
        self.wait_for(dialog.save_file(), move |path| match write(path) {
            Ok(()) => Arrival::Message(Ok(format!("Saved {}.", name(path)))),
            Err(error) => failure("save", path, &error),
        });
    }

    pub(crate) fn copy(&mut self, text: String) {
        self.context.copy_text(text);
        self.copied = Some(COPIED);
    }

    /// Only a browser must be told before the picture is ready.
    pub(crate) fn begin_copying_picture(&self) {}

    pub(crate) fn copy_picture(&mut self, image: ColorImage, _png: &[u8]) {
        self.context.copy_image(image);
        self.copied = Some(COPIED_PICTURE);
        self.context.request_repaint();
    }

    pub(crate) fn paste(&self) {
        self.context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub(crate) fn poll(&mut self) -> Option<Arrival> {
        if let Some(text) = self.copied.take() {
            return Some(Arrival::Message(Ok(text.to_owned())));
        } else if let Some(file) = self.context.input_mut(|input| input.raw.dropped_files.pop()) {
            return Some(read(file.path()));
        }
        let arrival = self.dialog.as_ref()?.try_recv();
        self.dialog.take_if(|_| !matches!(arrival, Err(TryRecvError::Empty)));
        arrival.ok()
    }

    /// Some systems want a dialog made on the UI thread, though any thread may wait for it.
    fn wait_for(
        &mut self,
        dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
        then: impl FnOnce(&Path) -> Arrival + Send + 'static,
    ) {
        let (sender, arrival) = mpsc::channel();
        let context = self.context.clone();
        std::thread::spawn(move || {
            let started = Instant::now();
            let chosen = pollster::block_on(dialog).map(|file| then(file.path()));
            if let Some(arrival) = chosen {
                let _ = sender.send(arrival);
            } else if started.elapsed() < TOO_SOON {
                let _ = sender.send(Arrival::Message(Err(NO_DIALOG.to_owned())));
            }
            drop(sender);
            context.request_repaint();
        });
        self.dialog = Some(arrival);
    }
}
