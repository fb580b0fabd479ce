//! Opening and saving games, through the system's dialog or by dropping a file on the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use connect4_core::Game;
use connect4_core::format::Options;
use connect4_core::text::printable;
use connect4_solver::session::{LoadError, SavedGame, read_game};
use eframe::egui::Context;

use crate::app::{App, Mode};

/// A dialog that ends sooner than this was not closed by a person: the system has none to show.
const TOO_SOON: Duration = Duration::from_millis(300);

pub(crate) enum Purpose {
    Open,
    /// The game as it stood when the dialog opened.
    Save(Box<SavedGame>),
}

pub(crate) struct Dialog {
    purpose: Purpose,
    /// An error means that no dialog could be shown; a closed channel, that it was cancelled.
    chosen: Receiver<Result<PathBuf, ()>>,
}

impl Dialog {
    pub(crate) fn start(context: &Context, purpose: Purpose) -> Self {
        let dialog = rfd::AsyncFileDialog::new()
            .add_filter("Connect Four games", &["c4"])
            .add_filter("All files", &["*"]);
        // Some systems want a dialog made on the UI thread, though any thread may wait for it.
        let chosen = match purpose {
            Purpose::Open => wait_for(context, dialog.pick_file()),
            Purpose::Save(_) => wait_for(context, dialog.set_file_name("game.c4").save_file()),
        };
        Self { purpose, chosen }
    }
}

fn wait_for(
    context: &Context,
    dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
) -> Receiver<Result<PathBuf, ()>> {
    let (context, (sender, chosen)) = (context.clone(), mpsc::channel());
    std::thread::spawn(move || {
        let started = Instant::now();
        let file = pollster::block_on(dialog).map(|file| Ok(file.path().to_owned()));
        let _ = file
            .or((started.elapsed() < TOO_SOON).then_some(Err(())))
            .map(|outcome| sender.send(outcome));
        drop(sender);
        context.request_repaint();
    });
    chosen
}

fn name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

impl App {
    pub(crate) fn attend_to_files(&mut self, context: &Context) {
        if let Some(path) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(&path);
        }
        let Some(dialog) = self.dialog.take() else { return };
        match (dialog.chosen.try_recv(), &dialog.purpose) {
            (Err(TryRecvError::Empty), _) => self.dialog = Some(dialog),
            (Err(TryRecvError::Disconnected), _) => {}
            (Ok(Ok(path)), Purpose::Open) => self.open(&path),
            (Ok(Ok(path)), Purpose::Save(saved)) => self.write(saved, &path),
            (Ok(Err(())), _) => {
                self.message = Some(Err(
                    "No file dialog appeared. On Linux it needs xdg-desktop-portal or zenity."
                        .to_owned(),
                ))
            }
        }
    }

    pub(crate) fn open(&mut self, path: &Path) {
        self.message = match SavedGame::load(path) {
            Ok(saved) => {
                self.mode = Mode::Play;
                let programs = self.play.restore(&saved);
                programs.first().map(|(side, seat)| {
                    Ok(format!("You have {side}'s seat, where the program {seat} sat."))
                })
            }
            Err(LoadError::NotASavedGame) => match self.read_position(path) {
                Ok(game) => return self.start(game),
                Err(cause) => Some(Err(format!(
                    "Cannot open {}: it is not a saved game, nor a position: {cause}",
                    name(path)
                ))),
            },
            Err(error) => Some(Err(format!("Cannot open {}: {error}", name(path)))),
        };
    }

    fn read_position(&self, path: &Path) -> Result<Game, LoadError> {
        let options = Options::new(self.play.session().board().size());
        let game = read_game(std::fs::File::open(path)?, options, |_, _| {})?;
        game.ok_or_else(|| LoadError::Invalid("it is empty".to_owned()))
    }

    pub(crate) fn write(&mut self, saved: &SavedGame, path: &Path) {
        let name = name(path);
        self.message = Some(
            saved
                .save(path)
                .map(|()| format!("Saved {name}."))
                .map_err(|error| format!("Cannot save {name}: {error}")),
        );
    }
}
