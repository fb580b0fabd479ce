//! What the menus, the toolbar and the keyboard can ask for. Each command is defined once for all three.

use connect4_core::format::Format;
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::picture::Purpose;
use super::{App, Mode};
use crate::modes::play::Request;
use crate::modes::set_up::SetUp;
use crate::panels::new_game::NewGame;
use crate::platform::{self, Arrival};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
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
    Fewer,
    More,
    Count,
    Analysis,
    Threats,
    Help,
}

use Command as C;

pub(super) const MENUS: [(&str, &[Command]); 4] = [
    ("Game", &[C::New, C::SetUp, C::Open, C::Save, C::SavePicture, C::Quit]),
    (
        "Edit",
        &[C::Undo, C::Redo, C::Back, C::Forward, C::BackToGame, C::Copy, C::CopyPicture, C::Paste],
    ),
    ("Study", &[C::Hint, C::Why, C::Fewer, C::More, C::Count, C::Analysis, C::Threats]),
    ("Help", &[C::Help]),
];

impl Command {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        MENUS
            .into_iter()
            .flat_map(|(_, commands)| commands)
            .copied()
            .filter(|command| command.exists())
    }

    pub(super) fn exists(self) -> bool {
        self != C::Quit || platform::CAN_QUIT
    }

    pub(super) fn label_and_keys(self) -> (&'static str, KeyboardShortcut) {
        const CONTROL: Modifiers = Modifiers::COMMAND;
        const PLAIN: Modifiers = Modifiers::NONE;

        let (label, modifiers, key) = match self {
            C::New => ("New game", CONTROL, Key::N),
            C::SetUp => ("Set up a position", PLAIN, Key::E),
            C::Open => ("Open", CONTROL, Key::O),
            C::Save => ("Save", CONTROL, Key::S),
            C::SavePicture => ("Save picture", CONTROL, Key::P),
            C::Quit => ("Quit", CONTROL, Key::Q),
            C::Undo => ("Undo", CONTROL, Key::Z),
            C::Redo => ("Redo", CONTROL, Key::Y),
            C::Back => ("Step back", PLAIN, Key::PageUp),
            C::Forward => ("Step forward", PLAIN, Key::PageDown),
            C::BackToGame => ("Leave the variation", PLAIN, Key::B),
            C::Copy => ("Copy position", CONTROL, Key::C),
            C::CopyPicture => ("Copy picture", PLAIN, Key::P),
            C::Paste => ("Paste position", CONTROL, Key::V),
            C::Hint => ("Hint", PLAIN, Key::H),
            C::Why => ("Why", PLAIN, Key::W),
            C::Fewer => ("Less of the reason", PLAIN, Key::Comma),
            C::More => ("More of the reason", PLAIN, Key::Period),
            C::Count => ("Count games", PLAIN, Key::G),
            C::Analysis => ("Analysis", PLAIN, Key::A),
            C::Threats => ("Threats", PLAIN, Key::T),
            C::Help => ("Keyboard shortcuts", PLAIN, Key::F1),
        };
        (label, KeyboardShortcut::new(modifiers, key))
    }
}

impl App {
    pub(super) fn can(&self, command: Command) -> bool {
        let session = &self.play.session;
        let is_playing = self.is_in(Mode::Play);
        match command {
            C::New | C::Quit | C::Copy | C::Paste | C::Help => true,
            C::SetUp => self.set_up.is_none(),
            C::Open | C::Save => !self.files.is_busy(),
            C::SavePicture | C::CopyPicture => !self.is_in(Mode::Progress) && !self.files.is_busy(),
            C::Undo => is_playing && session.can_undo(),
            C::Redo => is_playing && session.game().can_redo(),
            C::Back => self.is_on_game() && session.game().can_undo(),
            C::Forward => self.is_on_game() && session.game().can_redo(),
            C::BackToGame => self.is_on_game() && session.is_away(),
            C::Hint if self.is_in(Mode::Puzzles) => self.puzzling.awaits_move(),
            C::Hint | C::Why => self.is_on_game() && !session.board().is_over(),
            C::Fewer => self.coach.can_step(-1),
            C::More => self.coach.can_step(1),
            C::Count => is_playing,
            C::Analysis | C::Threats => self.may_study(),
        }
    }

    pub(super) fn run(&mut self, command: Command, context: &Context) {
        let session = &mut self.play.session;
        let ply = session.board().ply();
        match command {
            C::New => self.new_game = Some(NewGame::like(session.board())),
            C::SetUp => self.set_up = Some(SetUp::like(session.board())),
            C::Open => self.files.open(context),
            C::Save => self.files.save_game(
                context,
                self.file_name.as_deref().filter(|name| name.ends_with(".c4")).unwrap_or("game.c4"),
                session.to_saved(),
            ),
            C::SavePicture => self.camera.ask(Purpose::Save),
            C::CopyPicture => self.camera.ask(Purpose::Copy),
            C::Quit => context.send_viewport_cmd(ViewportCommand::Close),
            C::Undo => _ = session.undo(),
            C::Redo => _ = session.redo(),
            C::Back => session.browse(ply.saturating_sub(1)),
            C::Forward => session.browse(ply + 1),
            C::BackToGame => session.back_to_game(),
            C::Copy => {
                let game = self
                    .puzzling
                    .game()
                    .filter(|_| self.mode == Mode::Puzzles)
                    .unwrap_or(session.game());
                // An empty move string would leave nothing on the clipboard.
                let format = if game.board().ply() == 0 { Format::Grid } else { Format::Moves };
                context.copy_text(format.write(game).trim_end().to_owned());
                self.tell(Ok("The position is on the clipboard.".to_owned()));
            }
            C::Paste => self.files.paste(context),
            C::Hint if self.mode == Mode::Puzzles => self.puzzling.hint(),
            C::Hint => self.ask(Request::Hint),
            C::Why => self.ask(Request::Why),
            C::Count => self.ask(Request::Count),
            C::Fewer => self.coach.step(-1),
            C::More => self.coach.step(1),
            C::Analysis => self.settings.analysis ^= true,
            C::Threats => self.shows_threats ^= true,
            C::Help => self.shows_help = true,
        }
    }

    fn ask(&mut self, request: Request) {
        if self.mode == Mode::Review {
            // The answer is shown in Play, where a computer must not move while it is read.
            self.play.session.explore();
            self.mode = Mode::Play;
        }
        self.play.request(request);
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
        let mut keys =
            vec![(C::Redo, KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z))];
        // The system turns the keys for copy and paste into events of their own.
        let typed = Command::all().filter(|command| ![C::Copy, C::Paste].contains(command));
        keys.extend(typed.map(|command| (command, command.label_and_keys().1)));
        if self.is_in(Mode::Review) && context.memory(|memory| memory.focused().is_none()) {
            let arrows = [(C::Back, Key::ArrowLeft), (C::Forward, Key::ArrowRight)];
            keys.extend(
                arrows.map(|(command, key)| (command, KeyboardShortcut::new(Modifiers::NONE, key))),
            );
        }
        for (command, keys) in keys {
            if context.input_mut(|input| input.consume_shortcut(&keys)) && self.can(command) {
                self.run(command, context);
            }
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.run(C::Copy, context),
                Event::Paste(text) => self.receive(Arrival::Pasted(text)),
                _ => {}
            }
        }
    }
}
