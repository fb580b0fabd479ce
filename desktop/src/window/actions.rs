//! What the menus, the toolbar and the keyboard can ask for. Each action is defined once for all three.

use connect4_app::{Command, Request};
use eframe::egui::{Key, KeyboardShortcut, Modifiers};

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

pub(super) const NEW: Action = match SHARES_KEYS {
    true => plain("New game", Key::N, Kind::NewGame),
    false => ctrl("New game", Key::N, Kind::NewGame),
};
const SET_UP: Action = plain("Set up a position", Key::E, Kind::Run(Command::SetUp));
const OPEN: Action = ctrl("Open", Key::O, Kind::Open);
const SAVE: Action = ctrl("Save", Key::S, Kind::Save);
const SAVE_PICTURE: Action = ctrl("Save picture", Key::P, Kind::SavePicture);
const QUIT: Action = ctrl("Quit", Key::Q, Kind::Quit);

const UNDO: Action = ctrl("Undo", Key::Z, Kind::Run(Command::Undo));
pub(super) const REDO: Action = Action {
    label: "Redo",
    keys: if SHARES_KEYS { CTRL_SHIFT_Z } else { CTRL_Y },
    kind: Kind::Run(Command::Redo),
};
pub(super) const BACK: Action = plain("Step back", Key::PageUp, Kind::Run(Command::StepBack));
pub(super) const FORWARD: Action =
    plain("Step forward", Key::PageDown, Kind::Run(Command::StepForward));
const LEAVE: Action = plain("Leave the variation", Key::B, Kind::Run(Command::Back));
pub(super) const COPY: Action = ctrl("Copy position", Key::C, Kind::Run(Command::Copy));
const COPY_PICTURE: Action = plain("Copy picture", Key::P, Kind::CopyPicture);
const PASTE: Action = ctrl("Paste position", Key::V, Kind::Paste);

const HINT: Action = plain("Hint", Key::H, Kind::Run(Command::Ask(Request::Hint)));
const WHY: Action = plain("Why", Key::W, Kind::Run(Command::Ask(Request::Why(None))));
const IN_FULL: Action = plain("The reason in full", Key::F, Kind::Run(Command::ToggleFullReason));
const FEWER: Action = plain("Fewer of its moves", Key::Comma, Kind::Run(Command::Fewer));
const MORE: Action = plain("More of its moves", Key::Period, Kind::Run(Command::More));
const COUNT: Action = plain("Count games", Key::G, Kind::Run(Command::Ask(Request::Count(None))));
const ANALYSIS: Action = plain("Analysis", Key::A, Kind::Run(Command::ToggleAnalysis));
const THREATS: Action = plain("Threats", Key::T, Kind::Run(Command::ToggleThreats));

const HELP: Action =
    plain("Keyboard shortcuts", if SHARES_KEYS { Key::K } else { Key::F1 }, Kind::Help);

pub(super) const MENUS: [(&str, &[Action]); 4] = [
    ("Game", &[NEW, SET_UP, OPEN, SAVE, SAVE_PICTURE, QUIT]),
    ("Edit", &[UNDO, REDO, BACK, FORWARD, LEAVE, COPY, COPY_PICTURE, PASTE]),
    ("Study", &[HINT, WHY, IN_FULL, FEWER, MORE, COUNT, ANALYSIS, THREATS]),
    ("Help", &[HELP]),
];
/// What a phone's menu has of the window's. The rest is in its bars and under More.
pub(super) const PHONES_MENU: &[Action] =
    &[NEW, SET_UP, OPEN, SAVE, COPY, PASTE, SAVE_PICTURE, COUNT];

impl Action {
    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        MENUS.into_iter().flat_map(|(_, actions)| actions).filter(|action| action.exists())
    }

    pub(super) fn exists(&self) -> bool {
        CAN_QUIT || !matches!(self.kind, Kind::Quit)
    }
}
