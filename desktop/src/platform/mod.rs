//! What differs between the desktop and the browser: where thinking happens, and how files and the
//! clipboard are reached. Each side offers the same names.

#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod own;

use std::sync::mpsc::{self, Receiver};

use connect4_core::Board;
use eframe::egui::Context;
pub(crate) use own::*;

/// The most that is read of a file. Exported progress is by far the largest kind.
const MOST_BYTES: usize = 256 << 20;

const COPIED: &str = "The position is on the clipboard.";
const COPIED_PICTURE: &str = "The picture is on the clipboard.";

/// A function that sends a value and wakes the window, and where the values arrive.
pub(crate) fn channel<T>(context: &Context) -> (impl Fn(T) + use<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::channel();
    let context = context.clone();
    let send = move |value| {
        // The receiver is gone if the value is no longer wanted.
        let _ = sender.send(value);
        context.request_repaint();
    };
    (send, receiver)
}

/// Something that has come from outside, perhaps long after it was asked for.
pub(crate) enum Arrival {
    File {
        name: String,
        bytes: Vec<u8>,
    },
    Pasted(String),
    /// The game was saved under this name.
    SavedGame(String),
    /// What was done, or what went wrong.
    Message(Result<String, String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sound {
    Drop,
    Win,
}

impl Sound {
    /// A board that has gained a move, or a move and its reply, makes a sound. Any other is silent.
    pub(crate) fn between(before: &Board, after: &Board) -> Option<Self> {
        let leads_there = |board: &Board| board.children().any(|(_, child)| child == *after);
        let is_move = match after.ply().checked_sub(before.ply())? {
            1 => leads_there(before),
            2 => before.children().any(|(_, child)| leads_there(&child)),
            _ => false,
        };
        is_move.then_some(if after.winner().is_some() { Self::Win } else { Self::Drop })
    }
}
