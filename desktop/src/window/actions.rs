//! What the menus, the toolbar and the keyboard can ask for. Each action is defined once for all three.

use connect4_app::{Command, Mode, Request};
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::camera::{Camera, Purpose, png};
use super::menus::Sheet;
use super::state::Window;
use crate::panels::new_game::NewGame;
use crate::platform::{self, Arrival};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    New,
    SetUp,
    Open,
    Save,
    SavePicture,
    Quit,
    Undo,
    Redo,
    Back,
    Forward,
    BackToGame,
    Copy,
    CopyPicture,
    Paste,
    Hint,
    Why,
    InFull,
    Fewer,
    More,
    Count,
    Analysis,
    Threats,
    Help,
}

use Action as A;

pub(super) const MENUS: [(&str, &[Action]); 4] = [
    ("Game", &[A::New, A::SetUp, A::Open, A::Save, A::SavePicture, A::Quit]),
    (
        "Edit",
        &[A::Undo, A::Redo, A::Back, A::Forward, A::BackToGame, A::Copy, A::CopyPicture, A::Paste],
    ),
    ("Study", &[A::Hint, A::Why, A::InFull, A::Fewer, A::More, A::Count, A::Analysis, A::Threats]),
    ("Help", &[A::Help]),
];

impl Action {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        MENUS.into_iter().flat_map(|(_, actions)| actions).copied().filter(|action| action.exists())
    }

    pub(super) fn exists(self) -> bool {
        self != A::Quit || platform::CAN_QUIT
    }

    pub(super) fn label_and_keys(self) -> (&'static str, KeyboardShortcut) {
        const CONTROL: Modifiers = Modifiers::COMMAND;
        const PLAIN: Modifiers = Modifiers::NONE;

        let (label, modifiers, key) = match self {
            A::New if platform::SHARES_KEYS => ("New game", PLAIN, Key::N),
            A::Redo if platform::SHARES_KEYS => ("Redo", CONTROL | Modifiers::SHIFT, Key::Z),
            A::Help if platform::SHARES_KEYS => ("Keyboard shortcuts", PLAIN, Key::K),
            A::New => ("New game", CONTROL, Key::N),
            A::SetUp => ("Set up a position", PLAIN, Key::E),
            A::Open => ("Open", CONTROL, Key::O),
            A::Save => ("Save", CONTROL, Key::S),
            A::SavePicture => ("Save picture", CONTROL, Key::P),
            A::Quit => ("Quit", CONTROL, Key::Q),
            A::Undo => ("Undo", CONTROL, Key::Z),
            A::Redo => ("Redo", CONTROL, Key::Y),
            A::Back => ("Step back", PLAIN, Key::PageUp),
            A::Forward => ("Step forward", PLAIN, Key::PageDown),
            A::BackToGame => ("Leave the variation", PLAIN, Key::B),
            A::Copy => ("Copy position", CONTROL, Key::C),
            A::CopyPicture => ("Copy picture", PLAIN, Key::P),
            A::Paste => ("Paste position", CONTROL, Key::V),
            A::Hint => ("Hint", PLAIN, Key::H),
            A::Why => ("Why", PLAIN, Key::W),
            A::InFull => ("The reason in full", PLAIN, Key::F),
            A::Fewer => ("Fewer of its moves", PLAIN, Key::Comma),
            A::More => ("More of its moves", PLAIN, Key::Period),
            A::Count => ("Count games", PLAIN, Key::G),
            A::Analysis => ("Analysis", PLAIN, Key::A),
            A::Threats => ("Threats", PLAIN, Key::T),
            A::Help => ("Keyboard shortcuts", PLAIN, Key::F1),
        };
        (label, KeyboardShortcut::new(modifiers, key))
    }
}

impl Action {
    /// The application's command, unless this is the window's own business.
    pub(super) fn command(self) -> Option<Command> {
        Some(match self {
            A::SetUp => Command::SetUp,
            A::Undo => Command::Undo,
            A::Redo => Command::Redo,
            A::Back => Command::StepBack,
            A::Forward => Command::StepForward,
            A::BackToGame => Command::Back,
            A::Copy => Command::Copy,
            A::Hint => Command::Ask(Request::Hint),
            A::Why => Command::Ask(Request::Why(None)),
            A::Count => Command::Ask(Request::Count(None)),
            A::InFull => Command::ToggleFullReason,
            A::Fewer => Command::Fewer,
            A::More => Command::More,
            A::Analysis => Command::ToggleAnalysis,
            A::Threats => Command::ToggleThreats,
            A::New
            | A::Open
            | A::Save
            | A::SavePicture
            | A::CopyPicture
            | A::Quit
            | A::Paste
            | A::Help => return None,
        })
    }
}

impl Window {
    pub(super) fn can(&self, action: Action) -> bool {
        match action {
            A::Open | A::Save => !self.files.is_busy(),
            A::SavePicture | A::CopyPicture => !self.view.is_page && !self.files.is_busy(),
            // Only a variation is left by this key, so that a slip does not throw a puzzle away.
            A::BackToGame => {
                self.view.mode != Some(Mode::Learn)
                    && !self.view.bars.steps.is_empty()
                    && self.app.can(&Command::Back)
            }
            _ => action.command().is_none_or(|command| self.app.can(&command)),
        }
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) {
        match action {
            A::New => {
                self.new_game = Some(NewGame::like(self.app.session().board()));
                self.run(Command::Hold(true));
            }
            A::Open => self.files.open(context),
            A::Save => {
                let name =
                    self.app.file_name().filter(|name| name.ends_with(".c4")).unwrap_or("game.c4");
                self.files.save_game(context, name, self.app.saved());
            }
            A::SavePicture => self.camera.ask(Purpose::Save),
            A::CopyPicture => {
                self.files.begin_copying_picture(context);
                self.camera.ask(Purpose::Copy);
            }
            A::Quit => context.send_viewport_cmd(ViewportCommand::Close),
            A::Paste => self.files.paste(context),
            A::Help => self.sheet = Some(Sheet::Shortcuts),
            _ => {
                if let Some(Err(cause)) = action.command().map(|command| self.try_to_run(command)) {
                    self.tell(Err(format!("Cannot do that: {cause}.")));
                }
            }
        }
    }

    pub(super) fn attend_to_camera(&mut self, context: &Context) {
        if matches!(self.camera, Camera::Settling(..)) {
            self.notice = None;
        }
        match self.camera.advance(context, self.board.area) {
            None => {}
            Some((purpose, image)) => match (purpose, png(&image)) {
                (Purpose::Copy, Ok(bytes)) => self.files.copy_picture(context, image, &bytes),
                (Purpose::Save, Ok(bytes)) => self.files.save_picture(context, "board.png", bytes),
                (_, Err(error)) => self.tell(Err(format!("Cannot make the picture: {error}"))),
            },
        }
    }

    /// Leaves this frame one press, since a frame acts on a key once however often it came.
    pub(super) fn take_one_key(&mut self, context: &Context) {
        if context.text_edit_focused() {
            return;
        }
        let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
        context.input_mut(|input| {
            for press in input.events.extract_if(.., is_press) {
                // A held key must stop when it is let go, so its repeats do not pile up.
                if self.waiting_keys.is_empty() || !is_repeat(&press) {
                    self.waiting_keys.push_back(press);
                }
            }
            input.events.extend(self.waiting_keys.pop_front());
        });
        if !self.waiting_keys.is_empty() {
            context.request_repaint();
        }
    }

    pub(super) fn read_shortcuts(&mut self, context: &Context) {
        if !self.has_keyboard(context) {
            return;
        }
        // Redo has two usual keys. The one with Shift must be tried before Undo's.
        let mut keys = vec![
            (A::Redo, KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)),
            (A::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)),
        ];
        // The system turns the keys for copy and paste into events of their own.
        let typed = Action::all().filter(|action| ![A::Copy, A::Paste].contains(action));
        keys.extend(typed.map(|action| (action, action.label_and_keys().1)));
        if self.view.scene.arrows_step && context.memory(|memory| memory.focused().is_none()) {
            let arrows = [(A::Back, Key::ArrowLeft), (A::Forward, Key::ArrowRight)];
            keys.extend(
                arrows.map(|(action, key)| (action, KeyboardShortcut::new(Modifiers::NONE, key))),
            );
        }
        for (action, keys) in keys {
            if context.input_mut(|input| input.consume_shortcut(&keys)) && self.can(action) {
                self.act(action, context);
            }
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.act(A::Copy, context),
                Event::Paste(text) => self.receive(Arrival::Pasted(text)),
                _ => {}
            }
        }
    }
}
