//! Carrying actions out, and reading the keys that ask for them.

use connect4_app::{Command, Request, Screen};
use eframe::egui::{Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::actions::{Action, BACK, COPY, CTRL_SHIFT_Z, CTRL_Y, FORWARD, Kind, REDO};
use super::camera::{Camera, Purpose, png};
use super::sheets::Sheet;
use super::state::Window;
use crate::design;
use crate::platform::Arrival;

impl Window {
    pub(super) fn can(&self, action: &Action) -> bool {
        match &action.kind {
            Kind::Open | Kind::Save => !self.files.is_busy(),
            Kind::SavePicture | Kind::CopyPicture => !self.view.is_page && !self.files.is_busy(),
            // Only a variation is left by this key, so that a slip does not throw a puzzle away.
            Kind::Run(Command::Back)
                if !matches!(self.view.screen, Screen::Play | Screen::Review) =>
            {
                false
            }
            Kind::Run(command) => self.app.can(command),
            Kind::NewGame | Kind::Paste | Kind::Quit | Kind::Help | Kind::Back => true,
        }
    }

    pub(super) fn act(&mut self, action: &Action) {
        match &action.kind {
            Kind::Run(Command::Ask(Request::Why(None))) if self.app.can(&Command::Reveal) => {
                self.run(Command::Reveal);
            }
            Kind::Run(command) => {
                if let Err(cause) = self.try_to_run(command.clone()) {
                    self.tell(Err(format!("Cannot do that: {cause}.")));
                }
            }
            Kind::NewGame => self.press(Command::NewGame(self.app.last_choice())),
            Kind::Back => self.go_back(),
            Kind::Open => self.files.open(),
            Kind::Save => {
                let name = self.app.file_name().filter(|name| name.ends_with(".c4"));
                self.files.save_game(name.unwrap_or("game.c4"), self.app.saved());
            }
            Kind::SavePicture => self.camera.ask(Purpose::Save),
            Kind::CopyPicture => {
                self.files.begin_copying_picture();
                self.camera.ask(Purpose::Copy);
            }
            Kind::Paste => self.files.paste(),
            Kind::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            Kind::Help => self.sheet = Some(Sheet::Shortcuts),
        }
    }

    pub(super) fn attend_to_camera(&mut self) {
        if matches!(self.camera, Camera::Settling(..)) {
            self.notice = None;
        }
        let taken = self.camera.advance(&self.context, self.board.area);
        let Some((purpose, image)) = taken else { return };
        match (purpose, png(&image)) {
            (Purpose::Copy, Ok(bytes)) => self.files.copy_picture(image, &bytes),
            (Purpose::Save, Ok(bytes)) => self.files.save_picture("board.png", bytes),
            (_, Err(error)) => self.tell(Err(format!("Cannot make the picture: {error}"))),
        }
    }

    pub(super) fn read_shortcuts(&mut self) {
        if !self.has_keyboard() {
            return;
        }
        // Redo's key with Shift must be tried before Undo's.
        let mut keys = vec![(REDO, CTRL_SHIFT_Z), (REDO, CTRL_Y)];
        // The system turns the keys for copy and paste into events of their own.
        let is_typed =
            |action: &&Action| !matches!(action.kind, Kind::Run(Command::Copy) | Kind::Paste);
        keys.extend(Action::all().filter(is_typed).map(|action| (action.clone(), action.keys)));
        if self.view.scene.arrows_step && design::has_no_focus(&self.context) {
            keys.push((BACK, KeyboardShortcut::new(Modifiers::NONE, Key::ArrowLeft)));
            keys.push((FORWARD, KeyboardShortcut::new(Modifiers::NONE, Key::ArrowRight)));
        }
        for (action, keys) in keys {
            if self.context.input_mut(|input| input.consume_shortcut(&keys)) && self.can(&action) {
                self.act(&action);
            }
        }
        for event in self.context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.act(&COPY),
                Event::Paste(text) => self.receive(Arrival::Pasted(text)),
                _ => {}
            }
        }
    }

    /// Whether keys are meant for the game, and not for a sheet.
    pub(super) fn has_keyboard(&self) -> bool {
        self.sheet.is_none()
    }
}
