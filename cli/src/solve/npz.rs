//! The positions of a data set in NumPy's form, which is not text.

use std::path::Path;
use std::sync::mpsc;

use anyhow::{Result, anyhow};
use connect4_core::format::{self, Format, Options, Position, ReadError};
use connect4_core::{Base, Board, Game, Side, Size};

use super::report::{Item, Outcome};
use crate::input;

/// How many positions may be read before they are wanted.
const READ_AHEAD: usize = 1024;

pub(super) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("npz"))
}

fn position(game: &Game, base: Base) -> Result<Position, ReadError> {
    let size = game.board().size();
    // Only a game from the usual start is the same as its moves.
    let text = match *game.start() == Board::new(size, Side::X) {
        true => base.notation(size, &game.moves()),
        false => Format::Columns.write(game),
    };
    format::parse(&text, Options::new(size).base(base))
}

/// Each position, named by its moves in `base`, and then any fault that ended the reading.
pub(super) fn items(path: &Path, size: Size, base: Base) -> Result<impl Iterator<Item = Item>> {
    let path = path.to_owned();
    let (sender, items) = mpsc::sync_channel(READ_AHEAD);
    // The data set's reader calls us for each game, so it needs a thread to be an iterator.
    std::thread::Builder::new().spawn(move || {
        let mut row = 0;
        let mut send = |game: Game| {
            row += 1;
            let position = position(&game, base);
            let refuse =
                |error| Item::Settled(Outcome::Refused(row, anyhow!("row {row}: {error}")));
            sender.send(position.map_or_else(refuse, |read| Item::Position(row, read))).is_ok()
        };
        // The file's own moves count from 1, whatever the base of the answers.
        if let Err(error) = input::each_game(&path, size, Options::new(size), &mut send) {
            let _ = sender.send(Item::Settled(Outcome::Failed(error)));
        }
    })?;
    Ok(items.into_iter())
}
