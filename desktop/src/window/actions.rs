//! What the menu and the keyboard can ask for. Each action is defined once for both.

use connect4_app::{Command, Request};
use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use crate::design::Icon;
use crate::platform::{CAN_QUIT, SHARES_KEYS};

#[derive(Clone)]
pub(super) struct Action {
    pub label: &'static str,
    pub keys: KeyboardShortcut,
    pub kind: Kind,
}

/// Any but a command of the application's is the window's own business.
#[derive(Clone)]
pub(super) enum Kind {
    Run(Command),
    NewGame,
    Open,
    Save,
    SavePicture,
    CopyPicture,
    Paste,
    Quit,
    Help,
    Back,
}

/// Redo's two usual keys.
pub(super) const CTRL_SHIFT_Z: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
pub(super) const CTRL_Y: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

const fn plain(label: &'static str, key: Key, kind: Kind) -> Action {
    Action { label, keys: KeyboardShortcut::new(Modifiers::NONE, key), kind }
}

/// With Ctrl, or on macOS with Cmd.
const fn ctrl(label: &'static str, key: Key, kind: Kind) -> Action {
    Action { label, keys: KeyboardShortcut::new(Modifiers::COMMAND, key), kind }
}

const NEW: Action = match SHARES_KEYS {
    true => plain("New game", Key::N, Kind::NewGame),
    false => ctrl("New game", Key::N, Kind::NewGame),
};
const SET_UP: Action = plain("Set up", Key::E, Kind::Run(Command::SetUp));
const OPEN: Action = ctrl("Open a file", Key::O, Kind::Open);
const SAVE: Action = ctrl("Save game", Key::S, Kind::Save);
const SAVE_PICTURE: Action = ctrl("Save picture", Key::P, Kind::SavePicture);
const QUIT: Action = ctrl("Quit", Key::Q, Kind::Quit);

const UNDO: Action = ctrl("Undo", Key::Z, Kind::Run(Command::Undo));
pub(super) const REDO: Action = Action {
    label: "Redo",
    keys: if SHARES_KEYS { CTRL_SHIFT_Z } else { CTRL_Y },
    kind: Kind::Run(Command::Redo),
};
pub(super) const BACK: Action = plain("Previous move", Key::PageUp, Kind::Run(Command::StepBack));
pub(super) const FORWARD: Action =
    plain("Next move", Key::PageDown, Kind::Run(Command::StepForward));
const FIRST: Action = plain("The start", Key::Home, Kind::Run(Command::Browse(0)));
const LAST: Action = plain("The last move", Key::End, Kind::Run(Command::Browse(usize::MAX)));
const PREVIOUS_SCREEN: Action = plain("Back one screen", Key::Backspace, Kind::Back);
const LEAVE: Action = plain("Leave the variation", Key::B, Kind::Run(Command::Back));
pub(super) const COPY: Action = ctrl("Copy position", Key::C, Kind::Run(Command::Copy));
const COPY_PICTURE: Action = plain("Copy picture", Key::P, Kind::CopyPicture);
const PASTE: Action = ctrl("Paste position", Key::V, Kind::Paste);

const HINT: Action = plain("Hint", Key::H, Kind::Run(Command::Ask(Request::Hint)));
const WHY: Action = plain("Why", Key::W, Kind::Run(Command::Ask(Request::Why(None))));
const IN_FULL: Action = plain("The reason in full", Key::F, Kind::Run(Command::ToggleFullReason));
const FEWER: Action = plain("Back through the reason", Key::Comma, Kind::Run(Command::Fewer));
const MORE: Action = plain("On through the reason", Key::Period, Kind::Run(Command::More));
const COUNT: Action = plain("Count games", Key::G, Kind::Run(Command::Ask(Request::Count(None))));
const ANALYSIS: Action = plain("Analysis", Key::A, Kind::Run(Command::ToggleAnalysis));
const THREATS: Action = plain("Threats", Key::T, Kind::Run(Command::ToggleThreats));

const HELP: Action = plain("This list", if SHARES_KEYS { Key::K } else { Key::F1 }, Kind::Help);

const ALL: &[Action] = &[
    NEW,
    UNDO,
    REDO,
    BACK,
    FORWARD,
    FIRST,
    LAST,
    LEAVE,
    PREVIOUS_SCREEN,
    HINT,
    WHY,
    IN_FULL,
    FEWER,
    MORE,
    ANALYSIS,
    THREATS,
    COUNT,
    SET_UP,
    OPEN,
    SAVE,
    COPY,
    PASTE,
    COPY_PICTURE,
    SAVE_PICTURE,
    QUIT,
    HELP,
];
/// What the menu has, besides the tools of the screen.
pub(super) static MENU: [(Icon, Action); 8] = [
    (Icon::Pencil, SET_UP),
    (Icon::Hash, COUNT),
    (Icon::FolderOpen, OPEN),
    (Icon::Save, SAVE),
    (Icon::Copy, COPY),
    (Icon::ClipboardPaste, PASTE),
    (Icon::Image, COPY_PICTURE),
    (Icon::Download, SAVE_PICTURE),
];

impl Action {
    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        ALL.iter().filter(|action| CAN_QUIT || !matches!(action.kind, Kind::Quit))
    }
}
