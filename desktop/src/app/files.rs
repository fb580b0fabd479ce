//! Taking in files and pastes, and naming the file in the title.

use connect4_core::format::Options;
use connect4_solver::session::{LoadError, SavedGame, one_reading, read_game};
use eframe::egui::{Context, ViewportCommand};

use super::App;
use crate::modes::set_up::SetUp;
use crate::platform::Arrival;
use crate::words::{colour, refusal};

const DOUBT: &str = "That can be read in more than one way, so check the discs and who moves.";

impl App {
    pub(super) fn attend_to_files(&mut self, context: &Context) {
        while let Some(arrival) = self.files.poll(context) {
            self.receive(arrival);
        }
        self.attend_to_pictures(context);
        let title = self
            .file_name
            .as_ref()
            .map_or("Connect Four".to_owned(), |name| format!("{name} - Connect Four"));
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    pub(crate) fn receive(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::File { name, bytes } => {
                if let Err(cause) = self.take_in(&bytes, Some(name.clone())) {
                    self.tell(Err(format!("Cannot open {name}: {cause}")));
                }
            }
            Arrival::Pasted(text) => {
                if let Err(cause) = self.take_in(text.as_bytes(), None) {
                    self.tell(Err(format!("Cannot paste that: {cause}")));
                }
            }
            Arrival::SavedGame(name) => {
                self.tell(Ok(format!("Saved {name}.")));
                self.file_name = Some(name);
            }
            Arrival::Message(message) => self.tell(message),
        }
    }

    /// A saved game, or a position in any format. An error changes nothing.
    fn take_in(&mut self, bytes: &[u8], file_name: Option<String>) -> Result<(), String> {
        if let Ok(saved) = SavedGame::read(bytes) {
            let is_pasted = file_name.is_none();
            self.restore(&saved, file_name);
            if is_pasted {
                self.play.session.pause();
            }
            return Ok(());
        }
        let options = Options::new(self.play.session.board().size()).links_choose_size(true);
        let text = String::from_utf8_lossy(bytes);
        match read_game(bytes, options, |_, _| {}) {
            Ok(game) => {
                self.study(game.ok_or("it holds no text")?);
                self.file_name = file_name;
            }
            Err(LoadError::Position(error)) => {
                let place = if text.trim().contains('\n') {
                    format!("line {}: ", error.line())
                } else {
                    String::new()
                };
                let board =
                    one_reading(&text, options).ok_or(format!("{place}{}", refusal(&error)))?;
                self.set_up.insert(SetUp::like(&board)).doubt = Some(DOUBT);
            }
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, saved: &SavedGame, file_name: Option<String>) {
        let programs = self.play.session.restore(saved);
        self.show_new_game(file_name);
        if let Some((side, seat)) = programs.first() {
            self.tell(Ok(format!(
                "You have {}'s seat, where the program {seat} sat.",
                colour(*side)
            )));
        }
    }
}
