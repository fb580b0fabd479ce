//! What the menus, the toolbar and the keyboard can ask for. Each command is defined once for all three.

use connect4_core::format::{Format, Options};
use connect4_solver::session::{LoadError, read_game};
use eframe::egui::{
    Button, Context, Event, Key, KeyboardShortcut, MenuBar, Modifiers, Ui, ViewportCommand,
};

use crate::app::{App, Mode};
use crate::files::{Dialog, Purpose};
use crate::new_game::NewGame;
use crate::settings::THEMES;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    New,
    Open,
    Save,
    Quit,
    Undo,
    Redo,
    Back,
    Forward,
    Copy,
    Paste,
    Hint,
    Count,
    Analysis,
}

use Command::*;

const GAME: [Command; 4] = [New, Open, Save, Quit];
const EDIT: [Command; 6] = [Undo, Redo, Back, Forward, Copy, Paste];
const STUDY: [Command; 3] = [Hint, Count, Analysis];

impl Command {
    fn label_and_keys(self) -> (&'static str, KeyboardShortcut) {
        let (control, plain) = (Modifiers::COMMAND, Modifiers::NONE);
        let (label, modifiers, key) = match self {
            New => ("New game", control, Key::N),
            Open => ("Open", control, Key::O),
            Save => ("Save", control, Key::S),
            Quit => ("Quit", control, Key::Q),
            Undo => ("Undo", control, Key::Z),
            Redo => ("Redo", control, Key::Y),
            Back => ("Step back", plain, Key::PageUp),
            Forward => ("Step forward", plain, Key::PageDown),
            Copy => ("Copy position", control, Key::C),
            Paste => ("Paste position", control, Key::V),
            Hint => ("Hint", plain, Key::H),
            Count => ("Count games", plain, Key::G),
            Analysis => ("Analysis", plain, Key::A),
        };
        (label, KeyboardShortcut::new(modifiers, key))
    }
}

impl App {
    fn can(&self, command: Command) -> bool {
        let (session, playing) = (self.play.session(), self.mode == Mode::Play);
        let on_game = self.mode != Mode::Puzzles && self.reviewing.retry_board().is_none();
        match command {
            New | Quit | Copy | Paste => true,
            Open | Save => self.dialog.is_none(),
            Undo => playing && session.can_undo(),
            Redo => playing && session.game().can_redo(),
            Back => on_game && session.game().can_undo(),
            Forward => on_game && session.game().can_redo(),
            Hint if self.mode == Mode::Puzzles => self.puzzling.awaits_move(),
            Hint => playing && !session.board().is_over(),
            Count => playing,
            Analysis => on_game,
        }
    }

    fn run(&mut self, command: Command, context: &Context) {
        match command {
            New => self.new_game = Some(NewGame::like(self.play.session().board())),
            Open => self.dialog = Some(Dialog::start(context, Purpose::Open)),
            Save => {
                self.dialog = Some(Dialog::start(
                    context,
                    Purpose::Save(Box::new(self.play.standing().to_saved())),
                ))
            }
            Quit => context.send_viewport_cmd(ViewportCommand::Close),
            Undo => self.play.undo(),
            Redo => self.play.redo(),
            Back => self.play.step_by(-1),
            Forward => self.play.step_by(1),
            Copy => {
                let game = self
                    .puzzling
                    .game()
                    .filter(|_| self.mode == Mode::Puzzles)
                    .unwrap_or(self.play.session().game());
                // An empty move string would leave nothing on the clipboard.
                let format = if game.board().ply() == 0 { Format::Grid } else { Format::Moves };
                context.copy_text(format.write(game).trim_end().to_owned());
                self.message = Some(Ok("The position is on the clipboard.".to_owned()));
            }
            Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Hint if self.mode == Mode::Puzzles => self.puzzling.reveal(),
            Hint => (self.play.wants_hint, self.message) = (true, None),
            Count => (self.play.wants_count, self.message) = (true, None),
            Analysis => self.settings.analysis ^= true,
        }
    }

    fn paste(&mut self, text: &str) {
        let options = Options::new(self.play.session().board().size());
        let refusal = match read_game(text.as_bytes(), options, |_, _| {}) {
            Ok(Some(game)) => return self.start(game),
            Ok(None) => "the clipboard holds no text".to_owned(),
            Err(LoadError::Position(error)) if !text.trim().contains('\n') => error.to_string(),
            Err(error) => error.to_string(),
        };
        self.message = Some(Err(format!("Cannot paste that: {refusal}")));
    }

    pub(crate) fn read_shortcuts(&mut self, context: &Context) {
        if !self.has_keyboard(context) {
            return;
        }
        let mut keys =
            vec![(Redo, KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z))];
        keys.extend(
            [&GAME[..], &EDIT, &STUDY]
                .concat()
                .into_iter()
                .map(|command| (command, command.label_and_keys().1)),
        );
        if self.mode == Mode::Review
            && self.can(Analysis)
            && context.memory(|memory| memory.focused().is_none())
        {
            keys.extend(
                [(Back, Key::ArrowLeft), (Forward, Key::ArrowRight)]
                    .map(|(command, key)| (command, KeyboardShortcut::new(Modifiers::NONE, key))),
            );
        }
        // The system turns the keys for copy and paste into events of their own.
        for (command, keys) in
            keys.into_iter().filter(|(command, _)| ![Copy, Paste].contains(command))
        {
            if context.input_mut(|input| input.consume_shortcut(&keys)) && self.can(command) {
                self.run(command, context);
            }
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.run(Copy, context),
                Event::Paste(text) => self.paste(&text),
                _ => {}
            }
        }
    }

    fn button(&mut self, ui: &mut Ui, command: Command, in_menu: bool) {
        let (label, keys) = command.label_and_keys();
        let keys = ui.ctx().format_shortcut(&keys);
        let mut button = Button::new(label);
        if command == Analysis {
            button = button.selected(self.settings.analysis);
        }
        let response = match in_menu {
            true => ui.add_enabled(self.can(command), button.shortcut_text(keys)),
            false => ui.add_enabled(self.can(command), button).on_hover_text(keys),
        };
        if response.clicked() {
            self.run(command, ui.ctx());
        }
    }

    pub(crate) fn menus(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            for (title, commands) in [("Game", &GAME[..]), ("Edit", &EDIT), ("Study", &STUDY)] {
                ui.menu_button(title, |ui| {
                    commands.iter().for_each(|&command| self.button(ui, command, true))
                });
            }
            ui.menu_button("View", |ui| {
                for (theme, _) in THEMES {
                    ui.radio_value(&mut self.settings.theme, theme, format!("{theme:?} theme"));
                }
                ui.separator();
                ui.checkbox(&mut self.settings.animation, "Animation");
            });
        });
    }

    pub(crate) fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for command in [New, Undo, Redo, Hint, Analysis] {
                self.button(ui, command, false);
            }
        });
    }
}
