//! Getting one game from whatever a person gives: a saved game, or a position in any format.

use std::io::Read;

use connect4_core::format::{self, Layout, Options};
use connect4_core::{Board, Game};

use super::{LoadError, SavedGame};

/// The most that is read for a single game, in bytes.
const LIMIT: usize = 1 << 20;

/// Longer text is not read again and again in search of one board.
const LONGEST_BOARD: usize = 32 << 10;

/// The game in a file or a paste; `None` if that is blank. `on_title` is given the line number and
/// the text of each title that is passed over.
pub fn read_game(
    input: impl Read,
    options: Options,
    on_title: impl FnMut(usize, &str),
) -> Result<Option<Game>, LoadError> {
    let mut bytes = Vec::new();
    input.take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LIMIT {
        let cause = "this is over the limit of 1 MiB for one position";
        return Err(LoadError::Invalid(cause.to_owned()));
    }
    match SavedGame::read(&bytes[..]) {
        Err(LoadError::NotASavedGame) => {
            let position = format::read_one(&bytes[..], options, on_title);
            Ok(position.map_err(LoadError::Position)?.map(|position| position.game()))
        }
        saved => Ok(Some(saved?.game)),
    }
}

/// For text that [`read_game`] refuses only because it has several legal readings: one of them, for a
/// person to check.
pub fn one_reading(text: &str, options: Options) -> Option<Board> {
    const MOVERS: [&str; 6] = ["x", "1", "red", "yellow", "black", "blue"];

    let movers = [None].into_iter().chain(MOVERS.map(|name| name.parse().ok()));
    let layouts = || [None].into_iter().chain(Layout::ALL.iter().copied().map(Some));
    let mut hints =
        movers.flat_map(|mover| layouts().map(move |layout| options.to_move(mover).layout(layout)));
    if text.len() > LONGEST_BOARD {
        return None;
    }
    hints.find_map(|options| Some(*format::parse(text, options).ok()?.board()))
}
